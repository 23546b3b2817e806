"""P1 and P2: a ship, a captain and a crew are set aside in that order, and the other two dice are the cargo."""

from itertools import takewhile

from dicecup.games.dice import Dice, subsets, without
from dicecup.games.rules import Rules
from dicecup.games.turn import Hand, Turn, TurnRules

SHIP, CAPTAIN, CREW = ABOARD = (6, 5, 4)
FULL_CARGO = "cargo-12"


class ShipTurn(TurnRules):
    dice = 5
    max_throws = 3

    def __init__(self, rules: Rules) -> None:
        self.cargo_kept = 1 if rules.value("cargo") == "either" else 0
        super().__init__([f"cargo-{cargo}" for cargo in range(2, 13)])

    def hand(self, turn: Turn) -> Hand:
        return f"cargo-{sum(without(turn.dice, ABOARD))}" if _is_manned(turn.dice) else None

    def forbids(self, kept: Dice) -> str | None:
        others = len(kept) - len(_aboard(kept))
        if _is_manned(kept):
            return "keep-no-more-cargo" if others > self.cargo_kept else None
        return "keep-ship-first" if others else None

    def demands(self, turn: Turn, kept: Dice) -> str | None:
        return None if _aboard(turn.dice) in subsets(kept) else "keep-all-aboard"

    def feat(self, hand: Hand) -> str | None:
        return "full-cargo" if hand == FULL_CARGO else None


def _aboard(dice: Dice) -> Dice:
    """The ship; with it the captain; and with both the crew."""
    return tuple(sorted(takewhile(dice.__contains__, ABOARD)))


def _is_manned(dice: Dice) -> bool:
    return len(_aboard(dice)) == len(ABOARD)
