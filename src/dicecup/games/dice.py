"""Dice as ascending tuples of faces, and a cup to throw them from."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, product

from dicecup.games.errors import IllegalMove

Dice = tuple[int, ...]
# Asked for a number of dice, it gives their faces.
DiceSource = Callable[[int], Sequence[int]]
DiceGiven = Sequence[int] | DiceSource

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
    # Equal throws are one object, which is quicker to look up.
    seen: dict[Dice, Dice] = {}
    return [seen.setdefault(dice := tuple(sorted(faces)), dice) for faces in product(FACES, repeat=count)]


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


def just_thrown(dice: DiceGiven, kept: Dice, count: int) -> Dice:
    """The dice just thrown, checked, from either way of listing a throw."""
    if type(dice) is Cup:  # its dice are known to be good
        return dice.throw(count) if count else ()
    faces = (dice(count) if count else ()) if callable(dice) else dice
    for face in faces:
        if type(face) is not int or face not in FACES:
            raise IllegalMove("bad-face", face=str(face))
    ordered = tuple(sorted(faces))
    if len(ordered) == count:
        return ordered
    if not count:
        raise IllegalMove("no-dice-wanted")
    if len(ordered) != len(kept) + count:
        raise IllegalMove("dice-count", count=len(kept) + count, given=len(ordered))
    if kept not in subsets(ordered):
        raise IllegalMove("kept-die-missing", kept=spell(kept), dice=spell(ordered))
    return without(ordered, kept)
