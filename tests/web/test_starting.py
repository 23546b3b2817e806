"""Who is dealt in, and who is not."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import TableClient
from tests.support.clubs import ClubClient
from tests.web.tables import button, from_menu, main_button, open_dialog, phone_of, seat, wait_for

pytestmark = pytest.mark.slow

# Who is present comes in a message of its own, after the view. Here only the first one comes in time.
LATE_PRESENCE = """const parse = JSON.parse;
let heard = 0;
JSON.parse = (text) => parse(text, (name, value) => (name === "present" && heard++ ? undefined : value))"""


def dealt(table, number=1):
    return wait_for(table, lambda view: view["game"] and view["game"]["number"] == number)["game"]["players"]


def sharing_a_phone(table, *names):
    for name in names:
        table.join(name, by="host")
    return table


def test_whoever_starts_is_asked_about_those_who_are_away(server, phones):
    table = TableClient(server, "Joe", "Kim", "Pat", "Sam")
    page = phone_of(phones, table, "Joe")
    expect(page.locator(".tag.away")).to_have_count(3)
    asking = open_dialog(page, button(page, "Start"), "Is everyone here?")
    expect(asking).to_contain_text("It takes two")
    assert_accessible(page)

    phone_of(phones, table, "Kim")
    expect(button(asking, "Start without these 2")).to_be_visible()
    asking.get_by_role("switch", name="Deal Pat in").click()
    button(asking, "Start without Sam").click()
    assert dealt(table) == ["Joe", "Kim", "Pat"]

    button(phone_of(phones, table, "Sam"), "Deal me in").click()
    expect(seat(page, "Sam")).to_contain_text("next game")


def test_whoever_starts_is_asked_about_a_seat_that_the_timer_played(server, phones):
    table = TableClient(server, "Joe", "Kim", timer=15)
    table.start()
    wait_for(table, lambda view: view["over"])
    table.do("set", settings={"timer": 0})
    table.join(None, by="host", bot="easy")
    phone_of(phones, table, "Kim")
    page = phone_of(phones, table, "Joe")
    asking = open_dialog(page, button(page, "Next game"), "Is everyone here?")
    expect(asking.get_by_role("switch")).to_have_text(["Deal Kim inThe timer made their last move."])
    button(asking, "Start without Kim").click()
    assert dealt(table, 2) == ["Joe", "Lucky"]


def test_someone_who_sits_out_is_offered_the_way_back_before_during_and_after_a_game(server, phones):
    table = TableClient(server, "Joe", "Kim", "Pat")
    table.do("sit-out", seat=table.seats["Kim"])
    page = phone_of(phones, table, "Kim")
    expect(main_button(page)).to_have_text("Deal me in")
    table.start()
    expect(page.locator(".plate")).to_be_visible()
    expect(main_button(page)).to_have_text("Deal me in")
    table.play_out()
    expect(button(page, "Start without me")).to_be_visible()
    assert_accessible(page)
    button(page, "Deal me in").click()
    expect(main_button(page)).to_have_text("Next game")


def test_at_a_clubs_table_the_host_starts_a_newcomers_first_game(server, phones):
    table = ClubClient(server).table("Anna", "Ben")
    table.join("Cem")
    page = phone_of(phones, table, "Cem")
    expect(page.locator(".waiting")).to_have_text("The host starts your first game.")
    table.start()
    table.do("abandon")
    expect(main_button(page)).to_have_text("Next game")


def test_each_seat_of_a_shared_phone_can_be_dealt_back_in_and_one_says_host(server, phones):
    table = sharing_a_phone(TableClient(server), "Joe", "Kim", "Pat")
    page = phone_of(phones, table, "host")
    expect(page.locator(".seat .note")).to_have_text(["host", "", ""])
    expect(from_menu(page, "People").get_by_text("host")).to_have_count(1)
    page.keyboard.press("Escape")
    for name in ("Joe", "Kim", "Pat"):
        table.do("sit-out", seat=table.seats[name])
    button(page, "Deal Kim in").click()
    button(page, "Deal Pat in").click()
    expect(button(page, "Deal Joe in")).to_be_visible()
    button(page, "Start").click()
    assert dealt(table) == ["Kim", "Pat"]


def test_a_stand_ins_turn_is_not_yours_and_one_player_is_not_offered_a_game(start_server, phones):
    table = TableClient(start_server(pace=1000), "Joe", "Kim")
    table.start("Kim")
    table.do("stand-in", seat=table.seats["Kim"])
    joe, kim = phone_of(phones, table, "Joe"), phone_of(phones, table, "Kim")
    expect(kim.locator(".plate")).to_have_text("Kim's turn")
    assert "Your turn" not in kim.title()
    button(kim, "I'm back A bot is playing for Kim").click()
    expect(kim.locator(".plate")).to_have_text("Your turn")

    table.do("stand-in", seat=table.seats["Kim"])
    table.do("abandon")
    expect(joe.locator(".thumb-bar")).to_contain_text("It takes two to play")
    expect(seat(joe, "Kim")).to_contain_text("sits out")
    button(kim, "Deal me in").click()
    expect(main_button(joe)).to_have_text("Next game")


def test_start_seats_a_name_that_is_still_in_the_field_or_says_why_not(server, phones):
    table = sharing_a_phone(TableClient(server), "Joe", "Kim")
    page = phone_of(phones, table, "host", script=LATE_PRESENCE)
    field = page.get_by_label("Add a player here")
    field.fill("KIM")
    button(page, "Start").click()
    expect(page.get_by_role("alert")).to_contain_text("already at the table")
    expect(field).to_have_value("KIM")
    assert table.get()["game"] is None
    field.fill("Pat ")
    button(page, "Start").click()
    assert dealt(table) == ["Joe", "Kim", "Pat"]


@pytest.mark.parametrize(
    ("answer", "players"), [("Deal Sam in", ["Joe", "Kim", "Sam"]), ("Start without Sam", ["Joe", "Kim"])]
)
def test_a_host_whose_name_the_page_filled_in_is_asked(server, phones, answer, players):
    table = TableClient(server, "Joe", "Kim", dice="real")
    page = phone_of(phones, table, "host", remembers={"name": "Sam"})
    asking = open_dialog(page, button(page, "Start"), "Does Sam play too?")
    button(open_dialog(page, button(asking, answer), "Who opens?"), "Joe").click()
    assert dealt(table) == players


def test_a_second_try_at_playing_bots_seats_no_more_of_them(server, phones):
    page = phones.open(server.url)
    sent = []

    def lose_the_last_answer(route):
        sent.append(route.fetch())
        route.abort() if len(sent) == 3 else route.fulfill(response=sent[-1])

    page.route("**/seats", lose_the_last_answer)
    page.get_by_role("button", name="Schock").click()
    button(page, "Play bots").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    button(page, "Play bots").click()
    expect(page.locator(".plate")).to_be_visible()
    expect(page.locator(".seat bdi")).to_have_text(["Guest", "Lucky", "Ace"])
