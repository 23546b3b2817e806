import json
import random
from dataclasses import asdict
from math import sqrt
from statistics import mean, stdev

import pytest

from dicecup.solver import BOTS, odds, review
from tests.support.positions import erratic, played, table
from tests.support.random_games import random_positions
from tests.support.records import bar_dice, schock

TABLES = [
    ("bar-dice", "classic", 4),
    ("bar-dice", "tavern", 3),
    ("schock", "classic", 3),
    ("schock", "stammtisch", 2),
    ("schock", "jule", 5),
    ("ship-captain-crew", "classic", 4),
    ("threes", "classic", 3),
]


@pytest.mark.parametrize(("name", "rules", "players"), TABLES)
def test_the_split_adds_up_to_the_result_with_calls_and_throws_mixed(name, rules, players):
    *_, end = random_positions(random.Random(1), {"game": name, "rules": rules, "players": list("ABCDE"[:players])})
    answer = review(end)
    assert answer.method == odds(end.restart()).method
    assert len(answer.points) == 1 + len(end.steps) - len(end.past.roll_off_steps)
    for split in answer.splits:
        assert split.result == (split.player == end.loser)
        assert split.seat + split.luck + split.own + split.others == pytest.approx(split.result, abs=1e-9)
        own = sum(mistake.cost for mistake in answer.mistakes if mistake.player == split.player)
        assert split.own == pytest.approx(own, abs=1e-3)
    assert sum(split.own + split.others for split in answer.splits) == pytest.approx(0, abs=1e-6)
    costs = [mistake.cost for mistake in answer.mistakes]
    assert costs and costs == sorted(costs, reverse=True)
    assert json.loads(json.dumps(asdict(answer))) == asdict(answer)


def test_a_mistake_is_named_with_its_dice_its_cost_and_the_better_move():
    before = odds(bar_dice("Joe: 11666 ?", players="Joe, Kim"))
    losses = {each.move: each.lose for each in before.moves}
    answer = review(bar_dice("Joe: 11666 keep 1, 12345 ?", players="Joe, Kim"))
    (mistake,) = answer.mistakes
    cost = losses["keep 1"] - losses["stand"]
    assert (mistake.player, mistake.round, mistake.dice, mistake.throws) == ("Joe", 1, [1, 1, 6, 6, 6], 1)
    assert (mistake.move, mistake.better, mistake.cost) == ("keep 1", "stand", cost)
    assert answer.points[mistake.point].dice == [1, 2, 3, 4, 5]
    joe, kim = answer.splits
    assert (joe.own, joe.others, joe.decisions) == (cost, 0, 1)
    assert (kim.own, kim.others, kim.decisions) == (0, pytest.approx(-cost), 0)


def test_the_chart_follows_the_odds():
    game = bar_dice("Joe: 22234, 11345 ?")
    points = review(game).points
    assert [(point.player, point.move) for point in points] == [(None, None), ("Joe", "roll"), ("Joe", "roll")]
    assert [point.lose for point in points] == [
        list(odds(position).lose.values()) for position in (game.restart(), game.undo(), game)
    ]


def test_the_seat_is_the_one_that_the_roll_off_gave():
    game = bar_dice("Joe: 2", "Kim: 5", "Kim: 43 in 1", players="Joe, Kim", first=None)
    assert [split.seat for split in review(game).splits] == pytest.approx([0.545092, 0.454908], abs=5e-7)


@pytest.mark.parametrize("turns", [(), ("Joe: 6",)])
def test_a_game_that_is_still_in_its_roll_off_has_one_point(turns):
    game = bar_dice(*turns, first=None)
    answer = review(game)
    assert [point.lose for point in answer.points] == [list(odds(game).lose.values())]
    assert all(split.seat == split.result and split.luck == 0 for split in answer.splits)


def test_a_called_turn_counts_as_luck_and_is_counted():
    turns = ("Anna: covered in 3", "Ben: 221 in 1", "Anna: lifts schock-4")
    answer = review(schock(*turns, players="Anna, Ben", rules="stammtisch"))
    assert not answer.mistakes
    for split in answer.splits:
        assert (split.own, split.others, split.decisions, split.called_turns) == (0, 0, 0, 1)
        assert split.luck == pytest.approx(split.result - split.seat)
        assert abs(split.luck) > 0.01


def test_a_covered_throw_shows_no_dice_until_it_is_lifted():
    turns = ("Anna: 246, 135 keep 1, covered", "Ben: 114", "Anna: lifts 126")
    points = review(schock(*turns, players="Anna, Ben", rules="stammtisch")).points
    assert [(point.move, point.dice) for point in points if point.player == "Anna"][2:] == [
        ("keep 1 covered", []),
        ("lift", [1, 2, 6]),
    ]


@pytest.mark.parametrize("name", ["bar-dice", "schock"])
def test_best_play_makes_no_mistakes(name):
    answer = review(played(table(name, 2), BOTS["best"], 3))
    assert not answer.mistakes
    assert all(split.own == split.others == 0 < split.decisions for split in answer.splits)


def test_luck_averages_out_however_badly_people_play():
    start = table("bar-dice", 2, final=1)

    def clumsy_first(seed):
        return lambda game: (erratic(seed) if game.to_move == "P0" else BOTS["regular"])(game)

    splits = [review(played(start, clumsy_first(seed), seed)).splits[0] for seed in range(300)]
    luck = [split.luck for split in splits]
    error = stdev(luck) / sqrt(len(luck))
    assert abs(mean(luck)) < 3 * error < mean(split.own for split in splits)


def test_an_unsolved_table_is_reviewed_by_estimate_if_nobody_waits():
    game = played(table("bar-dice", 5, "tavern", final=5), BOTS["easy"], 1)
    answer = review(game, wait=False)
    assert answer.method == "estimate"
    assert [split.seat + split.luck + split.own + split.others for split in answer.splits] == pytest.approx(
        [float(name == game.loser) for name in game.players]
    )
