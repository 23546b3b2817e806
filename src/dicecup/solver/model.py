"""What each game's solver offers. Roll-offs, finished games and the choice between equal moves are the front's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from dicecup.games.game import Game

Method = Literal["exact", "equilibrium", "estimate"]

WhyCode = Literal[
    "loses-round",
    "ends-half",
    "gets-safe",
    "takes-fewer",
    "others-take",
    "hands-on",
    "wins-round",
    "voids-round",
    "overall",
    "equal",
]

Progress = Callable[[float], None]
"""Told now and then how much of a solve is done, from 0 to 1."""

Chances = Sequence[float]
"""Every seat's chance of losing the game, in the order of `game.players`. They add up to 1."""

EQUAL = 1e-12
"""Moves this close are equal for the mover: stand, or else keep more dice, then the lower ones, then uncovered."""


class Event(NamedTuple):
    """One way in which the round under way can end."""

    chance: float
    lose: float  # the chance that it comes about and the mover loses the game


class Prospect(NamedTuple):
    """What a move leads to in the round under way, for the mover."""

    lose: float
    events: Mapping[WhyCode, Event]  # they exclude each other
    takes: float = 0.0  # tokens; this and the next are averaged over all rounds
    sheds: tuple[WhyCode, float] | None = None  # a code, and the tokens that go to others in rounds without an event


class Model(Protocol):
    """The solver of one table, made as `Model(rules, number_of_players)`. Making one solves nothing."""

    def method(self, game: Game) -> Method:
        """What `chances` gives for this position once the table is solved."""

    def shrunk_to(self, game: Game) -> int:
        """The size of the table whose model answers for this position: a smaller one if that needs less solving."""

    def is_solved(self) -> bool:
        """Whether `chances` can answer without a long solve. A table that is only ever estimated is solved."""

    def solve(self, progress: Progress) -> None:
        """Solves the table, however long that takes."""

    def chances(self, game: Game) -> Mapping[str, Chances]:
        """For each of `game.legal`, the chances if it is made and all play best from there. The table is solved."""

    def estimate(self, game: Game) -> Mapping[str, Chances]:
        """The same, quickly and roughly, for a table that is not solved yet."""

    def prospect(self, game: Game, move: str, solved: bool) -> Prospect:
        """For one of several legal moves: by the play behind `chances` if `solved`, or else behind `estimate`."""
