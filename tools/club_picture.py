"""Remakes the picture of docs/club.md from the real page, in Chromium: `python -m tools.club_picture`."""

from functools import cache
from random import Random

from playwright.sync_api import Page

from tests.support.browser import Phones
from tests.support.clubs import ClubClient
from tests.support.server import ThreadServer
from tests.web.club.taps import FINES, pick, show, tap
from tools.pictures import PHONE, make_picture, showing

REGULARS = ["Joe", "Kim", "Rosa", "Max", "Lou"]
NIGHTS = ["2026-05-18", "2026-05-25", "2026-06-01"]
GAMES_A_NIGHT = 6


def the_standings(server: ThreadServer, phones: Phones) -> Page:
    return showing(phones.open(_club(server).link, PHONE), ".board")


def a_result(server: ThreadServer, phones: Phones) -> Page:
    page = the_standings(server, phones)
    tap(page, "Result")
    pick(page, "Loser", "Max")
    return showing(page, ".chip[aria-pressed=true]")


def the_kitty(server: ThreadServer, phones: Phones) -> Page:
    page = the_standings(server, phones)
    show(page, "Kitty")
    return showing(page, ".debt")


@cache
def _club(server: ThreadServer) -> ClubClient:
    club, dice = ClubClient(server, zone="Europe/Berlin", ranking="losses"), Random(3)
    for name in REGULARS:
        club.do("/people", {"name": name})
    club.do("", {"fines": FINES}, "PATCH")
    for night in NIGHTS:
        here = REGULARS[:-1] if night == NIGHTS[-1] else REGULARS
        for _ in range(GAMES_A_NIGHT):
            club.enter(", ".join(here), dice.choice(here), night=night)
    club.do("/bookings", {"id": "start", "kind": "income", "cents": 8450, "reason": "From last year"})
    return club


if __name__ == "__main__":
    make_picture("club.png", the_standings, a_result, the_kitty)
