"""The third layer of play: a game moves tokens or seats from round to round, until someone has lost."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from dicecup.games.round import Reason, TurnResult, Turns
from dicecup.games.scoreboard import Scoreboard

Score = TypeVar("Score")


class Settlement(NamedTuple, Generic[Score]):
    """What a round did to the score."""

    after: Score
    onward: Score  # what the next round starts from: `after`, unless the score is set up afresh
    opener: int
    buyer: int | None = None  # the game's loser, once there is one


class Outcome(NamedTuple, Generic[Score]):
    """A round's turns, who won and lost it, and the score before and after."""

    turns: tuple[TurnResult, ...]
    winner: int | None
    loser: int | None
    before: Score
    settlement: Settlement[Score]


class ScoreRules(ABC, Generic[Score]):
    rolls_off = True
    """Whether a roll-off finds the first opener where none is named. Otherwise the first player opens."""

    @abstractmethod
    def start(self, players: int) -> Score: ...

    @abstractmethod
    def playing(self, score: Score) -> tuple[int, ...]:
        """The seats that are not safe, ascending."""

    @abstractmethod
    def settle(
        self, score: Score, turns: Turns, winner: TurnResult | None, loser: TurnResult | None
    ) -> Settlement[Score]: ...

    @abstractmethod
    def reasons(self, outcome: Outcome[Score], names: Sequence[str]) -> list[Reason]:
        """What followed from a round, and why."""

    @abstractmethod
    def scoreboard(self, score: Score) -> Scoreboard:
        """The score for drawing it."""

    @abstractmethod
    def board(self, score: Score) -> dict[str, Any]:
        """The score as programs get it: JSON values under the game's own names. Lists go by seat."""

    def is_loading(self, score: Score) -> bool:
        """Whether the round that begins with this score gives everyone one throw only."""
        return False

    def lose_outright(self, score: Score, seat: int) -> Settlement[Score]:
        """What follows when a seat is said to have lost the part under way. Most games have only one part."""
        return Settlement(score, score, seat, buyer=seat)

    def half_losers(self, score: Score) -> tuple[int, ...]:
        """Who has lost the first half and who the second, in a game of halves. A final is no half."""
        return ()

    def at_stake(self, score: Score, turns: Turns, winner: TurnResult) -> int | None:
        """How many tokens the hands in sight put at stake, in a game that has tokens."""
        return None

    def report(self, outcome: Outcome[Score], names: Sequence[str]) -> dict[str, Any]:
        """What a verdict says of a round beyond its turns and its winner."""
        return {}


@lru_cache(maxsize=4096)
def clockwise(seats: tuple[int, ...], start: int) -> tuple[int, ...]:
    """The seats in the order of play, from `start` or from the first of them after it."""
    ordered = sorted(seats)
    return tuple([seat for seat in ordered if seat >= start] + [seat for seat in ordered if seat < start])
