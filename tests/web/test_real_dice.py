"""The phone keeps score while a real cup goes round."""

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


def test_every_possible_call_takes_at_most_three_taps_and_no_other_is_offered(server, phones):
    page = None
    for settings, calls in [
        ({"house": {"five-aces": "top"}}, []),
        ({}, ["44 in 2"]),
        ({"game": "schock"}, []),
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
        assert max(taps.values()) <= 3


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
