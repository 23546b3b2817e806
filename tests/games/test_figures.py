"""Exact counts and chances that were worked out apart from this code, found here through the referee alone."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dicecup.games.dice import Cup, throws_of
from dicecup.games.turn import NEW_TURN
from tests.support.records import bar_dice, schock


def first_throws(game, dice):
    return Counter(game.play("roll", faces).hand for faces in product(range(1, 7), repeat=dice))


def best_chance(game, throws, wanted):
    """The chance of a wanted hand within so many throws, keeping the best dice for it."""
    rules, known = game.referee.turn, {}

    def after_keeping(kept, made):
        if (kept, made) not in known:
            falls = rules.after_keeping(kept, made + 1)
            known[kept, made] = Fraction(sum(ways * chance(turn) for turn, ways in falls.items()), sum(falls.values()))
        return known[kept, made]

    def chance(turn):
        if turn.throws and wanted(rules.hand(turn)):
            return 1
        return max(after_keeping(kept, turn.throws) for kept in rules.keeps(turn)) if turn.throws < throws else 0

    return chance(NEW_TURN)


def test_bar_dice_hands_in_one_throw():
    by_count = {
        2: [0, 0, 0, 120, 480],
        3: [360, 390, 480, 630, 840],
        4: [200, 220, 240, 260, 280],
        5: [30, 30, 30, 30, 31],
    }
    hands = {f"{count}{face}": ways for count, row in by_count.items() for face, ways in enumerate(row, 2) if ways}
    assert first_throws(bar_dice(), 5) == {None: 3125, **hands}


def test_bar_dice_56_within_two_throws():
    assert best_chance(bar_dice(), 2, lambda hand: hand == "56") == Fraction(2759051, 60466176)


def test_bar_dice_46_or_better_within_three_throws():
    chance = best_chance(bar_dice(), 3, lambda hand: hand is not None and hand >= "46")
    assert round(float(chance), 6) == 0.494420


def test_schock_hands_in_the_first_throw():
    hands = first_throws(schock(), 3).elements()
    kinds = Counter("number" if hand.isdigit() else hand.rstrip("-123456") for hand in hands)
    assert kinds == {"schock-aus": 1, "schock": 15, "bock": 5, "street": 24, "number": 171}


@pytest.mark.parametrize(("sixes", "chance"), [("off", Fraction(753571, 10077696)), ("on", Fraction(54271, 629856))])
def test_schock_aus_within_three_throws(sixes, chance):
    assert best_chance(schock(sixes=sixes), 3, lambda hand: hand == "schock-aus") == chance


def test_the_cup_throws_each_fall_as_often_as_fair_dice_would():
    cup, times = Cup(1), 100
    seen = Counter(cup(3) for _ in range(216 * times))
    chi_squared = sum((seen[dice] - ways * times) ** 2 / (ways * times) for dice, ways in throws_of(3).items())
    assert chi_squared < 93.2  # fair dice stay below this 999 times in 1,000, at 55 degrees of freedom
