"""The largest files of each kind that a club may be sent."""

import random
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from msgspec import json

from dicecup.club import events
from dicecup.club.exchange.archive import FORMAT
from dicecup.club.people import MAX_PEOPLE
from dicecup.club.views import Archive, ArchivedResult, CorrectionView, OutcomeView
from dicecup.games.game import MAX_PLAYERS
from dicecup.sheets.grid import MAX_FILE_BYTES
from dicecup.sheets.grid import MAX_GAMES as MAX_ROWS

PEOPLE = [f"Guest {number}" for number in range(MAX_PEOPLE - 10)]
_SHORT_NAMES = ["Q" + "".join(letters) for letters in product(ascii_lowercase, repeat=2)]
_GAMES_A_NIGHT = 60
SINCE = date(2012, 1, 1)
ROOM_LEFT = 5  # for each sheet in a full club
_BYTES_A_RESULT = 400


class Files(NamedTuple):
    longest_sheet: bytes
    widest_sheet: bytes
    kitty: bytes
    short_export: bytes
    export: bytes
    corrected_export: bytes
    export_of_records: bytes


def largest_files(share: float) -> Files:
    """`share` is of each limit."""
    size, rows = round(share * MAX_FILE_BYTES), round(share * MAX_ROWS)
    longest = (_line(game, PEOPLE) for game in games(rows - ROOM_LEFT, SINCE))
    widest = (_line(game, _SHORT_NAMES) for game in games(rows, SINCE, len(_SHORT_NAMES), MAX_PLAYERS, MAX_PLAYERS))
    fines = (f"{game.night},{PEOPLE[game.loser]},Fine,0.50,EUR,Late" for game in games(rows - 1, SINCE))
    return Files(
        _csv("date,loser,players", longest, size),
        _csv("date,loser,players", widest, size),
        _csv("Date,Name,Kind,Amount,Currency,Reason", fines, size),
        _export("short", ROOM_LEFT),
        _export("plain", size // _BYTES_A_RESULT),
        _export("plain", size // _BYTES_A_RESULT, corrected=True),
        _export("recorded", size // 1_000_000, record="#" * 990_000),
    )


def games(
    rows: int, first: date, people: int = len(PEOPLE), fewest: int = 3, most: int = 6
) -> Iterator[events.ImportedGame]:
    chance = random.Random(first.year)
    for row in range(rows):
        players = tuple(chance.sample(range(people), chance.randint(fewest, most)))
        yield events.ImportedGame(first + timedelta(row // _GAMES_A_NIGHT), players, players[0], None)


def _line(game: events.ImportedGame, names: list[str]) -> str:
    return f"{game.night},{names[game.loser]},{'/'.join([names[player] for player in game.players])}"


def _csv(headings: str, lines: Iterable[str], size: int) -> bytes:
    """With as many of the lines as fit."""
    data = "\n".join([headings, *lines, ""]).encode()
    return data[: data.rindex(b"\n", 0, size)]


def _export(origin: str, results: int, corrected: bool = False, record: str = "") -> bytes:
    def result(number: int) -> ArchivedResult:
        night = SINCE + timedelta(number // _GAMES_A_NIGHT)
        trace = [CorrectionView(1, "corrected", OutcomeView(night=night, players=["A", "B"], loser="A"), "")]
        return ArchivedResult(
            night=night,
            players=["A", "B"],
            loser="B" if corrected else "A",
            id=number,
            game=None,
            source="table" if record else "entered",
            at=1 if record else None,
            feats={},
            struck=False,
            trace=trace if corrected else [],
            uid=f"{origin}.{number}",
            anonymous=False,
            thrown=False,
        )

    numbers = range(1, results + 1)
    records = dict.fromkeys(numbers, record) if record else {}
    return json.encode(Archive(FORMAT, events.Settings("Benchmark"), [], {}, list(map(result, numbers)), records, {}))
