"""Taps that were not meant. From each scene a thumb finds its own way to every control, and taps it twice.

The second tap falls once the first has done all that it does, on whatever is then under the thumb, and must get through
to nothing. So no scene is played twice for a comparison. Each tap carries its own time, so the test never waits.
"""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import THUMB
from tests.support.client import TableClient
from tests.support.clubs import ClubClient
from tests.web.club.taps import FINES
from tests.web.tables import button, hosted_by, phone_of, play_until, turn_of, wait_for
from tests.web.tournament.hall import Hall

SCRIPT = Path(__file__).with_name("double_taps.js").read_text("utf-8")
NAMES = ("Anna", "Ben", "Cem", "Dora")
SCHOCK = {"game": "schock", "rules": "stammtisch"}
GAPS = (0.15, 0.25)


class Thumb:
    """Its clock runs ahead of the page's, so that whatever it aims at has long been in sight."""

    def __init__(self, page):
        self.page, self.now = page, time.time() + 3600
        self._browser = page.context.new_cdp_session(page)

    def tap(self, spot, after=1.0):
        self.now += after
        click = {"x": spot["x"], "y": spot["y"], "button": "left", "clickCount": 1, "timestamp": self.now}
        for kind in "mousePressed", "mouseReleased":
            self._browser.send("Input.dispatchMouseEvent", {"type": kind, **click})

    def taps(self, control, *gaps):
        expect(control).to_be_enabled()
        box = control.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for gap in (1.0, *gaps):
            self.tap(spot, gap)
        return spot


class Sweep:
    """Taps one control of each kind. `open_scene` gives the scene afresh, for when a tap has ended what led on."""

    def __init__(self, open_scene, done):
        self._open_scene, self._done = open_scene, done
        self._ways = {}  # to each kind of control: the taps after which it was first seen
        self.tapped, self.slips, self.dialogs = [], [], set()
        self._start()

    def run(self):
        tried = {kind for kind in self._done if not kind.endswith("Menu")}  # It has other rows in each scene.
        while left := [kind for kind in self._ways if kind not in tried]:
            # Closing comes last, and what is in front saves a way there.
            kind = min(left, key=lambda kind: (kind not in self._in_front, kind.endswith(("Close", "Cancel"))))
            tried.add(kind)
            if self._reach(kind) and self._tap(kind):
                self._done.add(kind)
                self.tapped.append(kind)
                self._tap_again(kind)
        self.dialogs.update(self._page.evaluate("thumb.dialogs()"))

    def _start(self):
        self._page = self._open_scene()
        self._thumb = Thumb(self._page)
        self._look(())

    def _look(self, way):
        self._in_front = self._page.evaluate("thumb.look()")
        for kind in self._in_front:
            self._ways.setdefault(kind, way)

    def _reach(self, kind):
        if kind in self._in_front:
            return True
        self._page.evaluate("thumb.closeDialogs()")
        self._look(())
        if self._walk_to(kind):
            return True
        self.dialogs.update(self._page.evaluate("thumb.dialogs()"))
        self._page.context.close()
        self._start()
        return self._walk_to(kind)

    def _walk_to(self, kind):
        for step in self._ways[kind]:
            if kind not in self._in_front and step in self._in_front:
                self._tap(step)
        return kind in self._in_front

    def _tap(self, kind):
        self._spot = self._page.evaluate("(kind) => thumb.aim(kind)", kind)
        if not self._spot:
            return False
        self._thumb.tap(self._spot)
        self._look((*self._ways[kind], kind))
        return self._page.evaluate("thumb.reached()")

    def _tap_again(self, kind):
        self._thumb.tap(self._spot, GAPS[len(self.tapped) % 2])
        if reached := self._page.evaluate("thumb.reached()"):
            self._look((*self._ways[kind], kind))
            if not self._spot["repeats"]:
                self.slips.append((kind, reached))


def at(table, shows):
    """A scene is an address, what it shows once it has loaded, and what the phone remembers."""
    return f"/t/{table.code}", shows, {f"key.{table.code}": table.key("host")}


def home(server):
    return "/", ".game-mat", {}


def lobby(server):
    return at(hosted_by(TableClient(server, *NAMES[:2]), "Anna"), "svg.qr")


def turn(server):
    table = hosted_by(TableClient(server, *NAMES[:2]), "Anna")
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


def club(server):
    club = ClubClient(server, fines=FINES, rules="stammtisch")
    for name in NAMES:
        club.do("/people", {"name": name})
    club.enter("Anna, Ben, Cem", "Anna")
    return club.link.removeprefix(server.url), ".board", {}


def clubs(server):
    return "/club", ".line-form", {}


def founding(server):
    return "/tournament", "textarea", {}


def tournament(server):
    hall = Hall.found(server, NAMES, table_size=4, rounds=2, games=2)
    hall.order("draw")
    hall.order("games", table=1, game=1, loser="Anna")
    return hall.link().removeprefix(server.url), ".mat", {}


def sweep(server, phones, scene, done, remembers=THUMB):
    def open_scene():
        path, shows, keys = scene(server)
        page = phones.open(server.url + path, remembers=remembers | keys, script=SCRIPT)
        expect(page.locator(shows).first).to_be_visible()
        return page

    found = Sweep(open_scene, done)
    found.run()
    print(scene.__name__, len(found.tapped), "controls in", sorted(found.dialogs))
    return found


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_a_double_tap_on_any_control_does_what_one_tap_does(server, phones):
    done = set()
    scenes = home, lobby, turn, keypad, tally, clubs, club, founding, tournament
    sweeps = [sweep(server, phones, scene, done) for scene in scenes]
    assert [slip for each in sweeps for slip in each.slips] == []
    # A sweep that lost its way would find nothing wrong.
    assert sum(len(each.tapped) for each in sweeps) > 250
    assert len(set().union(*(each.dialogs for each in sweeps))) > 50


@pytest.mark.slow
def test_the_sweep_finds_slips_once_the_guard_is_off(server, phones):
    assert sweep(server, phones, founding, set(), remembers={}).slips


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
