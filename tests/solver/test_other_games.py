"""What a new game gets with no entry in the solver's catalogue: bots, and exact odds if it is played down."""

import random
from unittest.mock import patch

import pytest

from dicecup.games.catalogue import resolve_rules
from dicecup.games.dice import throws_of
from dicecup.solver import BOTS, catalogue, has_solver, is_solved, odds, review, solve
from dicecup.solver.arena import Match, run
from tests.support.positions import erratic, played, positions, table
from tests.support.random_games import random_positions, random_table
from tests.support.records import refused


@pytest.fixture
def empty_catalogue():
    catalogue.model_for.cache_clear()
    with patch.dict(catalogue.MODELS, clear=True), patch.dict(catalogue.RULES_OF_THUMB, clear=True):
        yield


def lose(game):
    return list(odds(game).lose.values())


@pytest.mark.parametrize(("game", "opener_loses"), [("ship-captain-crew", 0.503744), ("threes", 0.514083)])
def test_two_players_to_six_places(game, opener_loses):
    answer = odds(table(game, 2))
    assert (answer.method, round(answer.lose["P0"], 6)) == ("exact", opener_loses)


@pytest.mark.parametrize("game", ["ship-captain-crew", "threes"])
def test_every_move_is_worth_the_average_of_what_follows_it_on_the_referee(game):
    along = list(positions(table(game, 3), erratic(1), 1))[:-1]
    for position in random.Random(1).sample(along, 8):
        for each in odds(position).moves:
            count, seat = position.dice_for(each.move), position.round.seat
            falls = throws_of(count).items()
            average = sum(ways * lose(position.play(each.move, thrown))[seat] for thrown, ways in falls) / 6**count
            assert each.lose == pytest.approx(average, abs=1e-11)


@pytest.mark.parametrize("game", ["ship-captain-crew", "threes"])
def test_best_play_is_reviewed_without_a_mistake(game):
    assert not review(played(table(game, 3), BOTS["best"], 1)).mistakes


@pytest.mark.parametrize("game", ["bar-dice", "schock"])
def test_without_a_solver_every_bot_can_take_over_any_position(empty_catalogue, game):
    rng = random.Random(game)
    for _ in range(6):
        for position in random_positions(rng, random_table(rng, game)):
            assert position.over or {bot(position) for bot in BOTS.values()} <= set(position.legal)


@pytest.mark.parametrize("game", ["ship-captain-crew", "threes"])
def test_without_a_solver_the_best_bot_is_a_regular(empty_catalogue, game):
    assert played(table(game, 3), BOTS["best"], 1) == played(table(game, 3), BOTS["regular"], 1)


@pytest.mark.parametrize("game", ["threes", "bar-dice", "schock"])
def test_by_the_general_rules_of_thumb_a_regular_beats_a_beginner(empty_catalogue, game):
    winner, _ = run(Match(resolve_rules(game), ("easy", "regular")), 200, jobs=1)
    assert winner.bot == "regular"
    assert winner.high < 0.5


@pytest.mark.parametrize("ask", [odds, review])
def test_without_a_solver_there_are_no_odds_and_nothing_to_wait_for(empty_catalogue, ask):
    game = table("threes", 5)
    solve(game.rules, 5)
    assert is_solved(game.rules, 5) and not has_solver(game.rules)
    with refused("no-solver", game="threes"):
        ask(game)
