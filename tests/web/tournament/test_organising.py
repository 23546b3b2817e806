"""The organiser changes a tournament that is under way."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import ask, ok
from tests.web.tables import button
from tests.web.tournament.hall import (
    NAMES,
    Hall,
    close,
    dialog,
    enters,
    from_menu,
    open_table,
    set_to,
    shows,
    tab,
)

pytestmark = pytest.mark.slow


def test_the_organiser_changes_the_evening_and_deletes_it(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, rounds=3, games=2)
    anna = hall.order("draw")["tables"][0]["players"][0]
    page, player = phones.open(hall.link()), phones.open(hall.link(look=True))
    page.locator(".round-status button").click()
    set_to(page, "Minutes from now", 20)
    button(page, "Start the clock").click()
    expect(player.get_by_role("timer")).to_have_text(re.compile(r"^(20:00|19:\d\d)$"))
    server.skip(21 * 60)
    expect(player.get_by_role("timer")).to_have_text("Time is up")
    from_menu(page, "Schedule")
    button(page, "Rounds +1").click()
    ok(ask(f"{server.url}/api/tournaments/{hall.id}", {"rounds": 1}, hall.key, method="PATCH"))
    expect(page.get_by_role("alert")).to_contain_text("Another phone has just changed the same")
    button(page, "Rounds +1").click()
    button(page, "Save").click()
    expect(player.locator(".period")).to_have_text("Round 1 of 2")
    enters(open_table(page, 1), anna, anna)
    page.locator(".card-games .row").click()
    button(page, "Strike it").click()
    expect(dialog(page)).to_contain_text("Strike this game?")
    button(page, "Strike it").click()
    tab(player, "Corrections")
    expect(player.locator(".slip")).to_contain_text(f"Before: {anna} lost · Halves: {anna}, {anna}Now: no game")
    close(page)
    tab(page, "Ranking")
    page.locator(".board-line").filter(has_text=anna).click()
    page.get_by_role("textbox", name="Name").fill("<b>Bo</b>")
    button(page, "Rename").click()
    expect(player.locator(".slip")).to_contain_text("Before: <b>Bo</b> lost")
    from_menu(page, "The tournament's rules")
    dialog(page).locator("button.row").click()
    expect(dialog(page)).to_contain_text("Schock aus")
    expect(page.locator("dialog")).to_have_count(2)
    page.reload()
    from_menu(page, "Delete the tournament")
    expect(dialog(page)).to_contain_text("cannot be brought back")
    button(page, "Delete the tournament").click()
    expect(player.get_by_role("alert")).to_contain_text("There is no such tournament.")
    expect(shows(page, "textarea").locator("a.row")).to_have_count(0)


def test_whoever_drops_out_is_crossed_off_and_is_offered_a_way_back_only_while_there_is_one(server, phones):
    hall = Hall.found(server, NAMES[:13], table_size=4, rounds=2, games=1, cut=3)
    page = phones.open(hall.link())
    tab(page, "Ranking")
    page.get_by_role("searchbox").fill(NAMES[12])
    hall.order("drop-outs", name=NAMES[12])
    expect(page.locator(".ranks li")).to_have_count(0)
    page.get_by_role("searchbox").fill("")
    expect(page.locator(".ranks li")).to_have_count(12)

    anna = hall.order("draw")["tables"][0]["players"][0]
    hall.order("drop-outs", name=anna)
    tab(page, "Tables")
    expect(page.locator(".seat-line.out")).to_have_text([anna])
    hall.play([2, 3])
    hall.order("end")
    expect(page.locator(".mat > small")).to_have_text(["Ended early", "Finished", "Finished"])
    tab(page, "Ranking")
    expect(page.locator(".cut-line")).to_have_text("4 are level, and 3 of them go on")
    page.locator(".board-line").filter(has_text=f"{anna}Dropped out1 round missed").click()
    expect(dialog(page)).to_contain_text("Back in")
    hall.order("draw")
    expect(dialog(page)).to_contain_text("2 missed rounds")
    expect(dialog(page)).not_to_contain_text("Back in")


def test_no_dialog_drops_what_was_tapped_without_asking(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=2)
    anna, ben = hall.order("draw")["tables"][0]["players"][:2]
    page = phones.open(hall.link())

    def is_asked_and_stays():
        button(dialog(page), "Close").click()
        button(shows(page, ".danger"), "Cancel").click()
        expect(page.locator(".danger")).to_have_count(0)

    from_menu(page, "Schedule")
    button(page, "Rounds −1").click()
    is_asked_and_stays()
    button(page, "Save").click()
    expect(page.locator(".period")).to_have_text("Round 1 of 2")
    open_table(page, 1).locator(".entry-tile .grow").filter(has_text=anna).click()
    is_asked_and_stays()
    enters(page, anna)
    page.locator(".card-games .row").click()
    dialog(page).get_by_role("group", name="Who lost the game?").get_by_text(ben).click()
    is_asked_and_stays()
    button(page, "Save").click()
    expect(page.locator(".card-games")).to_contain_text(f"{ben} lost")


def test_the_organiser_takes_a_draw_back_mends_the_knock_out_and_ends_the_links(server, phones):
    anna, ben, cleo, dora = NAMES[:4]
    older = Hall.found(server, NAMES[:4])
    hall = Hall.found(server, NAMES[:4], table_size=4, rounds=1, games=1, cut=3, lives=1)
    hall.order("draw")
    page = phones.open(hall.link())
    from_menu(page, "Take the draw back")
    button(shows(page, ".danger"), "Take the draw back").click()
    button(page, "Draw round 1").click()
    button(open_table(page, 1), "Play this table on this device").click()
    button(page, "Start").click()
    shows(page, ".tile")
    hall.order("games", table=1, game=1, loser=dora)
    expect(page.locator(".tally-last")).to_have_text(f"The organiser has entered this game: {dora} lost")
    table = page.url
    page.goto(older.link())
    shows(page, ".blank").goto(table)
    page.get_by_role("link", name="Tournament").click()
    button(page, "Draw the knock-out").click()
    enters(open_table(shows(page, ".mat .lives"), 1), anna, anna)
    enters(page, ben, ben)

    def order():
        return [player["name"] for player in hall.view["ranking"]]

    hall.order("games", table=1, game=1, loser=None)
    expect(page.get_by_role("radio", name="Game 1")).to_be_checked()
    enters(page, anna, anna)
    assert order() == [cleo, ben, anna, dora]
    page.locator(".card-games .row").first.click()
    # A second try must not swap them back.
    page.route("**/swaps", lambda route: (route.fetch(), route.abort()), times=1)
    button(page, f"Game 2: {ben}").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    button(page, f"Game 2: {ben}").click()
    expect(page.locator("dialog")).to_have_count(1)
    expect(page.locator(".card-games .row").first).to_contain_text(ben)
    assert order() == [cleo, anna, ben, dora]

    close(page)
    player = shows(phones.open(hall.link(look=True)), ".winner")
    page.route("**/links", lambda route: (route.fetch(), route.abort()))
    from_menu(page, "Links")
    page.get_by_role("button", name="Make new links").click()
    shows(page, ".danger").locator(".danger").click()
    expect(player.get_by_role("alert")).to_contain_text("new links may have been made")
    expect(page).not_to_have_url(re.compile(hall.key))
    expect(page.get_by_role("textbox", name="For the organiser")).not_to_have_value(re.compile(hall.key))
    assert Hall.shown_on(server, page).view["winner"] == cleo
    page.goto(server.url)
    expect(page.locator(".home-kept a")).to_have_attribute("href", f"/tournament#{older.id}.{older.key}")
