"""The largest files that a club may be sent."""

import random
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from msgspec import json

import dicecup

MOST_ROWS = 50_000  # of results, and of bookings
_PLAYERS = ["Anna", "Ben", "Jürgen", "Kim", "Maximilian"]
_RECORD_LENGTH = range(2_000, 2_200)
_GAMES_A_NIGHT = 20


def widest_sheet(rows: int) -> bytes:
    """Every game has 32 players."""
    chance, people = random.Random(0), [f"Guest {number}" for number in range(200)]
    tables = (chance.sample(people, 32) for _ in range(rows))
    lines = (f"{_night(row)};{players[0]};{', '.join(players)}" for row, players in enumerate(tables))
    return "\n".join(["date;loser;players", *lines]).encode()


def full_export(rows: int) -> bytes:
    """As release 1.1.0 wrote it, which every later one reads. Each game has a record and a review."""
    game, numbers = _game(), range(1, rows + 1)
    played: dict[str, Any] = {"players": _PLAYERS, "loser": game.loser, "game": "schock", "source": "table"}
    played |= {"thrown": True, "feats": {}, "trace": []}
    fine = {"name": "Anna", "kind": "fine", "cents": 50, "reason": "Late", "changed": None}
    review = {name: {"luck": 1 / 3, "skill": -1 / 3} for name in _PLAYERS}
    return json.encode(
        {
            "format": 2,
            "settings": {"name": "Benchmark"},
            "people": [],
            "former_names": {},
            "results": [played | _fact("game", number) | {"id": number} for number in numbers],
            "records": dict.fromkeys(numbers, dicecup.write_record(game)),
            "reviews": dict.fromkeys(numbers, review),
            "currency": "EUR",
            "bookings": [fine | _fact("fine", number) for number in numbers],
        }
    )


def _night(row: int) -> date:
    return date(2012, 1, 1) + timedelta(row // _GAMES_A_NIGHT)


def _fact(kind: str, number: int) -> dict[str, Any]:
    at = datetime.combine(_night(number), time(20, number % _GAMES_A_NIGHT), UTC).timestamp()
    return {"night": _night(number), "at": at, "uid": f"{kind}.{number}", "anonymous": False, "struck": False}


def _game() -> dicecup.Game:
    chance = random.Random(0)
    while True:
        game = dicecup.new_game("schock", _PLAYERS)
        while not game.over:
            game = game.play(chance.choice(game.legal), lambda count: chance.choices(range(1, 7), k=count))
        if len(dicecup.write_record(game)) in _RECORD_LENGTH:
            return game
