"""Each value of each house rule, beside what `classic` does with the same dice."""

import pytest

from tests.support.records import bar_dice, keeps, last_hand, last_round, playing, refused

TWO = "Joe, Kim"


@pytest.mark.parametrize(("limit", "after_joe", "after_kim"), [("leader", 2, 1), ("opener", 2, 2), ("none", 3, 3)])
def test_limit(limit, after_joe, after_kim):
    assert bar_dice("Joe: 43 in 2", limit=limit).throw_limit == after_joe
    assert bar_dice("Joe: 43 in 2", "Kim: 44 in 1", limit=limit).throw_limit == after_kim


def test_limit_opener_is_three_after_an_opener_without_a_hand():
    assert bar_dice("Joe: nothing", "Kim: 44 in 1", limit="opener").throw_limit == 3


def test_limit_none_lets_a_better_hand_take_longer_but_not_an_equal_one():
    assert last_round(bar_dice("Joe: 43 in 1", "Kim: 44 in 3", players=TWO, limit="none"))["winner"] == "Kim"
    with refused("may-not-stand"):
        bar_dice("Joe: 43 in 1", "Kim: 43 in 2", limit="none")


@pytest.mark.parametrize("limit", ["leader", "opener", "none"])
def test_flop_on_gives_one_throw_until_the_final(limit):
    assert bar_dice(flop="on", limit=limit).play("roll", [2, 3, 4, 5, 6]).to_move == "Kim"
    assert bar_dice("Joe: 23456", "Kim: 12345", "Jim: 22222", flop="on", limit=limit).throw_limit == 3


@pytest.mark.parametrize(("dice", "hand"), [("23456", "16"), ("66666", "56"), ("22333", "33"), ("12256", "32")])
def test_ace_optional_makes_any_dice_a_hand_and_leaves_ones_wild(dice, hand):
    assert last_hand(bar_dice(f"Joe: {dice}", ace="optional")) == hand


def test_ace_optional_lets_any_dice_be_kept():
    assert keeps(bar_dice("Joe: 26666 ?", ace="optional")) == {"", "2", "6", "26", "66", "266", "666", "2666", "6666"}


def test_ace_optional_leaves_the_opener_no_way_to_have_nothing():
    with refused("cannot-be-nothing"):
        bar_dice("Joe: nothing", ace="optional")


def test_point_lock_on_keeps_one_face_beside_the_ones():
    assert keeps(bar_dice("Joe: 12226 ?", point_lock="on")) == {"", "1", "12", "16", "122", "1222"}


@pytest.mark.parametrize(("point_lock", "hand"), [("off", "45"), ("on", "36")])
def test_point_lock_scores_later_throws_on_the_kept_face(point_lock, hand):
    assert last_hand(bar_dice("Joe: 11623 keep 116, 11655", point_lock=point_lock)) == hand


def test_point_lock_on_locks_nothing_while_only_ones_are_kept():
    assert last_hand(bar_dice("Joe: 11623 keep 11, 11655", point_lock="on")) == "45"


def test_point_lock_on_makes_hands_that_cannot_be_thrown_at_once():
    assert last_hand(bar_dice("Joe: 22 in 2", point_lock="on")) == "22"
    with refused("impossible-call"):
        bar_dice("Joe: 22 in 1", point_lock="on")


@pytest.mark.parametrize(("five_aces", "hand", "winner"), [("56", "56", "Joe"), ("top", "five-aces", "Kim")])
def test_five_aces(five_aces, hand, winner):
    game = bar_dice("Joe: 16666", "Kim: 11111", players=TWO, five_aces=five_aces)
    assert (last_hand(game), last_round(game)["winner"]) == (hand, winner)


@pytest.mark.parametrize(("ties", "may_stand"), [("earlier", False), ("again", True)])
def test_ties_again_lets_a_level_hand_stand(ties, may_stand):
    assert ("stand" in bar_dice("Joe: 43 in 1", "Kim: 13332 ?", limit="none", ties=ties).legal) == may_stand


def test_ties_again_voids_a_round_with_two_leaders_for_everyone():
    game = bar_dice("Joe: 25 in 2", "Kim: 43 in 2", "Jim: 43 in 2", ties="again")
    assert last_round(game)["winner"] is None
    assert playing(game) == ["Joe", "Kim", "Jim"]


@pytest.mark.parametrize("jim", ["44 in 2", "43 in 1"])
def test_ties_again_forgets_a_tie_that_is_beaten(jim):
    assert last_round(bar_dice("Joe: 43 in 2", "Kim: 43 in 2", f"Jim: {jim}", ties="again"))["winner"] == "Jim"


@pytest.mark.parametrize(("final", "horses"), [(1, 1), (3, 2), (5, 3)])
def test_final_is_the_best_of_so_many(final, horses):
    kim_loses = ["Kim: 25 in 1", "Joe: 26 in 1"]
    assert not bar_dice(*kim_loses * (horses - 1), players=TWO, first="Kim", final=final).over
    assert bar_dice(*kim_loses * horses, players=TWO, first="Kim", final=final).loser == "Kim"


@pytest.mark.parametrize(("opener", "name"), [("after-winner", "Kim"), ("hammer", "Jim")])
def test_opener(opener, name):
    assert bar_dice("Joe: 43 in 1", "Kim: nothing", "Jim: nothing", opener=opener).to_move == name


def test_opener_hammer_passes_back_from_a_winner_who_threw_last():
    assert bar_dice("Joe: 43 in 1", "Kim: nothing", "Jim: 44 in 1", opener="hammer").to_move == "Kim"


def test_opener_hammer_stays_with_a_winner_of_the_final():
    assert bar_dice("Joe: 43 in 1", "Kim: 44 in 1", players=TWO, opener="hammer").to_move == "Kim"


def test_opener_hammer_leaves_a_void_round_its_opener():
    assert bar_dice("Joe: nothing", "Kim: nothing", "Jim: nothing", opener="hammer").to_move == "Joe"


def test_tavern_flops_ties_and_passes_the_hammer():
    tie = ["Joe: 13332", "Kim: 11336", "Jim: 23456"]
    game = bar_dice(*tie, "Joe: 16666", "Kim: 12345", "Jim: 23456", rules="tavern")
    assert [outcome.winner for outcome in game.rounds] == [None, 0]
    assert (playing(game), game.throw_limit) == (["Jim", "Kim"], 3)
