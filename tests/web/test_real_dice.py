"""The phone keeps score while a real cup goes round."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import TableClient
from tests.web.tables import button, main_button, open_dialog, phone_of, seat, tap_keys, wait_for

# Taps every key of the pad in turn, and gives the moves that come of that, with the fewest taps for each.
EVERY_PATH = """async () => {
    const { entryParts } = await import("/static/play/real-dice.js");
    const view = await (await fetch(location.pathname.replace("/t/", "/api/tables/"))).json();
    const still = { view, game: view.game, table: {}, settled: true };
    await new Promise((draw) => entryParts({ ...still, entry: { taps: [] }, draw }));
    const found = {};
    const walk = (taps, depth) => {
        const play = (move) => (found[move] = Math.min(depth, found[move] ?? depth));
        const scene = () => ({ ...still, entry: { taps }, play, draw() {} });
        const keys = (of) => entryParts(of).pad.querySelectorAll(".key");
        for (const nth of keys(scene()).keys()) {
            const tapped = scene();
            keys(tapped)[nth].click();
            if (tapped.entry.taps !== taps) walk(tapped.entry.taps, depth + 1);
        }
    };
    walk([], 1);
    return found;
}"""


def test_a_scorekeeper_calls_a_game_and_undoes_its_ending(server, phones):
    table = TableClient(server, "Joe", "Kim", dice="real")
    keeper, other = phone_of(phones, table, "host"), phone_of(phones, table, "Kim")
    button(open_dialog(keeper, button(keeper, "Start"), "Who opens?"), "Joe").click()
    tap_keys(keeper, "4 of a kind", "46", "in two")
    expect(other.locator(".to-beat")).to_have_text("To beat · Joe 46 in two")
    tap_keys(other, "nothing")
    expect(keeper.locator(".caption")).to_contain_text("A horse on Kim.")
    tap_keys(keeper, "3 of a kind", "32", "all day")
    tap_keys(keeper, "5 of a kind", "52", "in one")
    expect(other.locator(".bill bdi")).to_have_text("Kim")

    button(other, "Undo").click()
    expect(keeper.locator(".caption")).to_have_text("Joe's last entry was taken back.")
    button(keeper, "Undo").click()
    expect(other.locator(".caption")).to_have_text("Kim's last entry was taken back.")
    assert table.get()["game"]["turns"] == []


@pytest.mark.slow
def test_every_possible_call_takes_three_taps_or_one_more_for_two_hands_and_no_other_is_offered(server, phones):
    page = None
    for settings, calls in [
        ({"house": {"five-aces": "top"}}, []),
        ({}, ["44 in 2"]),
        ({"game": "schock"}, []),
        ({"game": "schock", "house": {"high-221": 7, "cover": "free", "limit": "none"}}, ["221 in 1"]),
        ({"game": "schock", "rules": "jule"}, ["covered in 3"]),
        ({"game": "schock", "rules": "jule"}, ["covered in 3", "covered in 3"]),
    ]:
        table = TableClient(server, "Joe", "Kim", dice="real", **settings)
        table.start("Joe")
        possible = (table.call(*calls) if calls else table.get())["game"]["calls"]
        page = page or phone_of(phones, table, None, remembers={"note-covered": True})
        page.goto(f"{server.url}/t/{table.code}")
        expect(page.locator(".bar")).to_be_visible()
        taps = page.evaluate(EVERY_PATH)
        assert sorted(taps) == sorted(call["move"] for call in possible)
        # Under these rules a later 456 or 444 is a Street or a Bock only if no die was kept, so the pad has to ask.
        two_hands = re.compile(r"(street-\d+|bock-\d|321|432|543|654|(\d)\2\2)( in [23])?$")
        assert all(
            count <= 3 or (count == 4 and "rules" in settings and two_hands.search(move))
            for move, count in taps.items()
        )


@pytest.mark.slow
def test_turns_go_in_die_by_die_from_the_roll_off_to_the_lifted_cup(server, phones):
    table = TableClient(server, "Anna", "Ben", game="schock", rules="stammtisch", dice="real")
    page = phone_of(phones, table, "Ben")
    button(open_dialog(page, button(page, "Start"), "Who opens?"), "Roll for it").click()
    tap_keys(page, "Die: 5", "Die: 2")
    page.get_by_label("Die by die").check()
    tap_keys(page, "Die: 6", "Die: 3")
    button(page, "Back").click()
    tap_keys(page, "Die: 1", "Die: 4")
    main_button(page).click()
    tap_keys(page, "Die: 2", "Die: 5")
    button(page, "Stand").click()
    tap_keys(page, "Die: 1", "Die: 1", "Die: 2")
    button(page, "Roll 1 covered").click()
    tap_keys(page, "Die: 4")
    wait_for(table, lambda view: view["game"]["round"] == 2)
    assert "Anna: 146 keep 1, 125\nBen: 112 keep 11, covered\nBen: lifts 114\n" in table.get("/record")
    expect(seat(page, "Anna").get_by_role("img", name="4 coasters")).to_be_visible()


def at_a_stammtisch(server, *calls, **settings):
    table = TableClient(server, "Anna", "Ben", "Cem", game="schock", rules="stammtisch", dice="real", **settings)
    table.start("Anna")
    if calls:
        table.call(*calls)
    return table


@pytest.mark.slow
def test_a_loaded_game_has_no_roll_off_and_anyone_may_cover_on_a_narrow_phone(server, phones):
    house = {"loading": "first-round", "cover": "free", "high-221": 9, "aus": 7}
    table = TableClient(server, "Anna", "Ben", game="schock", house=house, dice="real")
    page = phone_of(phones, table, "Anna", (320, 568), locale="de-DE")
    openers = open_dialog(page, main_button(page), "Wer legt vor?")
    expect(openers.locator(".button")).to_have_text(["Anna", "Ben"])
    button(page, "Anna").click()
    tap_keys(page, "Würfel: 2", "Würfel: 1", "Hohe 221 im 1.")
    expect(page.locator(".at-stake b")).to_have_text("9")
    tap_keys(page, "Schock aus")
    expect(seat(page, "Anna")).to_contain_text("7")
    table.do("roll", dice=[1, 3, 5])
    expect(page.locator(".thumb-bar .big")).to_have_count(3)
    overflowing = "(buttons) => buttons.filter((each) => each.scrollWidth > each.clientWidth).length"
    assert page.locator(".thumb-bar button").evaluate_all(overflowing) == 0
    button(page, "Dunkel werfen").click()
    view = wait_for(table, lambda view: view["to_move"] == "Ben")
    assert view["game"]["last"]["move"] == "keep 1 covered"


@pytest.mark.slow
def test_dice_go_in_as_they_are_read_out_and_a_covered_hand_only_once(server, phones):
    table = at_a_stammtisch(server)
    page = phone_of(phones, table, "Anna")
    expect(button(page, "Schock aus")).to_be_visible()
    expect(button(page, "covered")).to_have_count(0)
    tap_keys(page, "Die: 6", "Die: 3", "631 in 3")
    tap_keys(page, "Die: 1", "Die: 5", "Schock 5 in 3")
    tap_keys(page, "Die: 2", "Die: 4", "Street 234 in 1")
    turns = wait_for(table, lambda view: view["game"]["round"] == 2)["game"]["last_round"]["turns"]
    assert [(turn["hand"], turn["throws"]) for turn in turns] == [("631", 3), ("schock-5", 3), ("street-234", 1)]

    tap_keys(page, "Die: 4", "Die: 5", "654 Street in 2", "Street 456 in 2")
    tap_keys(page, "Die: 6", "Die: 5", "654 Street in 2", "654 in 2")
    turns = wait_for(table, lambda view: len(view["game"]["turns"]) == 2)["game"]["turns"]
    assert [turn["hand"] for turn in turns] == ["street-456", "654"]


@pytest.mark.slow
def test_no_key_moves_between_calling_and_lifting(server, phones):
    table = at_a_stammtisch(server, "covered in 3", "covered in 3")
    page = phone_of(phones, table, "Anna", remembers={"note-covered": True})

    def places():
        return {key.get_attribute("data-answer"): key.bounding_box() for key in page.locator(".key").all()}

    def both_steps():
        first = places()
        tap_keys(page, "Die: 6", "Die: 3")
        assert button(page, "631 in 3").bounding_box() == first["1"]
        last = places()
        for _ in range(2):
            button(page, "Back").click()
        return first | last

    expect(button(page, "covered")).to_be_visible()
    calling = both_steps()
    table.call("covered in 3")
    expect(page.locator(".pad-head")).to_have_text("What's under the cup?")
    lifting = both_steps()
    assert len(lifting) > 12
    assert lifting.items() <= calling.items()


def test_a_half_made_entry_does_not_become_the_next_players(server, phones):
    table = at_a_stammtisch(server)
    page = phone_of(phones, table, "Ben")
    tap_keys(page, "Die: 6")
    version = table.call("631 in 3")["version"]
    expect(page.get_by_role("alert")).to_contain_text("Anna: 631 all day")
    expect(page.locator(".key")).to_have_count(0)
    button(page, "OK").click()
    tap_keys(page, "Die: 4", "Die: 2", "422 in 2")
    assert wait_for(table, lambda view: view["version"] > version)["game"]["turns"][1]["hand"] == "422"


@pytest.mark.slow
@pytest.mark.parametrize("by_dice", [False, True])
@pytest.mark.parametrize("settings", [{}, {"game": "schock", "rules": "jule", "house": {"cover": "choice"}}])
def test_every_key_is_in_sight_on_a_short_phone_with_the_coach_on(server, phones, settings, by_dice):
    table = TableClient(server, "Anna", "Ben", "Cem", "Dora", dice="real", coach=True, **settings)
    table.start("Anna")
    remembers = {"note-covered": True, "die-by-die": by_dice}
    page = phone_of(phones, table, "Anna", (360, 560), locale="de-DE", remembers=remembers)
    expect(page.locator(".key").first).to_be_visible()
    for target in page.locator(".key, .thumb-bar button").all():
        expect(target).to_be_in_viewport(ratio=0.99)
