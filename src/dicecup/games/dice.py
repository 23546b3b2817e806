"""Dice as ascending tuples of faces, and a cup to throw them from."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations, islice, product
from numbers import Integral

from dicecup.errors import DicecupError, IllegalMove
from dicecup.games.checks import require

Dice = tuple[int, ...]
# Asked for a number of dice, it gives their faces.
DiceSource = Callable[[int], Sequence[int]]
DiceGiven = Sequence[int] | DiceSource

FACES = (1, 2, 3, 4, 5, 6)
# One random number has enough bits for this many dice.
MOST_DICE = 16
# Up to this many, every throw is listed once and then looked up.
_LISTED_DICE = 5


class Cup:
    """Throws dice at random; the same seed gives the same dice."""

    def __init__(self, seed: int | str | None = None) -> None:
        if seed is not None:
            require(seed, (int, float, str, bytes, bytearray), "seed")
        self._random = random.Random(seed).random

    def throw(self, count: int) -> Dice:
        if type(count) is int and 0 <= count <= _LISTED_DICE:
            throws = _ordered_throws(count)
            return throws[int(self._random() * len(throws))]
        require(count, Integral, "count")
        if not 0 <= count <= MOST_DICE:
            raise DicecupError("cup-count", count=int(count), most=MOST_DICE)
        number = int(self._random() * 6 ** int(count))
        return tuple(sorted(FACES[number // 6**place % 6] for place in range(count)))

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
    given = (dice(count) if count else ()) if callable(dice) else dice
    faces = given if isinstance(given, (tuple, list)) else _listed(given)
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


def _listed(faces: Iterable[int]) -> Dice:
    require(faces, Iterable, "dice", IllegalMove)
    # An iterator can be read only once, and may have no end.
    return tuple(islice(faces, MOST_DICE))
