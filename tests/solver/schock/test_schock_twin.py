"""The solver against its slow twin, which knows only `Game.legal` and `Game.play`."""

import random

import numpy as np
import pytest

from dicecup.solver.catalogue import model_for
from dicecup.solver.schock.move_values import MoveValues
from dicecup.solver.schock.ranking import ranking_for
from dicecup.solver.schock.solve import States, from_opener
from dicecup.solver.schock.state_values import StateValues
from dicecup.solver.schock.tables import shipped_tables
from tests.support.schock_games import at_random, chances, random_house, schock, unknown_hands
from tests.support.schock_twin import Twin, preferred

slow = pytest.mark.slow


def assert_agree(twin, game):
    chances(game)  # solves the table
    ours, theirs = model_for(game.rules, len(game.players)).chances(game), twin.moves(game)
    assert ours.keys() == theirs.keys()
    for move in theirs:
        assert ours[move] == pytest.approx(theirs[move], abs=1e-11), (game.rules, game.steps, move)


def from_the_table(game):
    table, opener = shipped_tables(game.rules)[len(game.players)], game.round.seat
    return np.roll(table[from_opener(game.round.score, opener)], opener)


@pytest.mark.parametrize("tokens", [1, pytest.param(2, marks=slow)])
def test_a_whole_small_game(tokens):
    start, twin = schock(2, house={"tokens": tokens, "aus": "all"}), Twin()
    for seed in range(10):
        for game in at_random(start, seed):
            assert_agree(twin, game)


@slow
def test_a_whole_small_game_of_halves_with_covered_cups():
    start, twin = schock(2, "stammtisch", {"tokens": 1}), Twin()
    for seed in range(10):
        for game in at_random(start, seed):
            assert_agree(twin, game)


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(seed, marks=slow) for seed in range(3, 20))])
def test_a_round_of_two_under_any_house_rules(seed):
    """Values that hold for one round, with the same values after it, hold for the whole game."""
    positions = list(at_random(schock(2, house=random_house(seed, tokens=2 + seed % 7)), seed))
    chosen, twin = len(random.Random(seed).choice(positions).rounds), Twin(between=chances)
    for game in positions:
        if len(game.rounds) == chosen:
            assert_agree(twin, game)


@pytest.mark.parametrize(
    "house",
    [
        {"aus": 8, "high-221": 9, "jule": "on", "loading": "stack", "opener": "after-loser", "tokens": 10},
        {"loading": "first-round", "cover": "choice", "halves": 2},
        {"cover": "third", "sixes": "per-throw"},
        pytest.param({"cover": "free", "sixes": "first-throw", "aus": 7}, marks=slow),
        pytest.param({"cover": "free-last", "limit": "none", "high-221": 7}, marks=slow),
    ],
    ids=lambda house: " ".join(f"{rule}={value}" for rule, value in house.items()),
)
def test_the_first_round_of_two_and_the_last_under_rules_that_no_preset_has(house):
    positions, twin = list(at_random(schock(2, house={"tokens": 3} | house), 0)), Twin(between=chances)
    for game in positions:
        if len(game.rounds) in (0, len(positions[-1].rounds)):
            assert_agree(twin, game)


@pytest.mark.parametrize(("preset", "players"), [("classic", 3), ("classic", 4), ("stammtisch", 3)])
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=slow) for seed in range(1, 4))])
def test_the_last_two_hands_of_a_round_at_a_larger_table(preset, players, seed):
    positions = [game for game in at_random(schock(players, preset), seed) if unknown_hands(game) <= 2]
    crowded = [game for game in positions if len(game.round.order) > 2]
    twin = Twin(between=from_the_table)
    for game in [crowded[0], crowded[-1], positions[-1]]:
        assert_agree(twin, game)


@slow
def test_a_whole_round_of_three_in_the_second_phase():
    rounds = ["schock-6", "221", "642"], ["schock-5", "221", "642"], ["642", "221", "street-123"]
    game = schock(3, moves=[f"call {hand} in 1" for hands in rounds for hand in hands])
    assert game.round.score.held == (2, 6, 5)
    assert_agree(Twin(between=from_the_table), game.play("roll", (1, 4, 6)))


def test_two_covered_cups_and_the_last_players_choice():
    moves = ["roll: 124", "keep 1: 26", "keep 16 covered", "roll: 356", "keep 6: 23", "keep 6 covered", "roll: 116"]
    game = schock(3, "stammtisch", moves=[*moves, "keep 11: 2"])
    assert_agree(Twin(between=from_the_table), game)


@slow
def test_the_best_reply_gain_against_a_poor_table():
    start = schock(2, house={"tokens": 2, "aus": "all"})
    states, ranking = States(start.referee, 2), ranking_for(start.referee)
    backwards = {score: 1 - values for score, values in states.solve(lambda done: None).items()}
    poor = MoveValues(ranking, StateValues(ranking, backwards, {}), 2)

    def twin(free):
        def choose(game, moves):
            return preferred(moves if game.round.seat == free else poor.chances(game), game.round.seat)

        return Twin(choose=choose)

    openings = {
        (game.round.score, game.round.seat): game
        for seed in range(40)
        for game in at_random(start, seed)
        if not game.round_steps
    }
    follows, replies = twin(None), [twin(0), twin(1)]
    gains = [
        follows.value(game)[seat] - replies[seat].value(game)[seat] for game in openings.values() for seat in (0, 1)
    ]
    assert np.max(gains) > 0.05
    assert states.best_reply_gain(backwards, lambda done: None) == pytest.approx(np.max(gains), abs=1e-10)
