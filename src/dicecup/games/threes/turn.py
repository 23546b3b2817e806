"""T1 and T2: a 3 counts as nothing, and each throw leaves at least one more die out."""

from dicecup.games.dice import Dice
from dicecup.games.rules import Rules
from dicecup.games.turn import Hand, Turn, TurnRules

THREE = 3
MOON, FIVE_THREES = "moon", "total-0"


def total(dice: Dice) -> int:
    return sum(face for face in dice if face != THREE)


class ThreesTurn(TurnRules):
    dice = 5
    max_throws = 5
    prized = THREE

    def __init__(self, rules: Rules) -> None:
        self.moon = rules.value("moon") == "on"
        totals = [f"total-{points}" for points in range(30, -1, -1)]
        super().__init__([*totals[1:], MOON] if self.moon else totals)

    def hand(self, turn: Turn) -> Hand:
        return MOON if self.moon and set(turn.dice) == {6} else f"total-{total(turn.dice)}"

    def demands(self, turn: Turn, kept: Dice) -> str | None:
        return None if len(kept) > len(turn.kept) else "keep-one-more"

    def longest(self, turn: Turn) -> int:
        return turn.throws + self.dice - len(turn.kept) - 1 if turn.throws else self.max_throws

    def feat(self, hand: Hand) -> str | None:
        return {MOON: "moon", FIVE_THREES: "five-threes"}.get(hand or "")
