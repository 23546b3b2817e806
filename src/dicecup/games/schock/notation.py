"""Schock's hands as players type them, and its keypad, which takes the dice as they are read out."""

from dicecup.games.dice import Dice
from dicecup.games.notation import Key, Notation, hand_parts
from dicecup.games.schock.turn import HIGH_221, dice_of

_SYNONYMS = (
    {"schockaus": "schock-aus", "shock": "schock", "schok": "schock", "out": "aus", "doof": "2", "julchen": "jule"}
    | dict.fromkeys(("general", "drilling", "pasch"), "bock")
    | dict.fromkeys(("hohe", "hoher", "hoch"), "high")
    | dict.fromkeys(("strasse", "straight"), "street")
    | dict.fromkeys(("hausnummer", "nummer", "number"), "")
)


class SchockNotation(Notation):
    def read(self, typed: str) -> str:
        """`strasse-432` is `street-234`, `general-444` is `bock-4`, and `schock-114` is `schock-4`."""
        written = "-".join(filter(None, (_SYNONYMS.get(word, word) for word in typed.split("-"))))
        kind, figure = hand_parts(written)
        if not (kind and figure):
            return written
        dice = "".join(sorted(figure))
        if (kind, dice) == ("schock", "111"):
            return "schock-aus"
        if (kind, dice) == ("high", "122"):
            return HIGH_221
        if (kind, dice[:-1]) in (("schock", "11"), ("bock", 2 * dice[-1])):
            dice = dice[-1]
        return f"{kind}-{dice}"

    def keys(self, hand: str) -> tuple[Key, ...]:
        """A number is tapped in by its dice, also where 2-2-1 is high."""
        kind, figure = hand_parts(hand)
        return tuple(map(Key, figure)) if not kind or hand == HIGH_221 else super().keys(hand)

    def dice(self, hand: str) -> Dice:
        return dice_of(hand)
