"""Moves as the commands show them."""

from collections import Counter
from collections.abc import Sequence

from dicecup.games.moves import read_throw
from dicecup.words import say


def move_label(move: str, dice: Sequence[int], language: str) -> str:
    """A move as it is typed, with a word on it where the dice that it keeps must be turned first."""
    throw = read_throw(move)
    turns_dice = throw is not None and not Counter(throw.kept) <= Counter(dice)
    return say("terminal.turning", language, move=move) if turns_dice else move
