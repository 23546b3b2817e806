"""Dice as ascending tuples of faces, and a cup to throw them from."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, product

Dice = tuple[int, ...]
# Asked for a number of dice, it gives their faces.
DiceSource = Callable[[int], Sequence[int]]

FACES = (1, 2, 3, 4, 5, 6)


class Cup:
    """Throws dice at random; the same seed gives the same dice."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = random.Random(seed).random

    def throw(self, count: int) -> Dice:
        throws = _ordered_throws(count)
        return throws[int(self._random() * len(throws))]

    __call__ = throw


@cache
def _ordered_throws(count: int) -> list[Dice]:
    return [tuple(sorted(faces)) for faces in product(FACES, repeat=count)]


@cache
def throws_of(count: int) -> dict[Dice, int]:
    """Each different throw of this many dice, and how many of the 6 ** count ways give it."""
    return dict(Counter(_ordered_throws(count)))


@cache
def subsets(dice: Dice) -> frozenset[Dice]:
    """Every choice among the dice, from none to all."""
    return frozenset(chosen for size in range(len(dice) + 1) for chosen in combinations(dice, size))


def together(some: Dice, others: Dice) -> Dice:
    return tuple(sorted(some + others))


def without(dice: Dice, taken: Dice) -> Dice:
    rest = list(dice)
    for face in taken:
        rest.remove(face)
    return tuple(rest)


def spell(dice: Iterable[int]) -> str:
    return "".join(map(str, dice))


def faces_in(text: str) -> Dice | None:
    """The dice that a text such as `115` lists, ascending; None if it holds anything else."""
    return tuple(sorted(map(int, text))) if text and not text.strip("123456") else None
