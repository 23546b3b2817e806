"""What each game's solver offers. Roll-offs, finished games and the choice between equal moves are the front's."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Protocol

from dicecup.games.game import Game

Method = Literal["exact", "equilibrium", "estimate"]

Progress = Callable[[float], None]
"""Told now and then how much of a solve is done, from 0 to 1."""

Chances = Sequence[float]
"""Every seat's chance of losing the game, in the order of `game.players`. They add up to 1."""

EQUAL = 1e-12
"""Moves this close are equal for the mover: stand, or else keep more dice, then the lower ones, then uncovered."""


class Model(Protocol):
    """The solver of one table, made as `Model(rules, number_of_players)`. Making one solves nothing."""

    @property
    def method(self) -> Method:
        """What `chances` gives once the table is solved."""

    def is_solved(self) -> bool:
        """Whether `chances` can answer without a long solve. A table that is only ever estimated is solved."""

    def solve(self, progress: Progress) -> None:
        """Solves the table, however long that takes."""

    def chances(self, game: Game) -> Mapping[str, Chances]:
        """For each of `game.legal`, the chances if it is made and all play best from there. The table is solved."""

    def estimate(self, game: Game) -> Mapping[str, Chances]:
        """The same, quickly and roughly, for a table that is not solved yet."""
