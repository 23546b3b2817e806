"""Solved tables: those that ship with the package, and those solved here and kept in the cache."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from dicecup.games.catalogue import referee_for, resolve_rules
from dicecup.games.rules import CLASSIC, Rules
from dicecup.games.schock.score import Tokens
from dicecup.solver import cache as disk
from dicecup.solver.model import Progress
from dicecup.solver.schock.solve import States, Table

_VERSION = 1  # to be raised when the solver's values or this format change
_DIGITS = 13
# Left out of the cache's keys, so that tables solved before these house rules existed are still found.
_UNSAID = {("limit", "opener"), ("loading", "off"), ("high-221", "off")}


class Shipped(NamedTuple):
    preset: str
    players: int

    @property
    def rules(self) -> Rules:
        """Two players want the same in every half, so their table is of one half."""
        rules = resolve_rules("schock", self.preset)
        return one_half(rules) if self.players == 2 else rules

    @property
    def file_name(self) -> str:
        return f"{self.preset}-{self.players}.json"


SHIPPED = (
    Shipped("classic", 2),
    Shipped("stammtisch", 2),
    Shipped("jule", 2),
    Shipped("classic", 3),
    Shipped("classic", 4),
    Shipped("stammtisch", 3),
)


def one_half(rules: Rules) -> Rules:
    return resolve_rules(rules.game, CLASSIC, dict(rules.house) | {"halves": 1})


def shipped_tables(rules: Rules) -> dict[int, Table]:
    """The tables that ship for these rules, by number of players."""
    return {each.players: read_shipped(each) for each in SHIPPED if each.rules.house == rules.house}


def shipped_halves(rules: Rules) -> dict[int, Table]:
    """The same for one half under these rules."""
    half = one_half(rules).house
    return {each.players: _read_half(each) for each in SHIPPED if one_half(each.rules).house == half}


@cache
def _read_half(shipped: Shipped) -> Table:
    """In a second half everybody wants only not to lose it, as in a game of one half."""
    table = read_shipped(shipped)
    if shipped.rules.value("halves") == "1":
        return table
    duel = read_shipped(shipped._replace(players=2))
    opener_loses_final = duel[referee_for(shipped.rules).score.start(2)][0]
    halves = {}
    for score, chances in table.items():
        if len(score.halves_lost) == 1:
            # The others lose the game only by losing this half, and then the final, which they open.
            half = chances / opener_loses_final
            half[score.halves_lost] = 0
            half[score.halves_lost] = 1 - half.sum()
            halves[score._replace(halves_lost=())] = half
    return halves


@cache
def read_shipped(shipped: Shipped) -> Table:
    return decode(files(__package__).joinpath("solved", shipped.file_name).read_bytes())


def find_duel(rules: Rules) -> Table | None:
    """The table of one half for two players, if it ships or has been solved before."""
    if table := shipped_halves(rules).get(2):
        return table
    stored = disk.load(_key(rules))
    return decode(stored) if stored else None


def solve_duel(rules: Rules, progress: Progress) -> Table:
    stored = encode(States(referee_for(one_half(rules)), 2).solve(progress))
    disk.save(_key(rules), stored)
    # Read back, so that the first answer has the same digits as every later one.
    return decode(stored)


def encode(table: Table) -> bytes:
    """JSON with one state a line: the tokens held, the stack, who lost which half, the chances, any mark."""
    rows = (
        [*score[:3], table[score].round(_DIGITS).tolist(), *(["stalled"] if score.stalled else [])]
        for score in sorted(table)
    )
    return ("[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]\n").encode()


def decode(stored: bytes) -> Table:
    rows = json.loads(stored)
    return {
        Tokens(tuple(held), stack, tuple(lost), bool(mark)): np.array(row) for held, stack, lost, row, *mark in rows
    }


def _key(rules: Rules) -> str:
    return f"schock {_VERSION} {tuple(each for each in one_half(rules).house if each not in _UNSAID)}"
