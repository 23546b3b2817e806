"""The estimate, which uses no solved table, against the tables that are solved."""

import numpy as np
import pytest

from dicecup.games.dice import Cup
from dicecup.solver.catalogue import model_for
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
    assert Rollout(sight).endings() == pytest.approx(Plan(sight).endings(outcomes, range(3)), abs=0.001)
    cup = tuple(ranking.under_cup((1,), 2))
    over = sight._replace(turns=(*sight.turns, cup, cup))
    assert Rollout(over).lifted() == pytest.approx(Plan(over).value(outcomes, range(3)), abs=0.001)


def test_a_large_table_runs_into_the_solved_ones():
    def after_two_take_the_stack(players):
        others = ["642"] * (players - 2)
        hands = ["221", "schock-6", *others, "221", "schock-6", *others, "655", "221", *others]
        return schock(players, moves=[f"call {hand} in 1" for hand in hands])

    assert chances(after_two_take_the_stack(7)) == pytest.approx([*chances(after_two_take_the_stack(2)), *[0] * 5])
