"""Bar Dice's keypad: the count, then the hand."""

from dicecup.games.notation import Key, Notation


class BarDiceNotation(Notation):
    def keys(self, hand: str) -> tuple[Key, ...]:
        return (Key(hand[0], "keypad.of-a-kind"), Key(hand)) if hand.isdigit() else super().keys(hand)
