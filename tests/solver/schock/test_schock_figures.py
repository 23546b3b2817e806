"""Figures that were worked out apart from this solver."""

from fractions import Fraction

import numpy as np
import pytest

from dicecup.games.round import Terms
from dicecup.solver import odds
from dicecup.solver.schock.ranking import ranking_for
from dicecup.solver.schock.solve import States
from dicecup.solver.schock.turn import turn_tree
from tests.support.schock_games import chances, schock


@pytest.mark.parametrize(("preset", "opener_loses"), [("classic", 0.485278), ("stammtisch", 0.490114)])
def test_two_players_to_six_places(preset, opener_loses):
    answer = odds(schock(2, preset))
    assert answer.method == "exact"
    assert round(answer.lose["P0"], 6) == opener_loses


def test_a_game_of_halves_solved_whole_agrees_with_the_one_put_together_from_a_half():
    game = schock(2, "stammtisch", {"tokens": 3})
    whole = States(game.referee, 2).solve(lambda done: None)
    assert chances(game) == pytest.approx(whole[game.round.score], abs=1e-11)


def test_the_opener_loses_a_half_as_often_as_another_solver_found():
    """github.com/LeonLicher/schocken-strategie has 48.13 %, with a small difference in turning three sixes."""
    house = {"halves": 1, "take-back": "on", "bock": "built", "cover": "choice", "ties": "fewer-throws"}
    assert chances(schock(2, "stammtisch", house))[0] == pytest.approx(0.4813, abs=0.0002)


@pytest.mark.parametrize(("sixes", "chance"), [("off", Fraction(753571, 10077696)), ("on", Fraction(54271, 629856))])
def test_the_best_chance_of_schock_aus(sixes, chance):
    ranking = ranking_for(schock(2, house={"sixes": sixes}).referee)
    tree = turn_tree(ranking, Terms(3), False, False)
    is_aus = tree.chances[:, ranking.rank("schock-aus", 1)]
    assert -tree.slot_values(-is_aus[:, None], 0)[-1, 0] == pytest.approx(float(chance), abs=1e-14)
    assert tree.best_endings(-np.array([is_aus]))[0] @ is_aus == pytest.approx(float(chance), abs=1e-14)


@pytest.mark.parametrize(
    ("preset", "players", "house", "method"),
    [
        ("jule", 2, {}, "exact"),
        ("classic", 2, {"tokens": 2}, "exact"),
        ("classic", 3, {}, "equilibrium"),
        ("classic", 4, {}, "equilibrium"),
        ("stammtisch", 3, {}, "equilibrium"),
        ("jule", 3, {"jule": "off", "tokens": 13}, "equilibrium"),
        ("classic", 3, {"halves": 2}, "estimate"),
        ("classic", 5, {}, "estimate"),
        ("jule", 3, {}, "estimate"),
        ("stammtisch", 4, {}, "estimate"),
    ],
)
def test_each_table_is_labelled_with_its_method(preset, players, house, method):
    assert odds(schock(players, preset, house)).method == method
