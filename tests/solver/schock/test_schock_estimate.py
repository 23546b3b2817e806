"""The estimate, which uses no solved table, against the tables that are solved."""

import numpy as np
import pytest

from benchmarks.large_tables import Figure, forecasts
from benchmarks.playouts import Playouts
from dicecup.games.dice import Cup
from dicecup.games.game import _new_round
from dicecup.solver import is_solved, odds
from dicecup.solver.catalogue import model_for
from dicecup.solver.schock.model import SchockModel
from dicecup.solver.schock.move_values import MoveValues
from dicecup.solver.schock.ranking import ranking_for
from dicecup.solver.schock.rollout import Rollout
from dicecup.solver.schock.round import Plan, Sight
from dicecup.solver.schock.state_values import StateValues
from tests.support.schock_games import at_best, chances, random_house, schock
from tests.support.schock_twin import preferred


def errors(estimate, start, games):
    """The estimate's largest error in each position, and what its advice costs a player in a game."""
    model, cup = model_for(start.rules, len(start.players)), Cup(1)
    wrong, cost = [], 0
    for _ in range(games):
        for game in list(at_best(start, cup))[:-1]:
            solved, guessed, seat = model.chances(game), estimate(game), game.round.seat
            best, advised = solved[preferred(solved, seat)], preferred(guessed, seat)
            wrong.append(np.abs(np.subtract(guessed[advised], best)).max())
            cost += solved[advised][seat] - best[seat]
    return wrong, cost / games / len(start.players)


@pytest.mark.parametrize(("preset", "players"), [("classic", 2), ("jule", 2), ("classic", 4), ("stammtisch", 3)])
def test_the_estimate_is_near_the_solved_chances(preset, players):
    start = schock(players, preset)
    wrong, cost = errors(model_for(start.rules, players).estimate, start, games=3)
    assert 0 < np.mean(wrong) < 0.01 and max(wrong) < 0.04 and cost < 0.004


@pytest.mark.parametrize(("preset", "players"), [("classic", 4), ("stammtisch", 3)])
def test_it_stays_near_when_every_later_player_follows_the_habit(preset, players):
    start = schock(players, preset)
    ranking = ranking_for(start.referee)
    wrong, cost = errors(MoveValues(ranking, StateValues(ranking, None, {}), reach=0).chances, start, games=3)
    assert np.mean(wrong) < 0.012 and max(wrong) < 0.05 and cost < 0.004


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_estimate_is_near_under_any_house_rules(seed):
    start = schock(2, house=random_house(seed))
    wrong, cost = errors(model_for(start.rules, 2).estimate, start, games=5)
    assert np.mean(wrong) < 0.015 and cost < 0.004


@pytest.mark.parametrize("winners", [1, 3])
def test_sampling_agrees_with_counting_where_nobody_has_a_choice(winners):
    game = schock(3, house={"cover": "last"}, moves=["call 642 in 1"])
    ranking = ranking_for(game.referee)
    sight = Sight(ranking, 3, winners, game.round.terms, (ranking.rank("642", 1),))
    outcomes = np.eye(3 * winners * len(ranking.tier_hands))
    assert Rollout(sight).endings() == pytest.approx(Plan(sight).play(outcomes, range(3)).endings, abs=0.001)
    cup = tuple(ranking.under_cup((1,), 2))
    over = sight._replace(turns=(*sight.turns, cup, cup))
    assert Rollout(over).lifted() == pytest.approx(Plan(over).value(outcomes, range(3)), abs=0.001)


def left_with(tokens, players, preset, halves_lost=(), house=None):
    """The first seats hold these tokens, and the rest are safe. Without tokens, a half is about to begin."""
    start = schock(players, preset, house)
    score = start.round.score._replace(halves_lost=halves_lost)
    if tokens:
        score = score._replace(held=(*tokens, *[0] * (players - len(tokens))), stack=0)
    return _new_round(start.past, score, 0)


@pytest.mark.parametrize(
    ("preset", "tokens", "halves_lost", "method"),
    [
        ("classic", (6, 7), (), "exact"),
        ("classic", (6, 3, 4), (), "equilibrium"),
        ("classic", (6, 3, 3, 1), (), "equilibrium"),
        ("stammtisch", (), (1, 0), "exact"),
        ("stammtisch", (6, 7), (1,), "exact"),
        ("stammtisch", (6, 3, 4), (2,), "equilibrium"),
    ],
)
def test_a_position_that_has_shrunk_to_a_solved_table_is_solved(preset, tokens, halves_lost, method):
    left = len(tokens) or 2
    large, small = (odds(left_with(tokens, players, preset, halves_lost)) for players in (8, left))
    assert large.method == small.method == method
    assert list(large.lose.values()) == pytest.approx([*small.lose.values(), *[0] * (8 - left)], abs=1e-6)


def test_it_is_an_estimate_while_all_are_to_play_another_half_or_too_many_are_left():
    assert odds(left_with((6, 7), 5, "stammtisch")).method == "estimate"
    assert odds(left_with((6, 3, 3, 1), 5, "stammtisch", (0,))).method == "estimate"
    assert odds(left_with((6, 7), 3, "stammtisch")).method == "equilibrium"


def test_the_last_two_under_any_house_rules_are_solved_once_it_comes_to_them():
    house = {"tokens": 3, "bock": "built", "jule": "on"}
    start, last_two = schock(6, house=house), left_with((1, 2), 6, "classic", house=house)
    assert odds(start).method == odds(last_two, wait=False).method == "estimate"
    assert not is_solved(start.rules, 6)
    before = odds(start)
    assert odds(last_two).method == "exact"
    assert is_solved(start.rules, 6) and odds(start) == before


def test_the_tokens_worth_follows_who_opens():
    game = schock(2, house={"tokens": 7, "opener": "after-loser"}, moves=["call 221 in 1", "call schock-3 in 1"])
    assert model_for(game.rules, 2).estimate(game)["roll"] == pytest.approx(chances(game), abs=0.003)


@pytest.mark.slow
def test_the_benchmarks_playouts_correct_an_estimate_to_the_solved_chance():
    start = left_with((2, 6, 5), 3, "classic")
    rough = Playouts(SchockModel(start.rules, 3), solved=False)
    games = [forecasts(rough, start, seed) for seed in range(300)]
    corrected, margin = Figure.of([told[0, 0] + off[0, 0] for told, off in games])
    assert abs(corrected - chances(start)[0]) < 2 * margin < abs(games[0][0][0, 0] - chances(start)[0])
