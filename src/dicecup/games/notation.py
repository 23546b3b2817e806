"""How a game's hands are typed and keyed in.

A hand is written as digits (`43`), as a name (`schock-aus`), or as a kind and its figure (`cargo-10`).
"""

from typing import NamedTuple

from dicecup.games.dice import Dice


class HandParts(NamedTuple):
    kind: str  # its words are `hand.<kind>`; empty if the figure is all
    figure: str


def hand_parts(hand: str) -> HandParts:
    kind, _, figure = hand.rpartition("-")
    return HandParts(kind, figure) if figure.isdigit() else HandParts(hand, "")


class Key(NamedTuple):
    """A key of the keypad for real dice. It shows a figure, the text of `words`, or both."""

    figure: str = ""
    words: str = ""


class Notation:
    """What most games need. A game whose players do otherwise has its own."""

    def read(self, typed: str) -> str:
        """A hand as it is written, from what was typed: that is in lower case, with hyphens between its parts."""
        return typed

    def keys(self, hand: str) -> tuple[Key, ...]:
        """The taps that call a hand. No hand's keys may be the start of another's."""
        kind, figure = hand_parts(hand)
        return tuple(key for key in (Key(words=kind and f"hand.{kind}"), Key(figure)) if any(key))

    def dice(self, hand: str) -> Dice:
        """In a game whose dice are read out one by one, those of this hand. The keypad takes them in any order."""
        return ()
