"""Nobody can stall a table."""

import pytest
from playwright.sync_api import expect

from tests.support.client import TableClient
from tests.web.tables import (
    button,
    confirm,
    from_menu,
    hosted_by,
    main_button,
    open_dialog,
    phone_of,
    seat,
    sheet,
    wait_for,
)


def seat_dialog(page, name):
    return open_dialog(page, seat(page, name), name)


@pytest.mark.slow
def test_a_player_renames_changes_places_sits_out_and_leaves(server, phones):
    table = TableClient(server, "Joe", "Kim", "Pat")
    page = phone_of(phones, table, "Kim")
    expect(seat_dialog(page, "Joe").locator("input, [role=switch]")).to_have_count(0)
    page.keyboard.press("Escape")

    seat_dialog(page, "Kim").get_by_role("textbox").fill("Kimberly 🎲")
    button(page, "Rename").click()
    expect(page.locator("dialog")).to_have_count(0)
    button(from_menu(page, "People"), "Move Kimberly 🎲 up").click()
    expect(page.locator(".seat bdi")).to_have_text(["Kimberly 🎲", "Joe", "Pat"])
    page.keyboard.press("Escape")

    seat_dialog(page, "Kimberly 🎲").get_by_role("switch", name="Sit out").click()
    expect(seat(page, "Kimberly 🎲")).to_contain_text("sits out")
    assert table.start()["game"]["players"] == ["Joe", "Pat"]
    confirm(page, "Leave the table", "Give up Kimberly 🎲's seat?")
    expect(page.get_by_label("Your name")).to_have_value("Kimberly 🎲")
    assert table.get()["players"] == ["Joe", "Pat"]


@pytest.mark.slow
def test_a_seat_moves_to_another_phone_by_a_link_that_works_once(server, phones):
    table = TableClient(server, "Joe", "Kim")
    table.start("Kim")
    old = phone_of(phones, table, "Kim")
    button(seat_dialog(old, "Kim"), "Move to another phone").click()
    link = old.get_by_role("textbox", name="Link").input_value()
    new = phones.open(link)
    expect(new.locator(".plate")).to_have_text("Your turn")
    expect(new).to_have_url(f"{server.url}/t/{table.code}")
    expect(sheet(old)).to_contain_text("Kim's seat is now on the other phone.")
    expect(old.locator(".plate")).to_have_text("Kim's turn")
    expect(phones.open(link).get_by_role("alert")).to_be_visible()
    expect(new.locator(".plate")).to_have_text("Your turn")


@pytest.mark.slow
def test_the_host_lets_back_in_removes_locks_abandons_and_hands_over(server, phones):
    table = hosted_by(TableClient(server, "Joe", "Kim", "Pat"), "Joe")
    table.start("Kim")
    host, stranger = phone_of(phones, table, "Joe"), phone_of(phones, table, None)
    open_dialog(host, button(host, "Menu"), "Menu").get_by_role("switch", name="Lock the table").click()
    expect(stranger.locator(".thumb-bar-note")).to_have_text("The host has locked this table.")
    host.keyboard.press("Escape")

    button(seat_dialog(host, "Kim"), "Let back in on a new phone").click()
    stranger.goto(host.get_by_role("textbox", name="Link").input_value())
    expect(stranger.locator(".plate")).to_have_text("Your turn")
    expect(host.locator("dialog")).to_have_count(1)
    host.keyboard.press("Escape")

    open_dialog(host, button(host, "Menu"), "Menu")
    confirm(host, "Abandon the game", "Abandon this game?")
    expect(stranger.locator(".welcome")).to_contain_text("Game abandoned")
    seat_dialog(host, "Pat")
    confirm(host, "Remove", "Remove Pat from the table?")
    expect(stranger.locator(".seat bdi")).to_have_text(["Joe", "Kim"])
    seat_dialog(host, "Kim")
    confirm(host, "Make host", "Make Kim the host?")
    expect(stranger.locator(".rules-line")).to_contain_text("Change game or rules")


@pytest.mark.slow
def test_a_bot_stands_in_for_someone_who_walked_off_until_they_are_back(patient_server, phones):
    table = TableClient(patient_server, "Joe", "Kim", game="schock")
    table.start("Kim")
    page = phone_of(phones, table, "Joe")
    page.clock.install()
    expect(page.locator(".thumb-bar")).to_have_text("Kim has the cup…")
    expect(seat(page, "Kim")).to_contain_text("away")
    patient_server.skip(21)
    page.clock.fast_forward(21_000)
    button(page, "Let a bot play for Kim").click()
    expect(page.locator(".plate")).to_have_text("Your turn")

    button(phone_of(phones, table, "Kim"), "I'm back A bot is playing for Kim").click()
    expect(seat(page, "Kim").get_by_role("img", name="Bot")).to_have_count(0)


@pytest.mark.slow
def test_the_timer_counts_down_and_then_moves(start_server, phones):
    table = TableClient(start_server(pace=0.2), "Joe", "Kim", "Pat", game="schock")
    table.start("Kim")
    host = phone_of(phones, table, "host")
    expect(host.get_by_role("timer")).to_have_count(0)
    open_dialog(host, button(host, "Menu"), "Menu").get_by_label("15 s").click()
    host.keyboard.press("Escape")
    expect(host.get_by_role("timer")).to_contain_text(" s")
    expect(host.locator(".caption")).to_contain_text("Time ran out, so a bot moved for")


@pytest.mark.slow
def test_a_player_takes_over_from_a_host_who_has_gone(server, phones):
    table = TableClient(server, "Joe", "Kim")
    table.start()
    expect(from_menu(phone_of(phones, table, None), "People")).not_to_contain_text("Take over")
    page = phone_of(phones, table, "Kim")
    from_menu(page, "People").get_by_role("button", name="Take over as host").click()
    expect(page.locator("dialog")).to_have_count(0)
    from_menu(page, "People")
    button(page, "Best").click()
    seats = wait_for(table, lambda view: len(view["seats"]) == 3)["seats"]
    assert (seats[1].get("host"), seats[2]["bot"]) == (True, "best")
    old = phone_of(phones, table, "host")
    button(old.get_by_role("dialog", name="Another phone has taken over"), "Take it back").click()
    wait_for(table, lambda view: not view["seats"][1].get("host"))


@pytest.mark.slow
def test_a_table_that_has_gone_to_sleep_is_reopened_only_by_its_own(server, phones):
    table = TableClient(server, "Joe", "Kim")
    server.skip(13 * 60 * 60)
    stranger = phone_of(phones, table, None)
    expect(stranger.locator(".thumb-bar")).to_contain_text("gone to sleep")
    page = phone_of(phones, table, "Kim")
    button(page, "Reopen the table").click()
    expect(main_button(page)).to_have_text("Start")
    expect(stranger.get_by_label("Your name")).to_be_visible()
