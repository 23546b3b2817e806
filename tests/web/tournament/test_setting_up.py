"""From a list of names to a tournament: its players, its game and its schedule."""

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
    open_table,
    set_to,
    shows,
)

pytestmark = pytest.mark.slow


PASTED = {
    "1.Anna\n2) Ben,\n(3) Cem;\n4 - Dora\n5.\n• Emil": "Anna|Ben|Cem|Dora|Emil",
    "1.\u2060 \u2060Anna\n\u200e@\u2068Ben\u2069\u2028👨\u200d🍳\u200b": "Anna|Ben|👨\u200d🍳",
    "Anna, Ben, Cem\nDora; Emil und Frida\n50 Cent": "Anna|Ben|Cem|Dora|Emil|Frida|50 Cent",
    "1. Anna 2. Ben 3.Cem": "Anna|Ben|Cem",
    "1 Anna\n2 Ben 2": "Anna|Ben 2",
    "1\tAnna\tMeier\n2\tBen\tRoth": "Anna Meier|Ben Roth",
    "Meier, Anna\nRoth, Ben\nKlein, Cem": "Meier, Anna|Roth, Ben|Klein, Cem",
    "Meier, Anna\nBen": "Meier|Anna|Ben",
}


def test_a_clubs_names_are_taken_and_a_faulty_list_is_kept(server, phones):
    club = ok(ask(f"{server.url}/api/clubs", {"name": "Tuesdays"}))
    game = {"id": "1", "night": "2024-01-02", "players": ["Anna", "Ben", "Cleo"], "loser": "Ben"}
    ok(ask(f"{server.url}/api/clubs/{club['id']}/results", game, club["key"]))
    kept = {"id": club["id"], "key": club["key"], "name": "Tuesdays", "role": "keep"}
    page = phones.open(f"{server.url}/tournament", remembers={"clubs": [kept]})
    page.locator("textarea").fill("anna, Dora; dora")
    button(page, "Names from Tuesdays").click()
    expect(page.locator(".plan")).to_contain_text("5 players")
    page.reload()
    button(page, "Set it up").click()
    expect(page.get_by_role("alert")).to_contain_text("line 3: dora is in the tournament already.")
    expect(page.locator("textarea")).to_have_value("anna\nDora\ndora\nBen\nCleo")
    for pasted, names in PASTED.items():
        page.locator("textarea").fill(pasted)
        assert page.locator(".understood li").all_text_contents() == names.split("|")
    page.get_by_role("switch", name="A comma parts two names").click()
    expect(page.locator(".understood li")).to_have_text(["Meier, Anna", "Ben"])


def test_a_game_without_halves_has_no_points_for_them_and_takes_one_tap(server, phones):
    page = phones.open(f"{server.url}/tournament")
    page.locator("textarea").fill("Anna, Ben, Cleo")
    page.get_by_role("button", name="Game and dice").click()
    page.get_by_role("radio", name="Threes").click()
    close(page)
    button(page, "Change the schedule").click()
    expect(page.locator(".counter").filter(has_text="Points")).to_have_text([re.compile("a lost game")])
    for label, value in {"Rounds": 1, "Games a round": 1, "Lives": 1}.items():
        set_to(page, label, value)
    close(page)
    button(page, "Set it up").click()
    close(shows(page, "dialog .line-form"))
    for step, loser in [("Draw round 1", "Cleo"), ("Draw the knock-out", "Ben")]:
        button(page, step).click()
        button(open_table(shows(page, ".mat.paper"), 1), "Anna: The moon").click()
        enters(page, loser)
        close(page)
    expect(page.locator(".honours")).to_have_text("The winnerAnnaPrize for the most: The moon ×2Anna")


def test_a_straight_knock_out_is_chosen_with_one_tap_and_shows_no_points(server, phones):
    page = phones.open(f"{server.url}/tournament")
    page.locator("textarea").fill("\n".join(NAMES[:12]))
    page.get_by_role("radio", name="Straight knock-out").check()
    expect(page.locator(".plan")).to_contain_text("2 go on from each table: 12 → 6 → 4")
    button(page, "Change the schedule").click()
    for label, value in {"Players a table": 6, "Lives": 1}.items():
        set_to(page, label, value)
    expect(dialog(page)).not_to_contain_text(re.compile("Points|Games a round"))
    close(page)
    expect(page.locator(".plan")).to_contain_text("Everyone starts with 1 life3 go on from each table: 12 → 6")
    button(page, "Set it up").click()
    close(shows(page, "dialog .line-form"))
    hall = Hall.shown_on(server, page)
    button(page, "Draw round 1").click()
    expect(page.locator(".mat > small")).to_have_text(["Until 3 are left"] * 2)
    hall.play()
    button(page, "Draw round 2").click()
    expect(page.locator(".period")).to_have_text("Final table")
    last = hall.play()["ranking"][-1]["name"]
    expect(page.locator(".board-line").last).to_contain_text(f"11{last}Out in round 1")
    expect(page.locator("main")).not_to_contain_text("points")
