"""S1 to S10, under `classic`."""

from itertools import pairwise

import pytest

from tests.support.records import keeps, last_hand, last_round, playing, refused, schock, tokens

TWO = "Anna, Ben"
# Ben takes 6, then Cem 6, and one token is left on the stack. Cem opens.
TWELVE_GONE = ["Anna: 116", "Ben: 221", "Cem: 653", "Ben: 116", "Cem: 221", "Anna: 653"]
# Cem takes the last: Anna has none, Ben 6 and Cem 7. Cem opens.
STACK_EMPTY = [*TWELVE_GONE, "Cem: 221", "Anna: 653", "Ben: 654"]


@pytest.mark.parametrize(
    ("dice", "hand", "price"),
    [
        *((f"1{face}1", f"schock-{face}", face) for face in range(2, 7)),
        *((f"{face}" * 3, f"bock-{face}", 3) for face in range(2, 7)),
        *((street[::-1], f"street-{street}", 2) for street in ("123", "234", "345", "456")),
        *(("462", "642", 1), ("566", "665", 1), ("124", "421", 1), ("156", "651", 1)),
    ],
)
def test_s1_hands_and_their_prices(dice, hand, price):
    result = last_round(schock(f"Anna: {dice}", "Ben: 221", players=TWO))
    assert (result["turns"][0]["hand"], result["paid"]) == (hand, price)


BEST_FIRST = ["111", "116", "113", "112", "666", "222", "456", "345", "123", "665", "621", "554", "421", "221"]


@pytest.mark.parametrize(("better", "worse"), list(pairwise(BEST_FIRST)))
def test_s1_order(better, worse):
    assert last_round(schock(f"Anna: {worse}", f"Ben: {better}", players=TWO))["winner"] == "Ben"


@pytest.mark.parametrize(("dice", "hand"), [("444", "444"), ("456", "654"), ("114", "schock-4"), ("111", "schock-aus")])
def test_s2_after_the_first_throw_a_bock_or_street_is_a_number_and_a_schock_still_counts(dice, hand):
    assert last_hand(schock(f"Anna: 246, {dice}")) == hand


def test_s2_a_late_bock_ranks_among_the_numbers():
    assert last_round(schock("Anna: 246, 444", "Ben: 521", "Cem: 443"))["winner"] == "Ben"


def test_s3_only_ones_may_be_kept_and_they_need_not_be():
    assert keeps(schock("Anna: 166 ?")) == {"", "1"}
    assert keeps(schock("Anna: 566 ?")) == {""}
    with refused("keep-only-ones"):
        schock("Anna: 166 keep 16, 116")


@pytest.mark.parametrize("throws", [1, 2, 3])
def test_s4_the_others_have_as_many_throws_as_the_opener_took(throws):
    assert schock().throw_limit == 3
    assert schock(f"Anna: 642 in {throws}").throw_limit == throws


def test_s4_anyone_may_stand_on_anything_and_the_limit_stays():
    assert schock("Anna: 116, 116, 116", "Ben: 221").throw_limit == 3


def test_s5_the_best_hand_wins_and_the_worst_loses():
    result = last_round(schock("Anna: 642", "Ben: 532", "Cem: 653"))
    assert (result["winner"], result["loser"]) == ("Cem", "Ben")


def test_s5_of_equal_hands_the_earlier_is_the_better_at_both_ends():
    result = last_round(schock("C: 532", "D: 653", "A: 532", "B: 653", players="A, B, C, D", first="C"))
    assert (result["winner"], result["loser"]) == ("D", "A")


def test_s5_the_number_of_throws_plays_no_part():
    assert last_round(schock("Anna: 642 in 3", "Ben: 642 in 1", players=TWO))["loser"] == "Ben"


def test_s6_the_best_hand_sets_the_price():
    assert tokens(schock("Anna: 114", "Ben: 222", "Cem: 115")) == [0, 5, 0]


def test_s6_schock_aus_wins_but_the_best_other_hand_sets_the_price():
    result = last_round(schock("Anna: 221", "Ben: 111", "Cem: 333"))
    assert (result["winner"], result["loser"], result["paid"]) == ("Ben", "Anna", 3)


def test_s6_the_price_may_be_that_of_the_losers_own_hand():
    assert tokens(schock("Anna: 111", "Ben: 115", "Cem: 111")) == [0, 5, 0]


def test_s6_no_token_moves_when_every_hand_is_schock_aus():
    game = schock("Anna: 111", "Ben: 111", "Cem: 111")
    assert (tokens(game), last_round(game)["paid"], game.to_move) == ([0, 0, 0], 0, "Cem")


def test_s7_everyone_plays_while_the_stack_has_tokens():
    game = schock(*TWELVE_GONE)
    assert (tokens(game), playing(game)) == ([0, 6, 6], ["Cem", "Anna", "Ben"])


def test_s7_the_loser_takes_only_what_is_left_and_nothing_from_the_winner():
    game = schock(*TWELVE_GONE, "Cem: 116", "Anna: 221", "Ben: 653")
    assert (tokens(game), last_round(game)["paid"]) == ([1, 6, 6], 1)


def test_s8_once_the_stack_is_empty_whoever_has_no_tokens_is_safe():
    assert playing(schock(*STACK_EMPTY)) == ["Cem", "Ben"]


def test_s8_the_winner_hands_the_loser_the_price():
    assert tokens(schock(*STACK_EMPTY, "Cem: 114", "Ben: 221")) == [0, 10, 3]


def test_s8_a_winner_with_less_hands_over_all_and_is_safe():
    game = schock(*TWELVE_GONE, "Cem: 116", "Anna: 221", "Ben: 653", "Anna: 115", "Ben: 653", "Cem: 221")
    assert (tokens(game), playing(game)) == ([0, 6, 7], ["Cem", "Ben"])


def test_s8_after_schock_aus_it_is_still_the_winner_who_pays():
    game = schock(*TWELVE_GONE, "Cem: 116", "Anna: 221", "Ben: 653", "Anna: 221", "Ben: 111", "Cem: 114")
    assert tokens(game) == [5, 2, 6]


def test_s9_the_loser_opens_the_next_round():
    assert playing(schock("Anna: 642", "Ben: 532", "Cem: 653")) == ["Ben", "Cem", "Anna"]


def test_s10_whoever_holds_every_token_has_lost():
    assert schock(*STACK_EMPTY, "Cem: 221", "Ben: 115").loser is None
    assert schock(*STACK_EMPTY, "Cem: 221", "Ben: 116").loser == "Cem"


def test_s10_a_game_can_be_lost_in_the_first_phase():
    assert schock(*["Anna: 221", "Ben: 116", "Cem: 653"] * 3).loser == "Anna"


@pytest.mark.parametrize(
    ("call", "house", "hand"),
    [
        ("246 in 2", {}, "642"),
        ("141 in 3", {}, "schock-4"),
        ("456 in 1", {}, "street-456"),
        ("654 in 1", {}, "street-456"),
        ("456 in 2", {}, "654"),
        ("456 in 2", {"street": "built"}, "street-456"),
        ("456 in 2", {"street": "one-throw"}, "street-456"),
        ("123 in 2", {"street": "one-throw"}, "321"),
        ("444 in 2", {"rules": "stammtisch"}, "444"),
        ("bock-4 in 2", {"rules": "stammtisch"}, "bock-4"),
        ("124 in 2", {"jule": "on"}, "jule"),
    ],
)
def test_called_dice_are_the_number_wherever_they_could_be(call, house, hand):
    assert last_hand(schock(f"Anna: {call}", **house)) == hand


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("642 in 3", "over-the-limit"),
        ("bock-4 in 2", "impossible-call"),
        ("street-123 in 2", "impossible-call"),
        ("jule in 1", "unknown-hand"),
        ("schock-1 in 1", "unknown-hand"),
        ("nothing", "cannot-be-nothing"),
        ("covered in 2", "may-not-cover"),
    ],
)
def test_a_call_is_refused_if_no_legal_turn_ends_so(call, code):
    with refused(code):
        schock("Anna: 642 in 2", f"Ben: {call}")
