"""The second layer of play: a round compares hands."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from dicecup.games.dice import Dice
from dicecup.games.turn import Hand, TurnRules


class Cover(StrEnum):
    NONE = "none"
    LAST = "last"  # the throw that reaches the limit must be covered
    ANY = "any"  # any throw may be covered, and then ends the turn
    ANY_AND_LAST = "any-and-last"  # both


class Terms(NamedTuple):
    """What the turns before it set for a turn."""

    limit: int
    stand_from: int = 0  # the least strength that may stand before the limit
    cover: Cover = Cover.NONE


class TurnResult(NamedTuple):
    """A finished turn. While it is covered it has no hand and `dice` are the kept ones; a call has no dice."""

    seat: int
    hand: Hand
    throws: int
    dice: Dice = ()
    covered: bool = False
    called: bool = False


Turns = Sequence[TurnResult]


class Reason(NamedTuple):
    """Why something came out as it did: the words are `reason.<code>`, filled with the facts."""

    code: str
    facts: dict[str, Any]

    @classmethod
    def final_of(cls, seats: Sequence[int], names: Sequence[str]) -> "Reason":
        return cls("final", {"player": names[seats[0]], "other": names[seats[1]]})


class RoundRules(ABC):
    calls_throws: ClassVar[bool]
    """Whether a call must give its throws, because they order hands or set a limit."""

    own_cups: ClassVar[bool] = False
    """Whether each player has a cup, so that all can make their first throw at once."""

    def __init__(self, turn: TurnRules, throws_count: bool) -> None:
        self.max_throws = turn.max_throws
        self._rank = turn.rank
        self._throws_count = throws_count
        counts = range(turn.max_throws + 1)
        self._strengths = {hand: [self.strength(hand, throws) for throws in counts] for hand in turn.rank}

    @abstractmethod
    def terms(self, players: int, turns: Turns, loading: bool = False) -> Terms:
        """The terms of the next turn, in a round of this many players. The score says whether it is `loading`."""

    @abstractmethod
    def verdict(self, turns: Turns) -> tuple[TurnResult | None, TurnResult | None]:
        """The winning and the losing turn among those in sight, where there is one."""

    @abstractmethod
    def to_beat(self, turns: Turns) -> TurnResult | None:
        """The turn that the next player most needs to do better than."""

    @abstractmethod
    def reason(self, turns: Turns, names: Sequence[str], finished: bool) -> Reason | None:
        """Why the round stands, or ended, as it does."""

    def has_covers(self, players: int) -> bool:
        """Whether any throw of a round can stay under the cup."""
        return self.terms(players, ()).cover is not Cover.NONE

    def strength(self, hand: Hand, throws: int) -> int:
        """Orders turns: the higher is the better, and no hand is 0."""
        if hand is None:
            return 0
        return self._rank[hand] * self.max_throws - (throws - 1 if self._throws_count else 0)

    def best_first(self, turns: Turns) -> list[TurnResult]:
        """The hands in sight; of two that are level the earlier comes first."""
        shown = [turn for turn in turns if turn.hand is not None]
        return sorted(shown, key=lambda turn: -self._strengths[turn.hand][turn.throws])

    def compare(self, verb: str, turn: TurnResult, other: TurnResult, names: Sequence[str]) -> Reason:
        """Names what decides between two turns."""
        if turn.hand != other.hand:
            by = "hand"
        else:
            by = "throws" if self._throws_count and turn.throws != other.throws else "order"
        facts = {"player": names[turn.seat], "hand": turn.hand, "other": names[other.seat], "other_hand": other.hand}
        return Reason(f"{verb}.by-{by}", facts)
