"""A total as players type it, and its keypad."""

from dicecup.games.notation import Key, Notation, hand_parts

_SYNONYMS = {"mond": "moon", "the": "", "der": "", "summe": "total"}
# Most turns end with a total below this, so each of those is one tap.
_COMMON = 10


class ThreesNotation(Notation):
    def read(self, typed: str) -> str:
        written = "-".join(filter(None, (_SYNONYMS.get(word, word) for word in typed.split("-"))))
        return f"total-{written}" if written.isdigit() else written

    def keys(self, hand: str) -> tuple[Key, ...]:
        figure = hand_parts(hand).figure
        if not figure:
            return super().keys(hand)
        return (Key(figure),) if int(figure) < _COMMON else (Key(f"{min(int(figure) // 10, 2)}0+"), Key(figure))
