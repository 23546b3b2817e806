"""The Bar Dice solver against figures worked out apart from it, its twin, and play through the referee."""

import itertools
import random
from collections import Counter
from math import sqrt

import pytest

from dicecup.games.catalogue import RULEBOOKS
from dicecup.games.dice import throws_of
from dicecup.solver import BOTS, odds, review
from dicecup.solver.catalogue import model_for
from dicecup.solver.play_down import stages
from tests.support.bar_dice_twin import Twin, best_of
from tests.support.positions import erratic, played, positions, table
from tests.support.records import bar_dice
from tests.support.schock_games import chances as lose

HOUSE_RULES = {rule.name: rule.values for rule in RULEBOOKS["bar-dice"].house_rules}


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize("seats", [(0.454908, 0.545092), (0.283340, 0.335913, 0.380748)])
def test_the_seats_of_classic(seats):
    assert lose(table("bar-dice", len(seats))) == pytest.approx(seats, abs=5e-7)


def test_the_best_chance_of_56_within_two_throws():
    game = bar_dice("Joe: 56 all day", players="Joe, Kim", final=1)
    assert odds(game).lose["Joe"] == pytest.approx(2759051 / 60466176, abs=1e-14)


def test_the_best_chance_of_46_or_better_within_three():
    game = bar_dice("Joe: 45 in 1", players="Joe, Kim", final=1, limit="none")
    assert odds(game).lose["Joe"] == pytest.approx(0.494420, abs=5e-7)


@pytest.mark.parametrize(
    ("players", "house", "turns"),
    [
        (2, {"point-lock": "on"}, ()),
        (4, {"rules": "tavern"}, ()),
        slow(2, {"final": "1"}, ()),
        slow(2, {"rules": "tavern"}, ("A: 56 in 1", "B: nothing")),
        slow(2, {"final": "5", "ace": "optional", "five-aces": "top"}, ("A: 56 in 1", "B: nothing")),
        slow(3, {"limit": "opener", "ties": "again", "point-lock": "on"}, ()),
        slow(3, {"limit": "none", "opener": "hammer"}, ()),
        slow(4, {}, ()),
    ],
)
def test_the_twin_agrees_on_every_move(players, house, turns):
    start = bar_dice(*turns, players=", ".join("ABCDE"[:players]), **house)
    twin = Twin(start)
    for seed in range(40):
        for game in positions(start, erratic(seed), seed):
            if len(game.rounds) > len(start.rounds):
                break
            answer = odds(game)
            assert list(answer.lose.values()) == pytest.approx(twin.chances(game), abs=1e-11)
            moves = twin.moves(game)
            assert answer.moves[0].move == best_of(moves, game.round.seat)
            expected = {move: chances[game.round.seat] for move, chances in moves.items()}
            assert {each.move: each.lose for each in answer.moves} == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize("seed", [0, 1, *map(slow, range(2, 24))])
def test_a_move_is_worth_the_average_of_what_follows_it_under_any_house_rules(seed):
    rng = random.Random(seed)
    house = {rule: rng.choice(values) for rule, values in HOUSE_RULES.items()}
    games = list(positions(table("bar-dice", rng.randint(3, 4 if seed < 2 else 7), **house), erratic(seed), seed))
    for game in rng.sample(games[:-1], 6):
        move = odds(game).moves[0].move
        count = game.dice_for(move)
        falls = [(ways / 6**count, lose(game.play(move, thrown))) for thrown, ways in throws_of(count).items()]
        average = [sum(weight * chances[seat] for weight, chances in falls) for seat in range(len(game.players))]
        assert lose(game) == pytest.approx(average, abs=1e-10)


@pytest.mark.parametrize(
    ("players", "rules", "games"), [(3, "classic", 600), slow(3, "classic", 8000), slow(5, "tavern", 6000)]
)
def test_seeded_play_through_the_referee_agrees_within_its_error(players, rules, games):
    start = table("bar-dice", players, rules)
    losses = Counter(played(start, BOTS["best"], seed).loser for seed in range(games))
    for name, chance in odds(start).lose.items():
        assert abs(losses[name] / games - chance) < 3 * sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize("rules", ["tavern", slow("classic")])
def test_32_players_are_exact(rules):
    for game in itertools.islice(positions(table("bar-dice", 32, rules), BOTS["regular"], 1), 100):
        answer = odds(game)
        assert answer.method == "exact"
        assert sum(answer.lose.values()) == pytest.approx(1, abs=1e-9)


def test_every_call_leads_to_a_position_that_has_odds():
    game = bar_dice("Joe: 43 in 2", ties="again", five_aces="top")
    for call in game.calls:
        assert sum(lose(game.play(call))) == pytest.approx(1)


def test_a_called_turn_leaves_the_same_odds_as_the_same_turn_thrown():
    assert odds(bar_dice("Joe: 43 in 2")) == odds(bar_dice("Joe: 11234 keep 11, 11335"))


def test_a_safe_player_cannot_lose():
    assert odds(bar_dice("Joe: 56 in 1", "Kim: nothing", "Jim: nothing")).lose["Joe"] == 0


@pytest.mark.slow
def test_a_table_where_best_play_would_have_to_mix_is_close_to_its_own_fixed_point():
    start = table("bar-dice", 12, limit="opener", ace="optional", ties="again")
    void = start
    for _ in range(12):
        void = void.play("call 56 in 1")
    assert void.rounds[-1].winner is None
    one_turn_before = void.undo()
    assert lose(one_turn_before) == pytest.approx(lose(start), abs=2e-4)
    assert lose(one_turn_before) != pytest.approx(lose(start), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "method"), [(11, "exact"), (12, "estimate"), (14, "estimate")])
def test_a_table_that_does_not_settle_is_not_called_exact_nor_is_one_that_leads_to_it(players, method):
    start = table("bar-dice", players, limit="opener", ace="optional", ties="again")
    assert odds(start).method == review(start).method == method
    model_for.cache_clear()
    stages.solution.cache_clear()
    assert odds(start, wait=False).method == method, "as another process would read it from disk"
