"""The first layer of play: a turn gives a hand and a count of throws."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, reduce
from operator import and_
from typing import ClassVar, NamedTuple

from dicecup.games.dice import Dice, subsets, throws_of, together, without

# A hand as the rules write it, such as "43" or "schock-5"; None is no hand.
Hand = str | None


class Turn(NamedTuple):
    """A turn so far. Under a covered cup only the kept dice are on the table, and a called turn has none."""

    dice: Dice = ()
    kept: Dice = ()  # what stayed out of the cup for the last throw
    throws: int = 0
    covered: bool = False


NEW_TURN = Turn()


class TurnRules(ABC):
    dice: ClassVar[int]
    max_throws: ClassVar[int]
    take_back = False
    prized: ClassVar[int | None] = None  # the face that a player sets aside without thinking

    def __init__(self, hands: Sequence[str], prices: Mapping[str, int] | None = None) -> None:
        """`hands` lists every hand, worst first; `prices` has what each costs, in a game with tokens."""
        self.hands = tuple(hands)
        self.prices = prices or {}
        self.rank: dict[Hand, int] = {None: 0} | {hand: rank for rank, hand in enumerate(hands, 1)}

    @abstractmethod
    def hand(self, turn: Turn) -> Hand:
        """What the dice count as if the turn ends here."""

    def forbids(self, kept: Dice) -> str | None:
        """The error code of the game's own clause against keeping these dice, if one applies."""
        return None

    def demands(self, turn: Turn, kept: Dice) -> str | None:
        """The error code of the game's own clause that wants more kept than these dice, which may be none."""
        return None

    def too_late(self, turn: Turn, kept: Dice, limit: int) -> str | None:
        """The error code of the game's own clause that allows keeping these dice only earlier in a turn."""
        return None

    def feat(self, hand: Hand) -> str | None:
        """The name under which a hand worth remembering is counted."""
        return None

    def longest(self, turn: Turn) -> int:
        """The most throws that this turn can come to, whatever the round allows. It ends by itself with that one."""
        return self.max_throws

    def on_offer(self, turn: Turn) -> Collection[Dice]:
        """The choices of dice that the table holds."""
        return subsets(turn.dice)

    def dice_used(self, turn: Turn, kept: Dice) -> Dice:
        """The dice on the table that go into keeping these."""
        return kept

    def called(self, text: str, possible: Collection[Hand]) -> str:
        """The hand that a call means."""
        return text

    def why_not_keep(self, turn: Turn, kept: Dice, limit: int | None = None) -> str | None:
        """The error code for keeping these dice and throwing the rest, or None if that is allowed.

        Without a `limit`, the turn has as many throws as the game allows.
        """
        if len(kept) >= self.dice:
            return "keep-all"
        if kept not in self.on_offer(turn):
            return "keep-not-on-table"
        if not self.take_back and turn.kept not in subsets(kept):
            return "kept-stay-kept"
        if kept and (refusal := self.forbids(kept) or self.too_late(turn, kept, limit or self.max_throws)):
            return refusal
        return self.demands(turn, kept) if turn.throws else None

    def keeps(self, turn: Turn, limit: int | None = None) -> tuple[Dice, ...]:
        """Every choice of dice that may stay out for the next throw: fewer dice first, then lower ones."""
        allowed = (kept for kept in self.on_offer(turn) if self.why_not_keep(turn, kept, limit) is None)
        return tuple(sorted(allowed, key=lambda kept: (len(kept), kept)))

    def kept_anyway(self, turn: Turn) -> Dice:
        """What stays out if the player throws on and says no more: the dice kept before, and any that must be."""
        if self.why_not_keep(turn, turn.kept) is None or not (keeps := self.keeps(turn)):
            return turn.kept
        return tuple(sorted(reduce(and_, map(Counter, keeps)).elements()))

    def set_aside(self, turn: Turn) -> Dice:
        """What lies aside before the player chooses: all that stays out anyway, and the prized dice if they may."""
        least = self.kept_anyway(turn)
        prized = together(least, tuple(face for face in without(turn.dice, least) if face == self.prized))
        return least if self.why_not_keep(turn, prized) else prized

    def after_keeping(self, kept: Dice, throws: int) -> dict[Turn, int]:
        """Each way in which throw number `throws` can fall beside these kept dice, with its weight."""
        falls = throws_of(self.dice - len(kept))
        return {Turn(together(kept, thrown), kept, throws): weight for thrown, weight in falls.items()}

    def possible_hands(self, throws: int) -> Mapping[Hand, Dice]:
        """What some legal turn of exactly this many throws ends with, and dice that make it."""
        return _possible_hands(self)[throws - 1]


@lru_cache(maxsize=256)
def _possible_hands(rules: TurnRules) -> list[dict[Hand, Dice]]:
    hands = []
    turns: Collection[Turn] = [NEW_TURN]
    for throws in range(1, rules.max_throws + 1):
        keeps: set[Dice] = set()
        for turn in turns:
            keeps |= {kept for kept in rules.on_offer(turn) if kept not in keeps and not rules.why_not_keep(turn, kept)}
        turns = [turn for kept in keeps for turn in rules.after_keeping(kept, throws)]
        hands.append({rules.hand(turn): turn.dice for turn in sorted(turns)})
    return hands
