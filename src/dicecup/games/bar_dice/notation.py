"""Bar Dice's hands as players type them, and its keypad: the count, then the hand."""

from dicecup.games.bar_dice.turn import FIVE_ACES
from dicecup.games.notation import Key, Notation
from dicecup.games.rules import Rules


class BarDiceNotation(Notation):
    def __init__(self, rules: Rules) -> None:
        self._five_aces = FIVE_ACES if rules.value("five-aces") == "top" else "56"

    def read(self, typed: str) -> str:
        """`five aces` and `5 ones` come here as a count and a face."""
        return self._five_aces if typed == "51" else typed

    def keys(self, hand: str) -> tuple[Key, ...]:
        return (Key(hand[0], "keypad.of-a-kind"), Key(hand)) if hand.isdigit() else super().keys(hand)
