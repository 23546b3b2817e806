import pytest

from dicecup.solver import BOTS, Mistake, costliest_habits, review
from dicecup.solver.habits import kind_of
from tests.support.positions import played, table
from tests.support.schock_games import schock


@pytest.mark.parametrize(
    ("before", "move", "better", "kind"),
    [
        ([], "stand", "keep 1", "stands-opening"),
        ([], "roll", "stand", "throws-on-opening"),
        (["call 642 in 3"], "stand", "roll", "stands"),
        (["call 642 in 3"], "keep 1", "stand", "throws-on"),
        ([], "keep 16", "keep 1", "keeps-more"),
        ([], "roll", "keep 1", "keeps-fewer"),
        ([], "keep 6", "keep 1", "keeps-others"),
        ([], "keep 1 covered", "keep 1", "covers"),
        ([], "roll", "roll covered", "shows"),
    ],
)
def test_a_mistakes_kind(before, move, better, kind):
    game = schock(2, house={"keep": "any", "cover": "free"}, moves=[*before, "roll: 136"])
    assert kind_of(game, move, better) == kind


def test_the_costliest_habit_is_by_the_sum_and_one_slip_is_no_habit():
    made = [("Joe", "stands", 0.02)] * 3 + [("Joe", "keeps-more", 0.025)] * 2 + [("Joe", "covers", 0.5)]
    made += [("Kim", "shows", 0.04), ("kim", "shows", 0.04), ("Jim", "stands", 0.9)]
    habits = costliest_habits(Mistake(1, 1, player, [], 1, "", "", cost, kind) for player, kind, cost in made)
    assert [(each.player, each.code, each.count) for each in habits] == [("Kim", "shows", 2), ("Joe", "stands", 3)]
    assert habits[1].cost == pytest.approx(0.06)


def test_a_player_who_always_stands_is_told_so_and_one_who_plays_best_has_no_habit():
    def bot(game):
        return "stand" if game.to_move == "P0" and "stand" in game.legal else BOTS["best"](game)

    [habit] = review(played(table("schock", 2), bot, 1)).habits
    assert (habit.player, habit.code.removesuffix("-opening")) == ("P0", "stands")
