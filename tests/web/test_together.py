"""Fewer taps: cups thrown together, ones set aside, a shake for a throw, and what a new table starts with."""

import pytest
from playwright.sync_api import expect

from tests.support.client import TableClient
from tests.web.tables import button, main_button, open_dialog, phone_of, play_until, seat, table_of, turn_of, wait_for
from tests.web.test_turns import die, expect_kept, with_dice

THREE = ("Anna", "Ben", "Cem")
# Notes whose cup is being tilted, each time that one is.
WATCH_THE_CUPS = """() => {
    window.tilted = [];
    new MutationObserver(() => {
        const whose = document.querySelector('.cup[data-state="peeking"]') && document.querySelector(".to-move bdi");
        if (whose && whose.textContent !== tilted.at(-1)) tilted.push(whose.textContent);
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""
JOLT = """async (times) => {
    for (let nth = 0; nth < times; nth++) {
        const event = new DeviceMotionEvent("devicemotion", {acceleration: {x: nth % 2 ? 20 : -20, y: 0, z: 0}});
        Object.defineProperty(event, "timeStamp", {value: (window.felt = (window.felt ?? 0) + 100)});
        dispatchEvent(event);
    }
    // Timers fire in order, so this one comes after the page has seen the phone rest.
    await new Promise((resolve) => setTimeout(resolve, 400));
}"""


def in_the_menu(page, name):
    return open_dialog(page, button(page, "Menu"), "Menu").get_by_role("switch", name=name)


def test_the_roll_off_is_one_tap_and_the_openers_brings_every_cup_down(server, phones):
    table = TableClient(server, *THREE, game="schock", together=True)
    table.start()
    page = phone_of(phones, table, "Anna")
    button(page, "Roll for everyone").click()
    expect(page.locator(".board")).to_contain_text("rolled highest and opens")
    opener = table.get()["to_move"]
    table.do("roll", opener)
    expect(page.get_by_role("img", name="cup down")).to_have_count(2)
    expect(seat(page, opener).get_by_role("img", name="cup down")).to_have_count(0)
    table.do("roll", opener)
    table.do("stand", opener)
    expect(page.get_by_role("img", name="cup down")).to_have_count(1)
    expect(page.locator(".call")).to_contain_text("1 throw left")


@pytest.mark.slow
def test_any_player_lifts_the_cups_and_they_come_up_one_by_one(server, phones):
    table = TableClient(server, *THREE, game="schock", house={"cover": "choice"}, together=True)
    table.start("Anna")
    table.do("roll covered", "Anna")
    page = phone_of(phones, table, "Cem", motion=True)
    expect(phone_of(phones, table, None).locator(".thumb-bar .big")).to_have_count(0)
    expect(button(page, "Lift the cups")).to_be_visible()
    page.evaluate(WATCH_THE_CUPS)
    button(page, "Lift the cups").click()
    expect(page.locator(".board .turns li")).to_have_count(3)
    assert page.evaluate("tilted") == list(THREE)


def test_ones_are_set_aside_for_the_player_and_a_tap_puts_them_back(server, phones):
    _, page = with_dice(server, phones, [1, 1, 4], game="schock")
    expect_kept(page, 1, 1)
    expect(main_button(page)).to_have_text("Roll 1")
    die(page, 1, kept=True).tap()
    expect(main_button(page)).to_have_text("Roll 2")


@pytest.mark.slow
def test_the_others_see_only_what_has_been_kept(server, phones):
    table = TableClient(server, "Joe", "Kim")
    play_until(table, turn_of("Joe", 1, lambda game: game["turn"]["dice"].count(1) == 1))
    expect_kept(phone_of(phones, table, "Joe"), 1)
    other = phone_of(phones, table, "Kim")
    expect(other.locator(".thrown")).to_have_count(5)
    expect_kept(other)


@pytest.mark.slow
def test_a_shake_throws_once_if_that_is_wanted_and_a_bump_does_not(server, phones):
    table = TableClient(server, "Joe", "Kim", game="schock")
    table.start("Joe")
    page = phone_of(phones, table, "Joe")
    page.context.grant_permissions(["accelerometer", "gyroscope"])
    expect(main_button(page)).to_be_visible()
    page.evaluate(JOLT, 8)
    in_the_menu(page, "Shake to throw").click()
    expect(page.get_by_role("switch", name="Shake to throw")).to_be_checked()
    page.evaluate(JOLT, 8)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.evaluate(JOLT, 2)
    expect(page.locator(".call")).to_contain_text("Up to 3 throws")
    page.evaluate(JOLT, 30)
    expect(page.locator(".call")).to_contain_text("2 throws left")
    page.reload()
    expect(main_button(page)).to_be_enabled()
    page.wait_for_load_state("networkidle")
    page.evaluate(JOLT, 8)
    expect(page.locator(".call")).to_contain_text("1 throw left")


def open_from_home(server, page, action):
    page.goto(server.url)
    page.locator(".game-mat", has_text="Schock").click()
    button(page.get_by_role("dialog"), action).click()
    page.wait_for_url("**/t/*")
    return table_of(server, page)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("locale", "action", "preset"), [("en-US", "Open a table", "classic"), ("de-DE", "Tisch eröffnen", "stammtisch")]
)
def test_a_new_table_throws_together_by_the_rules_of_its_language(server, phones, locale, action, preset):
    settings = open_from_home(server, phones.open(server.url, locale=locale), action).get()["settings"]
    assert (settings["rules"], settings["together"], settings["coach"]) == (preset, True, False)


@pytest.mark.slow
def test_the_host_turns_together_off_and_has_the_loser_open(server, phones):
    table = TableClient(server, "Joe", "Kim", together=True)
    page = phone_of(phones, table, "host")
    in_the_menu(page, "Throw together").click()
    page.get_by_role("switch", name="The loser opens").click()
    assert not wait_for(table, lambda view: view["settings"]["loser_opens"])["settings"]["together"]
    page.keyboard.press("Escape")
    table.start()
    loser = table.play_out()["loser"]
    assert table.start()["to_move"] == loser
    expect(page.locator(".bar")).not_to_contain_text("Roll-off")


@pytest.mark.slow
def test_bots_are_played_with_the_coach_until_it_is_turned_off(patient_server, phones):
    page = phones.open(patient_server.url)
    assert open_from_home(patient_server, page, "Play bots").get()["settings"]["coach"]
    expect(page.locator(".coach")).to_be_visible()
    in_the_menu(page, "Coach").click()
    page.wait_for_function("() => localStorage['dicecup.coach-with-bots']")
    assert not open_from_home(patient_server, page, "Play bots").get()["settings"]["coach"]
