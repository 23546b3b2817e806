"""B1 to B9, under `classic`."""

import pytest

from tests.support.records import bar_dice, keeps, last_hand, last_round, playing, refused

NO_HAND = "23456, 23456, 23456"


@pytest.mark.parametrize(
    ("dice", "hand"),
    [("11345", "35"), ("11226", "42"), ("11112", "52"), ("12345", "25"), ("11111", "56"), ("12233", "33")],
)
def test_b1_ones_are_wild_and_the_largest_set_counts_on_its_highest_face(dice, hand):
    assert last_hand(bar_dice(f"Joe: {dice}")) == hand


@pytest.mark.parametrize("dice", ["66666", "23456", "22333"])
def test_b1_dice_without_a_one_are_no_hand(dice):
    assert bar_dice(f"Joe: {dice} ?").hand is None


@pytest.mark.parametrize(
    ("joe", "kim", "winner"),
    [
        ("36 in 1", "42 in 1", "Kim"),
        ("43 in 2", "44 in 2", "Kim"),
        ("43 in 2", "43 in 1", "Kim"),
        ("44 in 2", "43 in 2", "Joe"),
        ("42 in 2", "36 in 2", "Joe"),
    ],
)
def test_b2_count_decides_then_face_then_fewer_throws(joe, kim, winner):
    assert last_round(bar_dice(f"Joe: {joe}", f"Kim: {kim}", "Jim: nothing"))["winner"] == winner


def test_b2_a_level_hand_does_not_beat_the_lead():
    assert last_round(bar_dice("Joe: 43 in 2", "Kim: 43 in 2", "Jim: 43 in 2"))["winner"] == "Joe"


def test_b2_all_day_means_in_three():
    assert bar_dice("Joe: 43 all day") == bar_dice("Joe: 43 in 3")


def test_b3_any_dice_may_be_kept_with_a_one_among_them():
    game = bar_dice("Joe: 12226 ?")
    assert keeps(game) == {"", "1", "12", "16", "122", "126", "1222", "1226"}
    with refused("keep-needs-ace"):
        game.play("keep 222", [1, 1])


def test_b3_without_a_one_all_five_go_back():
    assert bar_dice("Joe: 66666 ?").legal == ("roll",)


def test_b4_the_limit_is_three_until_someone_has_a_hand():
    assert bar_dice().throw_limit == bar_dice(f"Joe: {NO_HAND}").throw_limit == 3


def test_b4_a_quicker_lead_lowers_the_limit():
    assert bar_dice("Joe: 43 all day").throw_limit == 3
    assert bar_dice("Joe: 43 all day", "Kim: 43 in 2").throw_limit == 2
    with refused("over-the-limit"):
        bar_dice("Joe: 43 all day", "Kim: 43 in 2", f"Jim: {NO_HAND}")


def test_b4_the_limit_is_three_again_in_the_next_round():
    assert bar_dice("Joe: 43 in 1", "Kim: nothing", "Jim: nothing").throw_limit == 3


@pytest.mark.parametrize(("dice", "may_stand"), [("23456", False), ("13332", False), ("14442", True), ("15552", True)])
def test_b5_only_a_hand_that_takes_the_lead_may_stand(dice, may_stand):
    assert ("stand" in bar_dice("Joe: 44 in 2", f"Kim: {dice} ?").legal) == may_stand


def test_b5_an_opener_without_a_hand_may_not_stand():
    with refused("may-not-stand"):
        bar_dice("Joe: 66666")


def test_b5_a_leading_hand_may_throw_on():
    assert last_hand(bar_dice("Joe: 11666 keep 1166, 11266")) == "46"


def test_b6_everyone_has_a_turn_even_against_a_hand_that_cannot_be_beaten():
    game = bar_dice("Joe: 56 in 1", "Kim: 23456")
    assert (game.rounds, game.to_move) == ((), "Jim")


def test_b6_the_winner_is_safe_and_sits_out():
    game = bar_dice("A: 25 in 1", "B: 26 in 1", "C: nothing", "D: nothing", players="A, B, C, D")
    assert playing(game) == ["C", "D", "A"]


def test_b7_the_next_clockwise_from_the_winner_who_is_still_in_opens():
    first = ["A: 25 in 1", "B: nothing", "C: 26 in 1", "D: nothing"]
    game = bar_dice(*first, "D: 25 in 1", "A: nothing", "B: 26 in 1", players="A, B, C, D")
    assert playing(game) == ["D", "A"]


def test_b7_in_the_final_the_loser_of_a_round_opens_the_next():
    assert bar_dice("Joe: 43 in 1", "Kim: nothing", players="Joe, Kim").to_move == "Kim"
    assert bar_dice("Joe: 43 in 1", "Kim: 44 in 1", players="Joe, Kim").to_move == "Joe"


def test_b8_a_round_without_a_hand_is_played_again_from_the_same_opener():
    game = bar_dice(f"Kim: {NO_HAND}", f"Jim: {NO_HAND}", f"Joe: {NO_HAND}", first="Kim")
    assert last_round(game)["winner"] is None
    assert playing(game) == ["Kim", "Jim", "Joe"]


def test_b8_a_void_round_of_the_final_is_no_horse():
    void = ["Joe: nothing", "Kim: nothing"]
    assert not bar_dice(*void, *void, "Joe: 43 in 1", "Kim: nothing", players="Joe, Kim").over


def test_b9_two_lost_rounds_of_the_final_lose_the_game():
    horse_on_kim = ["Joe: 43 in 1", "Kim: nothing"]
    assert not bar_dice(*horse_on_kim, players="Joe, Kim").over
    assert bar_dice(*horse_on_kim, "Kim: 25 in 1", "Joe: 26 in 1", players="Joe, Kim").loser == "Kim"


def test_b9_a_horse_apiece_leaves_one_round():
    apiece = ["Joe: 43 in 1", "Kim: nothing", "Kim: 43 in 1", "Joe: nothing"]
    assert not bar_dice(*apiece, players="Joe, Kim").over
    assert bar_dice(*apiece, "Joe: 25 in 1", "Kim: 26 in 1", players="Joe, Kim").loser == "Joe"


def test_b9_rounds_before_the_final_are_no_horses():
    assert not bar_dice("Joe: 43 in 1", "Kim: nothing", "Jim: nothing", "Kim: 43 in 1", "Jim: nothing").over


def test_a_call_of_nothing_is_no_hand_in_as_many_throws_as_the_limit():
    turns = last_round(bar_dice("Joe: nothing", "Kim: 43 in 2", "Jim: nothing"))["turns"]
    assert [(turn["hand"], turn["throws"]) for turn in turns] == [(None, 3), ("43", 2), (None, 2)]


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("56 in 3", "over-the-limit"),
        ("42 in 1", "may-not-stand"),
        ("22 in 2", "impossible-call"),
        ("62 in 1", "unknown-hand"),
    ],
)
def test_a_call_is_refused_if_no_legal_turn_ends_so(call, code):
    with refused(code):
        bar_dice("Joe: 43 in 2", f"Kim: {call}")
