"""Taps that were not meant."""

import time
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.support.browser import THUMB
from tests.support.client import TableClient
from tests.support.clubs import ClubClient
from tests.web.club.taps import FINES, tap, upload
from tests.web.sweep.sweep import SCRIPT, Sweep, Thumb, watched_imports  # noqa: F401
from tests.web.tables import button, hosted_by, phone_of, play_until, turn_of, wait_for
from tests.web.tournament.hall import Hall

NAMES = ("Anna", "Ben", "Cem", "Dora")
SCHOCK = {"game": "schock", "rules": "stammtisch"}


class Scene(NamedTuple):
    """An address, what it shows once it has loaded, what the phone remembers, and a spreadsheet to import there."""

    path: str
    shows: str
    remembers: dict | None = None
    sheet: str = ""


def at(table, shows):
    return Scene(f"/t/{table.code}", shows, {f"key.{table.code}": table.key("host")})


def home(server):
    return Scene("/", ".game-mat")


def lobby(server):
    return at(hosted_by(TableClient(server, *NAMES[:2]), "Anna"), "svg.qr")


def turn_with_the_coach(server):
    table = hosted_by(TableClient(server, *NAMES[:2], coach=True), "Anna")
    play_until(table, turn_of("Anna", 1, lambda game: game["round"] > 1))
    return at(table, ".thrown")


def keypad(server):
    table = TableClient(server, *NAMES[:2], dice="real", **SCHOCK)
    table.start("Anna")
    return at(table, ".keys")


def tally(server):
    table = ClubClient(server, fines=FINES).table(*NAMES, dice="tally")
    table.do("lost", seat=1)
    return at(table, ".tile")


def clubs(server):
    return Scene("/club", ".line-form")


def club(server):
    club = ClubClient(server, fines=FINES, rules="stammtisch")
    for name in NAMES:
        club.do("/people", {"name": name})
    club.enter("Anna, Ben, Cem", "Anna")
    return Scene(club.link.removeprefix(server.url), ".board")


def doubtful_import(server):
    return club(server)._replace(sheet="Date;Anna;Benn;Corner\n2026-03-05;2;0;left\n2026-03-06;1;4 ?;left\n")


def plain_import(server):
    return club(server)._replace(sheet="Date;Loser;Players\n2026-03-05;Anna;Anna, Ben, Eve\n")


def founding(server):
    return Scene("/tournament", "textarea")


def drawn(server):
    hall = Hall.found(server, NAMES, table_size=4, rounds=2, games=2)
    hall.order("draw")
    hall.order("games", table=1, game=1, loser="Anna")
    return hall


def tournament(server):
    return Scene(drawn(server).link().removeprefix(server.url), ".mat")


def tournaments_table(server):
    return Scene(drawn(server).table_link(1).removeprefix(server.url), ".regulars")


def slips(server, phones, make_scene, done, guard=THUMB):
    def open_scene():
        phones.close()
        scene = make_scene(server)
        remembers = {} if scene.sheet else guard
        page = phones.open(server.url + scene.path, remembers=remembers | (scene.remembers or {}), script=SCRIPT)
        expect(page.locator(scene.shows).first).to_be_visible()
        if scene.sheet:
            tap(page, "Menu", "Import a spreadsheet")
            upload(page, scene.sheet.encode())
            page.evaluate("localStorage.removeItem('dicecup.guard-ms')")
        return page

    return Sweep(open_scene, done).slips()


@pytest.mark.slow
@pytest.mark.usefixtures("watched_imports")
@pytest.mark.parametrize(
    ("scenes", "least", "far_corners"),
    [
        (
            [home, lobby, turn_with_the_coach, keypad, tally, tournaments_table],
            160,
            ["Coach > row Keep", "Luck or skill? > button", "> key", "Fines > icon-button", "button I'm #"],
        ),
        ([clubs, club, doubtful_import, plain_import], 160, ["Merge #", "Leave it out", "button Import # game"]),
        ([founding, tournament], 100, ["Strike this game? > button", "Take this draw back? > button"]),
    ],
    ids=["tables", "club", "tournament"],
)
def test_a_double_tap_on_any_control_does_what_one_tap_does(start_server, phones, scenes, least, far_corners):
    server, done = start_server(pace=10_000), set()  # No bot or timer moves meanwhile.
    assert [slip for scene in scenes for slip in slips(server, phones, scene, done)] == []
    # A sweep that lost its way would find nothing wrong.
    assert len(done) >= least
    assert [corner for corner in far_corners if not any(corner in kind for kind in done)] == []


@pytest.mark.slow
@pytest.mark.usefixtures("watched_imports")
def test_the_sweep_finds_slips_once_the_guard_is_off(server, phones):
    assert any(slips(server, phones, founding, set(), guard={}))


def test_a_durchmarsch_and_equal_dice_are_entered_on_purpose_and_not_by_a_double_tap(server, phones):
    table = TableClient(server, *NAMES, dice="tally", **SCHOCK)
    table.start()
    page = phone_of(phones, table, "Anna", remembers=THUMB)
    Thumb(page).taps(page.locator("button.tile-name", has_text="Ben"), 0.2, 0.15)
    expect(page.locator(".tally-bill")).to_contain_text("Ben buys")
    assert table.get()["game"]["number"] == 1

    table = TableClient(server, *NAMES, dice="real", **SCHOCK)
    table.start("Anna")
    page = phone_of(phones, table, "Anna", remembers=THUMB | {"die-by-die": True})
    thumb = Thumb(page)
    spot = thumb.taps(button(page, "Die: 1"), 0.25)
    expect(page.get_by_role("alert")).to_have_text("One 1 counted. For another, tap it again.")
    for gap in 0.1, 0.35:
        assert not table.get()["game"].get("last")
        thumb.tap(spot, gap)
    wait_for(table, lambda view: view["game"].get("last"))
    assert table.get()["game"]["last"]["dice"] == [1, 1, 1]

    # The tap that ends a turn is no start of the next.
    table = TableClient(server, *NAMES, dice="real", game="schock")
    table.start("Anna")
    page = phone_of(phones, table, "Anna", remembers=THUMB)
    thumb = Thumb(page)
    spot = thumb.taps(button(page, "Die: 6"), 0.35, 0.35)
    expect(page.locator(".to-beat")).to_be_visible()
    expect(button(page, "Die: 6")).to_be_enabled()
    thumb.tap(spot, 0.25)
    expect(page.locator(".pad-head .die")).to_have_count(0)


@pytest.mark.slow
def test_a_tap_on_what_has_only_just_come_is_dropped(server, phones):
    table = TableClient(server, *NAMES[:2], dice="tally")
    page = phone_of(phones, table, "Anna", remembers=THUMB)
    thumb, before_it_came = Thumb(page), time.time()
    table.start()
    tile = page.locator("button.tile-name")
    expect(tile).to_have_count(2)
    thumb.now, later = before_it_came - 1, thumb.now
    thumb.taps(tile.first)
    thumb.now = later
    thumb.taps(tile.last)
    expect(page.locator(".tally-bill")).to_contain_text("Ben buys")
    assert table.get()["game"]["number"] == 1
