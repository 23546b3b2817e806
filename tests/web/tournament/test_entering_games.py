"""Games on a table's card, as the organiser and the table enter them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import ask, ok
from tests.web.tables import button, from_menu
from tests.web.tournament.hall import (
    NAMES,
    Hall,
    close,
    dialog,
    enters,
    open_table,
    scores,
    shows,
    takes_seat,
)

pytestmark = pytest.mark.slow


def plays_out(server, table):
    url = f"{server.url}/api/tables/{table['code']}"
    view = ok(ask(url))
    while not view["over"]:
        move = {"id": f"move-{view['version']}", "move": view["legal"][-1], "version": view["version"]}
        view = ok(ask(f"{url}/moves", move, table["key"]))


def test_a_game_whose_answer_is_lost_counts_once(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=3)
    anna, ben = hall.order("draw")["tables"][0]["players"][:2]
    page = open_table(phones.open(hall.link()), 1)
    page.route("**/games", lambda route: (route.fetch(), route.abort()), times=1)
    enters(page, anna, anna)
    expect(page.locator(".entry-head")).to_contain_text("Game 2 of 3Who lost the first half?")
    # Nor does a game go into the next slot when the table has entered it meanwhile.
    page.locator(".entry-tile .grow").filter(has_text=ben).click()
    hall.order("games", table=1, game=2, loser=ben, halves=[ben, ben])
    expect(page.locator(".entry-head")).to_contain_text("Game 3 of 3Who lost the first half?")
    assert [game["loser"] for game in hall.view["tables"][0]["games"]] == [anna, ben]


def test_the_tiles_stay_put_and_a_reload_and_a_correction_keep_the_halves(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=3)
    anna, ben = hall.order("draw")["tables"][0]["players"][:2]
    page = open_table(phones.open(hall.link()), 1)
    before = page.locator(".entry-tiles").bounding_box()
    page.locator(".entry-tile .grow").filter(has_text=anna).click()
    page.reload()
    enters(open_table(page, 1), anna)
    assert page.locator(".entry-tiles").bounding_box() == before
    page.locator(".card-games .row").click()
    for lost in ("game", "first half", "second half"):
        dialog(page).get_by_role("group", name=f"Who lost the {lost}?").get_by_text(ben).click()
    button(page, "Save").click()
    expect(page.locator(".card-games")).to_contain_text(f"{ben} lostHalves: {ben}, {ben}")


def test_a_tables_strokes_count_the_games_that_the_organiser_entered(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=3)
    anna = hall.order("draw")["tables"][0]["players"][0]
    hall.order("games", table=1, game=1, loser=anna)
    phone = phones.open(hall.table_link(1))
    takes_seat(phone, anna)
    button(phone, "Start").click()
    scores(shows(phone, ".tile"), anna, anna)
    expect(phone.locator(".tile-marks [role=img]")).to_have_attribute("aria-label", re.compile("2"))


def test_the_tab_calls_no_game_abandoned_that_the_organiser_stopped_and_entered(server, phones):
    hall = Hall.found(server, NAMES[:4], table_size=4, games=3)
    table = hall.order("draw")["tables"][0]
    for version, move in enumerate(["start", "abandon"], 1):
        command = {"id": move, "move": move, "version": version}
        ok(ask(f"{server.url}/api/tables/{table['code']}/moves", command, table["key"]))
    hall.order("games", table=1, game=1, loser=table["players"][0])
    tab = from_menu(shows(phones.open(hall.table_link(1)), ".bar"), "The tab", "Tonight's tab")
    expect(tab.locator(".tab-game p")).to_have_text("Ended by the organiser, whose score card counts")


@pytest.mark.parametrize("dice", ["virtual", "real"])
def test_a_refereed_table_offers_nothing_that_is_refused(server, phones, dice):
    hall = Hall.found(server, NAMES[:3], game="bar-dice", rules=None, dice=dice, table_size=3, games=2)
    anna, ben, _ = hall.order("draw")["tables"][0]["players"]
    page = phones.open(hall.link())
    button(open_table(page, 1), "Play this table on this device").click()
    expect(page.locator("h1")).to_have_text("Table 1 Game 1 of 2")
    assert_accessible(page)
    expect(page.locator("main input, .seat.empty, .rules-line")).to_have_count(0)
    page.locator("button.seat").first.click()
    expect(dialog(page)).to_contain_text(anna)
    expect(dialog(page).locator("input, [role=switch]")).to_have_count(0)
    close(page)
    button(page, "Menu").click()
    expect(dialog(page)).to_contain_text("Lock")
    expect(dialog(page)).not_to_contain_text(re.compile("Delete|Change|Coach"))
    close(page)
    button(page, "Start").click()
    if dice == "real":
        dialog(page).get_by_role("button", name=anna).click()
    expect(page.locator(".seat.to-move")).to_be_visible()
    if dice == "virtual":
        plays_out(server, hall.view["tables"][0])
        expect(page.locator(".bill h2")).to_contain_text("lost the game")
        expect(page.locator("h1")).to_have_text("Table 1 Game 2 of 2")
        expect(page.locator(".thumb-bar .big")).to_be_visible()
    for game in (1, 2):
        hall.order("games", table=1, game=game, loser=ben)
    expect(page.locator(".caption")).to_have_text("Wait for the next draw.")
    expect(page.locator(".thumb-bar .big")).to_have_count(0)
