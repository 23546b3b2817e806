"""Taps that were meant: they wait in order, count once, or are named as not counted."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import TableClient
from tests.support.clubs import ClubClient
from tests.web.club.taps import FINES, expect_nothing_waits, fine, lose_next_answer, open_kitty
from tests.web.tables import button, phone_of
from tests.web.tournament.hall import Hall

NAMES = ("Anna", "Ben", "Cleo", "Kalle")
DAY = 86_400


def cut_off(page, address):
    page.context.route(address, lambda route: route.abort())


def tap_names(page, tiles, *names):
    for name in names:
        page.locator(tiles).filter(has_text=name).click()


@pytest.mark.slow
def test_a_tallys_taps_wait_in_order_outlast_a_reload_and_count_once(server, phones):
    table = TableClient(server, *NAMES, game="schock", rules="stammtisch", dice="tally")
    table.start()
    page = phone_of(phones, table, "Anna")
    cut_off(page, "**/moves")
    tap_names(page, "button.tile-name", "Ben", "Cleo")
    button(page, "Undo").click()
    tap_names(page, "button.tile-name", "Kalle", "Kalle")
    page.reload()
    tap_names(page, "button.tile-name", "Anna", "Anna")
    expect(page.locator(".queue")).to_have_text("Not saved yet: 7 entries are waiting… · Anna lost · Anna lost")
    expect(page.locator(".tally-head h2")).to_have_text("Who lost next?")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.locator(".queue")).to_contain_text("7 entries")
    lose_next_answer(page, "**/moves")
    page.context.unroute("**/moves")
    expect_nothing_waits(page)
    assert [game["loser"] for game in table.get("/tab")["games"]] == ["Kalle", "Anna"]
    other_tab.close()

    cut_off(page, "**/moves")
    tap_names(page, "button.tile-name", "Ben", "Cleo")
    table.do("lost", seat=table.seats["Kalle"])
    page.context.unroute("**/moves")
    expect(page.locator(".queue-refused li")).to_have_text(["Ben lost", "Cleo lost"])
    expect(page.locator(".queue-refused")).to_contain_text("The game has moved on.")
    assert table.get()["game"]["tally"]["halves"] == [3]
    assert_accessible(page)
    button(page, "OK").click()
    expect(page.locator(".queue")).to_have_count(0)


@pytest.mark.slow
def test_the_organiser_enters_on_with_no_network_and_writes_over_nothing(server, phones):
    hall = Hall.found(server, NAMES, table_size=4, games=3)
    hall.order("draw")
    page = phones.open(hall.link())
    page.locator(".mat").click()
    cut_off(page, "**/games")
    tap_names(page, ".entry-tile .grow", "Anna", "Anna", "Ben", "Cleo", "Ben", "Kalle", "Kalle")
    expect(page.locator("dialog .queue")).to_contain_text("3 entries")
    expect(page.locator(".entry")).to_have_count(0)
    hall.order("games", table=1, game=2, loser="Cleo")
    page.context.unroute("**/games")
    expect(page.locator(".queue-refused li")).to_have_text(["Table 1, Game 2: Ben lost"])
    button(page, "OK").click()
    expect_nothing_waits(page)

    page.locator(".card-games .row").first.click()
    hall.order("games", table=1, game=1, loser="Ben")
    button(page, "Save").click()
    expect(page.locator(".queue-refused")).to_contain_text("Another phone has entered or changed this game")
    assert [game["loser"] for game in hall.view["tables"][0]["games"]] == ["Ben", "Cleo", "Kalle"]


@pytest.mark.slow
def test_an_entry_that_has_waited_a_day_goes_by_itself_to_its_own_night(server, phones):
    club = ClubClient(server, fines=FINES)
    club.enter("Anna, Ben", "Anna")
    page, night = open_kitty(phones, club.link), club.do()["tonight"]
    cut_off(page, "**/bookings")
    fine(page, "Late", "Ben")
    expect(page.locator(".queue-waiting")).to_contain_text("Ben: Late, €1.00")
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + DAY)
    server.skip(DAY)
    page.context.unroute("**/bookings")
    page.reload()
    expect_nothing_waits(page)
    assert [(line["night"], line["cents"]) for line in club.do("/kitty/lines?name=Ben")["lines"]] == [(night, 100)]


@pytest.mark.slow
def test_a_page_that_has_lain_in_a_pocket_offers_tonight_before_it_has_any_news(server, phones):
    club = ClubClient(server)
    club.enter("Anna, Ben", "Anna")
    page = phones.open(club.link, script="Object.defineProperty(document, 'hidden', { value: true })")
    expect(page.locator(".board")).to_be_visible()
    page.clock.set_fixed_time(datetime(2099, 6, 8, 20, tzinfo=UTC))
    button(page, "Result").click()
    expect(page.locator("dialog input[type=date]")).to_have_value("2099-06-08")
