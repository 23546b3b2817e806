"""Schock's hands as players type them, and its keypad, which takes the dice as they are read out."""

from dicecup.games.dice import Dice
from dicecup.games.notation import Key, Notation, hand_parts
from dicecup.games.schock.turn import dice_of

_SYNONYMS = {"schockaus": "schock-aus", "shock": "schock", "general": "bock", "strasse": "street"}


class SchockNotation(Notation):
    def read(self, typed: str) -> str:
        """`strasse-432` is `street-234`."""
        written = "-".join(_SYNONYMS.get(word, word) for word in typed.split("-"))
        kind, figure = hand_parts(written)
        return f"{kind}-{''.join(sorted(figure))}" if kind and figure else written

    def keys(self, hand: str) -> tuple[Key, ...]:
        return tuple(map(Key, hand)) if hand.isdigit() else super().keys(hand)

    def dice(self, hand: str) -> Dice:
        return dice_of(hand)
