"""The largest tables and clubs that the limits allow, written straight into a store for the server to load."""

from datetime import date
from itertools import count
from time import time
from typing import Any

from msgspec import json

from benchmarks.stalls.files import PEOPLE, ROOM_LEFT, SINCE, games
from dicecup.club import events
from dicecup.club.changes import MAX_RESULTS
from dicecup.club.links import keyed
from dicecup.club.parts import in_parts
from dicecup.games.game import MAX_PLAYERS
from dicecup.service.clubs.all_clubs import RESULTS_IN_MEMORY
from dicecup.service.keys import hashed
from dicecup.sheets.grid import MAX_GAMES as MAX_ROWS
from dicecup.store import Entry, Store
from dicecup.table import fold, seating
from dicecup.table.allowance import MAX_ASIDES_A_SEAT, MAX_MOVES
from dicecup.table.commands import Command, Sender
from dicecup.table.decide import Events, decide, enact_all
from dicecup.table.events import Amended, Logged
from dicecup.table.play import MAX_GAMES
from dicecup.table.settings import SettingsChange, first_settings

KEY = "0123456789abcdef" * 4  # of every table's host and every club's keeper
MANY_GAMES, LONG_GAME, LONG_ENDED, FLOODED = "AAAAAA", "CCCCCC", "DDDDDD", "FFFFFF"
EMPTY_CLUBS = [digit * 16 for digit in "abcd"]
OLD_CLUB = "e" * 16  # Release 1.0.0 stored each import as one entry.
FULL_CLUBS = [f"{number:016x}" for number in range(RESULTS_IN_MEMORY // MAX_RESULTS)]
_LOSING, _WINNING = [2, 2, 1], [6, 5, 3]  # in Schock


class _Table:
    def __init__(self, code: str, seats: int, **settings: Any) -> None:
        seeds = (f"{number:064x}" for number in count())
        self._host = Sender(hashed(KEY), time(), seeds.__next__)
        opening = seating.open_table(code, first_settings(SettingsChange("schock", **settings)), self._host, (), None)
        self._log = [Logged(opening, self._host.now, self._host.key)]
        self.state = fold.opened(self._log[0], 1)
        for seat in range(seats):
            self.join(f"A name as long as any {seat:02}")

    def join(self, name: str, key: str = KEY) -> None:
        sender = self._host._replace(key=hashed(key))
        self._enact(Amended((seating.join(self.state, name, sender),)), sender)

    def do(self, move: str, key: str = KEY, **fields: Any) -> None:
        sender = self._host._replace(key=hashed(key))
        self._enact(decide(self.state, Command("id", move, self.state.version, **fields), sender), sender)

    def entries(self) -> list[Entry]:
        name = f"table/{self.state.table.code}"
        return [Entry(name, version, each.kind, json.encode(each)) for version, each in enumerate(self._log, 1)]

    def _enact(self, events: Events, sender: Sender) -> None:
        changes = enact_all(self.state, events, sender)
        self._log += [change.logged for change in changes]
        self.state = changes[-1].state


def _many_games(played: int) -> _Table:
    table = _Table(MANY_GAMES, MAX_PLAYERS, house={"tokens": 1})
    for _ in range(played):
        table.do("start", seat=1)
        while match := table.state.running:
            table.do("stand" if "stand" in match.game.legal else match.game.legal[0])
    return table


def _long_game(code: str, moves: int, ended: bool, seats: int = 2) -> _Table:
    """Two players lose in turn, and so pass the tokens to and fro. In the end, one of them loses every round."""
    table = _Table(code, seats, dice="real")
    table.do("start", seat=1)
    while (match := table.state.running) and (ended or match.moves < moves - 60):
        game = match.game
        loser = len(game.past.rounds) % 2 if match.moves < moves - 60 else 0
        if game.throws:
            table.do("stand")
        else:
            table.do("roll", dice=_LOSING if game.round.seat == loser else _WINNING)
    return table


def _flooded(moves: int, asides: int) -> _Table:
    """A long game, in which the host and three who joined later have each sent all else that they may."""
    table, keys = _long_game(FLOODED, moves, ended=False), [digit * 64 for digit in "abc"]
    for key in keys:
        table.join(f"Late {key[0]}", key)
    for number in range(asides - 10):
        table.do("rename", seat=1, name=f"Host {number}")
        for seat, key in enumerate(keys, 3):
            table.do("rename", key, seat=seat, name=f"{key[0]} {number}")
    return table


async def write_logs(store: Store, share: float) -> None:
    """`share` is of each limit."""
    moves = round(share * MAX_MOVES)
    for table in (
        _many_games(round(share * MAX_GAMES)),
        _long_game(LONG_GAME, moves, ended=False),
        _long_game(LONG_ENDED, moves, ended=True),
        _flooded(moves, round(share * MAX_ASIDES_A_SEAT)),
    ):
        await store.append(table.entries())
    founding: list[events.Event] = [
        events.Founded(time(), events.Settings("Benchmark")),
        keyed(KEY),
        events.Listed("Loner", True),
    ]
    rows = round(share * MAX_ROWS) - ROOM_LEFT
    sheets = [events.Imported("", PEOPLE, [], list(games(rows, first))) for first in (date(2000, 1, 1), SINCE)]
    full = list(in_parts([*founding, *sheets]))
    clubs = dict.fromkeys(EMPTY_CLUBS, founding) | dict.fromkeys(FULL_CLUBS, full) | {OLD_CLUB: [*founding, *sheets]}
    for club, log in clubs.items():
        await store.append([Entry(f"club/{club}", at, *events.encode(event)) for at, event in enumerate(log, 1)])
