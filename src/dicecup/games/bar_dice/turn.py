"""B1 and B3: what five dice count as, and which may be kept."""

from functools import cache

from dicecup.games.dice import Dice
from dicecup.games.rules import Rules
from dicecup.games.turn import Hand, Turn, TurnRules

ACE = 1
POINTS = (2, 3, 4, 5, 6)
FIVE_ACES = "five-aces"


class BarDiceTurn(TurnRules):
    dice = 5
    max_throws = 3
    prized = ACE

    def __init__(self, rules: Rules) -> None:
        self.ace_needed = rules.value("ace") == "needed"
        self.point_lock = rules.value("point-lock") == "on"
        self.five_aces_top = rules.value("five-aces") == "top"
        sets = [f"{count}{face}" for count in range(1, self.dice + 1) for face in POINTS]
        super().__init__([*sets, FIVE_ACES] if self.five_aces_top else sets)

    def hand(self, turn: Turn) -> Hand:
        aces = turn.dice.count(ACE)
        if self.ace_needed and not aces:
            return None
        if self.five_aces_top and aces == self.dice:
            return FIVE_ACES
        locked = _points_among(turn.kept) if self.point_lock else ()
        return _largest_set(turn.dice, locked or POINTS)

    def forbids(self, kept: Dice) -> str | None:
        if self.ace_needed and ACE not in kept:
            return "keep-needs-ace"
        if self.point_lock and len(_points_among(kept)) > 1:
            return "keep-one-point"
        return None

    def feat(self, hand: Hand) -> str | None:
        return "five-of-a-kind" if self.rank[hand] >= self.rank["52"] else None


def _points_among(dice: Dice) -> Dice:
    return tuple(face for face in POINTS if face in dice)


@cache
def _largest_set(dice: Dice, points: Dice) -> str:
    """Ones are wild; of two sets of a size, the higher face counts."""
    count, face = max((dice.count(ACE) + dice.count(face), face) for face in points)
    return f"{count}{face}"
