"""What a tournament asks of one of its tables. These are stored: add fields with defaults, and rename none.

A table's games fill the numbered slots of its score card. A slot holds one game, whether the table or the organiser
wrote it, so no game can count twice. A `place` counts the table's players from 0, as they were drawn.
"""

from collections.abc import Mapping
from itertools import count
from typing import Literal

from msgspec import Struct

Stage = Literal["qualifying", "play-off", "knock-out"]
Losers = Mapping[int, int]
"""From each slot that is filled to the place that lost it."""


class Goal(Struct, frozen=True, omit_defaults=True):
    """A table plays so many `games`, or else until only `stay` players have any of their `lives` left."""

    games: int = 0
    lives: tuple[int, ...] = ()  # by place
    stay: int = 0

    def lives_left(self, losers: Losers) -> list[int]:
        lost = list(losers.values())
        return [lives - lost.count(place) for place, lives in enumerate(self.lives)]

    def out(self, losers: Losers) -> set[int]:
        return {place for place, lives in enumerate(self.lives_left(losers)) if lives <= 0}

    def is_reached(self, losers: Losers) -> bool:
        if self.games:
            return len(losers) >= self.games
        return len(self.lives) - len(self.out(losers)) <= self.stay

    def allows(self, losers: Losers) -> bool:
        if self.games:
            return max(losers, default=0) <= self.games
        return min(self.lives_left(losers)) >= 0 and len(self.lives) - len(self.out(losers)) >= self.stay

    def next_slot(self, losers: Losers) -> int:
        """With lives a gap stays a gap, as the slots say in which order people went out."""
        if self.games:
            return next(slot for slot in count(1) if slot not in losers)
        return max(losers, default=0) + 1


class Line(Struct, frozen=True, omit_defaults=True):
    """A game on the score card. `number` is the table's own for it; one that the organiser wrote has none."""

    slot: int
    loser: int
    number: int | None = None
    struck: bool = False


class Fixture(Struct, frozen=True, omit_defaults=True):
    log: str  # the tournament's, which gets the results
    name: str
    stage: Stage
    round: int
    table: int
    goal: Goal
    lines: tuple[Line, ...] = ()
    slot: int = 0  # of the table's latest game
    closed: bool = False  # the round is over
    absent: tuple[int, ...] = ()  # the places of those who have dropped out

    @property
    def losers(self) -> Losers:
        return {line.slot: line.loser for line in self.lines if not line.struck}

    @property
    def tournament(self) -> str:
        """Its id."""
        return self.log.partition("/")[2]

    @property
    def done(self) -> bool:
        return self.closed or self.goal.is_reached(self.losers)


def seat_at(place: int) -> int:
    return place + 1


def place_of(seat: int) -> int:
    return seat - 1
