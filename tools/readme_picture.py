"""Remakes the README's picture from the real page, in Chromium: `python -m tools.readme_picture`.

The dice and the moves are seeded, so only the tables' codes differ from one run to the next.
"""

from playwright.sync_api import Page

from tests.support.browser import Phones
from tests.support.client import TableClient
from tests.support.server import ThreadServer
from tests.web.tables import phone_of, play_until, turn_of
from tools.pictures import PHONE, make_picture, showing

PLAYERS = ("Joe", "Kim", "Rosa", "Max")


def home(server: ThreadServer, phones: Phones) -> Page:
    return showing(phones.open(server.url, PHONE), ".small-mat")


def a_turn_of_bar_dice(server: ThreadServer, phones: Phones) -> Page:
    table = TableClient(server, *PLAYERS)
    play_until(table, turn_of("Joe", 1, lambda game: "to_beat" in game and game["turn"]["hand"]))
    return showing(_joes_phone(phones, table), "button.thrown")


def a_round_of_schock(server: ThreadServer, phones: Phones) -> Page:
    table = TableClient(server, *PLAYERS, game="schock", rules="stammtisch")
    play_until(table, turn_of("Joe", 0, lambda game: game["round"] > 3 and game["last"].get("ends_round")))
    return showing(_joes_phone(phones, table), ".thumb-bar .primary.big")


def the_tally(server: ThreadServer, phones: Phones) -> Page:
    table = TableClient(server, *PLAYERS, game="schock", rules="stammtisch", dice="tally")
    for move, name in ("lost", "Max"), ("lost", "Max"), ("feat", "Rosa"), ("lost", "Kim"):
        table.do(move, "Joe", seat=table.seats[name], version=table.get()["version"])
    return showing(phone_of(phones, table, "Joe", PHONE), ".tile-half")


def _joes_phone(phones: Phones, table: TableClient) -> Page:
    """The others' phones are opened first, so that nobody is shown as away."""
    pages: dict[str, Page] = {name: phone_of(phones, table, name, PHONE) for name in reversed(PLAYERS)}
    return pages["Joe"]


if __name__ == "__main__":
    make_picture("screenshot.png", home, a_turn_of_bar_dice, a_round_of_schock, the_tally)
