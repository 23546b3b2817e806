import pickle
import random

import pytest

from dicecup.games.catalogue import resolve_rules
from dicecup.solver import BOTS, odds, review
from dicecup.solver.arena import Match, run
from tests.support.positions import played, table
from tests.support.random_games import random_positions, random_table
from tests.support.records import bar_dice, refused, schock

GAMES = ["bar-dice", "schock"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", ["easy", "regular"])
def test_a_bot_can_take_over_any_position_under_any_house_rules(game, level):
    rng = random.Random(game)
    for _ in range(25):
        for position in random_positions(rng, random_table(rng, game)):
            assert position.over or BOTS[level](position) in position.legal


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", BOTS)
def test_a_bot_that_is_asked_about_a_finished_game_says_that_it_is_over(game, level):
    end = played(table(game, 2), BOTS["easy"], 1)
    with refused("game-over", loser=end.loser):
        BOTS[level](end)


@pytest.mark.parametrize("ask", [*BOTS.values(), odds, review])
@pytest.mark.parametrize("given", [None, "game = schock", [table("schock", 2)]], ids=["None", "text", "list"])
def test_what_is_no_game_is_refused(ask, given):
    with refused("wrong-type", given=type(given).__name__):
        ask(given)


@pytest.mark.parametrize("level", BOTS)
def test_a_bot_answers_a_stored_position_as_it_did_before(level):
    game = bar_dice("Joe: 43 all day", "Kim: 12355 ?")
    assert BOTS[level](pickle.loads(pickle.dumps(game))) == BOTS[level](game)


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (bar_dice("Joe: 11666 ?"), "stand"),
        (bar_dice("Joe: 12345 ?"), "keep 1"),
        (bar_dice("Joe: 46 all day", "Kim: 12566 ?"), "keep 166"),
        (bar_dice("Joe: 56 all day", "Kim: 12225 ?"), "keep 1"),
        (bar_dice("Joe: 25 all day", "Kim: nothing", "Jim: 12346 ?"), "stand"),
        (schock("Anna: 115 ?"), "stand"),
        (schock("Anna: 122 ?"), "keep 1"),
        (schock("Anna: 221 in 3", "Ben: 223 ?"), "stand"),
        (schock("Anna: 112 ?"), "keep 11"),
        (schock("Anna: 156 ?"), "keep 1"),
        (schock("Anna: 156 ?", players="Anna, Ben, Cem, Dora"), "stand"),
        (schock("Anna: 665 in 3", "Ben: 665 in 3", "Cem: 664 ?"), "roll"),
        (schock("Anna: schock-2 in 2", "Ben: 266 ?", players="Anna, Ben", rules="stammtisch"), "keep 1 covered"),
    ],
    ids=repr,
)
def test_the_regulars_rules_of_thumb(game, move):
    assert BOTS["regular"](game) == move


def test_the_beginner_throws_on_with_a_hand_that_would_have_done():
    assert BOTS["easy"](schock("Anna: 221 in 3", "Ben: 223 ?", players="Anna, Ben")) == "roll"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "better", "worse", "games"),
    [
        ("bar-dice", "regular", "easy", 2000),
        ("bar-dice", "best", "regular", 12_000),
        ("schock", "regular", "easy", 1000),
        ("schock", "best", "regular", 3000),
    ],
)
def test_each_level_beats_the_one_below(game, better, worse, games):
    winner, _ = run(Match(resolve_rules(game), (worse, better)), games, jobs=1)
    assert winner.bot == better
    assert winner.high < 0.5


@pytest.mark.parametrize(("dice", "move"), [([6, 6, 3], "stand"), ([6, 6, 2], "roll")])
def test_a_beginner_stands_on_a_hand_that_beats_exactly_three_first_throws_in_four(dice, move):
    assert BOTS["easy"](table("schock", 2).play("roll", dice)) == move
