"""The derivation of docs/fair-dice.md."""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

import pytest

from dicecup.table.fair import fair_dice, fair_range

SEED = "00" * 31 + "01"
DOC = (Path(__file__).parents[2] / "docs" / "fair-dice.md").read_text("utf-8")


def test_the_verifier_in_the_docs_throws_the_same_dice():
    published = {}
    exec(re.search(r"```python\n(.*?)```", DOC, re.S)[1], published)
    for throw in range(2000):
        randomness = ["ab", "cd01"][: throw % 3]
        assert list(fair_dice(SEED, randomness, throw, 5)) == published["throw"](SEED, randomness, throw, 5)


def test_every_input_changes_the_dice():
    def dice(seed, randomness):
        return [fair_dice(seed, randomness, throw, 5) for throw in range(5)]

    tries = [
        dice(SEED, []),
        dice("11" * 32, []),
        dice(SEED, ["abcd"]),
        dice(SEED, ["ab", "cd"]),
        dice(SEED, ["cd", "ab"]),
    ]
    assert len(set(map(tuple, tries))) == len(tries)


def test_the_faces_are_unbiased():
    """Taking every byte modulo six would favour 1 to 4 by 2 %, which this many dice show at six deviations."""
    counts = Counter(face for throw in range(40_000) for face in fair_dice(SEED, [], throw, 30))
    expected = 40_000 * 30 / 6
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < 20.5  # chi-squared, p = 0.001


@pytest.mark.parametrize("dice", [0, 1, 5, 60, 1000])
def test_the_fair_range_is_the_exact_binomial_one(dice):
    chances = [Fraction(math.comb(dice, count) * 5 ** (dice - count), 6**dice) for count in range(dice + 1)]
    least, from_top = (
        next(count for count, tail in enumerate(accumulate(each)) if tail > Fraction(1, 1200))
        for each in (chances, chances[::-1])
    )
    assert fair_range(dice) == (least, dice - from_top)
