"""The kernels in NumPy and in Numba agree. The quick tests run Numba's loops uncompiled; the slow ones compile them."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from dicecup.games.round import Cover, Terms
from dicecup.solver.kernels import with_numba, with_numpy
from dicecup.solver.play_down.turn import turn_tree as play_down_tree
from dicecup.solver.schock.ranking import ranking_for
from dicecup.solver.schock.turn import turn_tree as schock_tree
from dicecup.solver.turn_graph import GraphBuilder
from tests.support.positions import table

GRAPHS = {
    "bar-dice": lambda: play_down_tree(table("bar-dice", 2).referee, 2).graph,
    "schock": lambda: schock_tree(ranking_for(table("schock", 2, "stammtisch").referee), Terms(3), True, False).graph,
    "only-covered": lambda: (
        schock_tree(ranking_for(table("schock", 2).referee), Terms(1, cover=Cover.LAST), False, False).graph
    ),
}

SEEDED_GAMES = """
import json
from dicecup import BOTS, Cup, new_game, odds
from dicecup.solver import kernels
answers = []
for name, rules, players in [
    ("bar-dice", "classic", 6), ("bar-dice", "tavern", 4),
    ("schock", "classic", 4), ("schock", "stammtisch", 3), ("schock", "jule", 7),
]:
    game, cup = new_game(name, "A B C D E F G".split()[:players], rules=rules), Cup(1)
    while not game.over:
        answer = odds(game)
        chances = [*answer.lose.values(), *(each.lose for each in answer.moves)]
        answers.append([[each.move for each in answer.moves], chances])
        game = game.play(BOTS["regular"](game), cup)
print(json.dumps([kernels.COMPILED, answers]))
"""


@pytest.fixture(params=["uncompiled", pytest.param("compiled", marks=pytest.mark.slow)])
def loops(request, monkeypatch):
    if request.param == "uncompiled":
        for name, function in list(vars(with_numba).items()):
            if hasattr(function, "py_func"):
                monkeypatch.setattr(with_numba, name, function.py_func)
    return with_numba


@pytest.mark.parametrize("graph", GRAPHS)
def test_both_play_a_turn_alike_where_moves_are_equal_too(loops, graph):
    graph, rng = GRAPHS[graph](), np.random.default_rng(1)
    costs = np.vstack([rng.random((20, graph.endings)), rng.integers(0, 2, (20, graph.endings))])
    chances = with_numpy.best_endings(graph, costs)
    assert loops.best_endings(graph, costs) == pytest.approx(chances, abs=1e-14)
    assert chances.sum(axis=1) == pytest.approx(1, abs=1e-14)
    by_slots = [graph.slot_values(each[:, None], 0)[-1, 0] for each in costs]
    assert (chances * costs).sum(axis=1) == pytest.approx(by_slots, abs=1e-14)


def test_both_take_the_first_of_equal_options(loops):
    builder = GraphBuilder()
    stand, win, lose = map(builder.ending, ["stand", "win", "lose"])
    builder.choice([stand, builder.throw({win: 3, lose: 1})])
    costs = np.array([[0.25 + 1e-13, 0, 1], [0.25 + 1e-11, 0, 1]])
    for kernels in (with_numpy, loops):
        assert kernels.best_endings(builder.graph(), costs).tolist() == [[1, 0, 0], [0, 0.75, 0.25]]


@pytest.mark.parametrize("columns", [1, 4, 12])
def test_both_mix_rows_alike(loops, columns):
    rng = np.random.default_rng(columns)
    rows, weights = rng.random((9, columns)), rng.random((20, 5)).round(1)
    which, first = rng.integers(0, 9, (20, 5), np.intp), np.array([0, 1, 4, 7, 8, 100], np.intp)
    terms = weights[:, :, None] * rows[which]
    for kernels in (with_numpy, loops):
        assert kernels.mix_rows(weights, which, rows) == pytest.approx(terms.sum(axis=1), abs=1e-13)
        listed = kernels.mix_listed_rows(weights.ravel(), which.ravel(), first, rows)
        assert listed == pytest.approx(np.add.reduceat(terms.reshape(-1, columns), first[:-1]), abs=1e-13)


@pytest.mark.slow
def test_whole_games_get_the_same_advice_with_numba_and_without(tmp_path):
    def advice(numba):
        environment = os.environ | {"DICECUP_NUMBA": numba, "DICECUP_CACHE": str(tmp_path / numba)}
        compiled, answers = json.loads(subprocess.check_output([sys.executable, "-c", SEEDED_GAMES], env=environment))
        assert compiled == (numba == "on")
        return answers

    for (moves, chances), (other_moves, other_chances) in zip(advice("on"), advice("off"), strict=True):
        assert moves == other_moves
        assert chances == pytest.approx(other_chances, abs=1e-12)
