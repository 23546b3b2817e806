"""Each value of each house rule, beside what `classic` does with the same dice."""

import pytest

from dicecup import new_game
from tests.support.records import keeps, last_hand, last_round, playing, refused, schock, tokens

TWO = "Anna, Ben"
# With one token, each of these rounds loses a half.
BEN_LOSES = ["Anna: 653", "Ben: 221", "Cem: 642"]
THEN_CEM_LOSES = ["Ben: 653", "Cem: 221", "Anna: 642"]


@pytest.mark.parametrize(("count", "paid", "loser"), [(1, 1, "Ben"), (6, 6, "Ben"), (7, 6, None), (30, 6, None)])
def test_tokens_is_the_size_of_the_stack(count, paid, loser):
    game = schock("Anna: 116", "Ben: 221", "Cem: 642", tokens=count)
    assert (last_round(game)["paid"], game.loser) == (paid, loser)


@pytest.mark.parametrize("count", [0, 31, -1, 1.5, "many"])
def test_tokens_are_one_to_thirty(count):
    with refused("unknown-value"):
        schock(tokens=count)


def test_halves_2_puts_the_tokens_back_and_everyone_plays_from_the_loser():
    game = schock(*BEN_LOSES, halves=2, tokens=1)
    assert (game.over, tokens(game), playing(game)) == (False, [0, 1, 0], ["Ben", "Cem", "Anna"])
    assert tokens(schock(*BEN_LOSES, *THEN_CEM_LOSES, halves=2, tokens=1)) == [0, 0, 1]


def test_halves_2_losing_both_loses_the_game():
    assert schock(*BEN_LOSES, "Ben: 221", "Cem: 642", "Anna: 653", halves=2, tokens=1).loser == "Ben"


def test_halves_2_two_losers_play_the_final_alone_from_the_second():
    assert playing(schock(*BEN_LOSES, *THEN_CEM_LOSES, halves=2, tokens=1)) == ["Cem", "Ben"]
    assert schock(*BEN_LOSES, *THEN_CEM_LOSES, "Cem: 653", "Ben: 221", halves=2, tokens=1).loser == "Ben"


@pytest.mark.parametrize(("aus", "held"), [("uncounted", [0, 0, 1]), ("all", [0, 0, 13]), (8, [0, 0, 8])])
def test_aus(aus, held):
    assert tokens(schock("Anna: 111", "Ben: 653", "Cem: 221", aus=aus)) == held


def test_aus_all_falls_on_the_last_when_everyone_has_it():
    assert schock("Anna: 111", "Ben: 111", "Cem: 111", aus="all").loser == "Cem"


def test_a_priced_aus_is_paid_once_and_even_beside_a_dearer_221():
    assert tokens(schock("Anna: 111", "Ben: 111", "Cem: 111", aus=7)) == [0, 0, 7]
    game = schock("Anna: 221", "Ben: 111", "Cem: 124", aus=7, high_221=9, jule="on")
    assert tokens(game) == [0, 0, 7]
    assert [reason.code for reason in game.reasons(game.rounds[0])] == ["loses.by-hand", "from-stack"]


def test_keep_any():
    assert keeps(schock("Anna: 156 ?", keep="any")) == {"", "1", "5", "6", "15", "16", "56"}


@pytest.mark.parametrize(("take_back", "kept"), [("off", {"11"}), ("on", {"", "1", "11"})])
def test_take_back(take_back, kept):
    assert keeps(schock("Anna: 113 keep 11, 112 ?", take_back=take_back)) == kept


@pytest.mark.parametrize(
    ("value", "counts"),
    [("first-throw", [True, False, False]), ("one-throw", [True, True, False]), ("built", [True, True, True])],
)
@pytest.mark.parametrize(("rule", "other", "dice"), [("street", "bock", "456"), ("bock", "street", "444")])
def test_street_and_bock(rule, other, dice, value, counts):
    turns = [dice, f"246, {dice}", f"246 keep 4, {dice}"]

    def counted(changed):
        return [last_hand(schock(f"Anna: {turn}", keep="any", **{changed: value})).startswith(rule) for turn in turns]

    assert counted(rule) == counts
    assert counted(other) == [True, False, False]


def test_street_one_throw_counts_once_every_kept_die_is_taken_back():
    assert last_hand(schock("Anna: 135 keep 1, 135 keep none, 456", street="one-throw", take_back="on")) == "street-456"


@pytest.mark.parametrize(
    ("turn", "keep", "kept"),
    [
        ("366", "ones", {"", "1"}),
        ("166", "ones", {"", "1", "11"}),
        ("666", "ones", {"", "1", "11"}),
        ("356", "ones", {""}),
        ("366", "any", {"", "3", "6", "36", "66", "1", "13"}),
        ("666", "any", {"", "6", "66", "1", "16", "11"}),
        ("135 keep 1, 166", "ones", {"1", "11"}),
    ],
)
def test_sixes_on_turns_all_but_one_of_the_sixes(turn, keep, kept):
    assert keeps(schock(f"Anna: {turn} ?", sixes="on", keep=keep)) == kept


def test_sixes_on_turns_only_sixes_of_the_same_throw():
    game = schock("Anna: 236 keep 6, 366 ?", sixes="on", keep="any", take_back="on")
    assert keeps(game) == {"", "3", "6", "36", "66"}


def test_sixes_on_makes_no_hand_without_another_throw():
    assert last_hand(schock("Anna: 166", sixes="on")) == "661"
    assert last_hand(schock("Anna: 166 keep 11, 114", sixes="on")) == "schock-4"


@pytest.mark.parametrize(
    ("sixes", "turns", "refusal"),
    [
        ("first-throw", ["Anna: 246, 366 keep 1, 114"], "sixes-first-throw"),
        ("per-throw", ["Anna: 246, 666 keep 11, 114"], "sixes-per-throw"),
        ("per-throw", ["Anna: 642 in 2", "Ben: 666 keep 11, 114"], "sixes-per-throw"),
    ],
)
def test_sixes_that_it_is_too_late_to_turn(sixes, turns, refusal):
    assert last_hand(schock(*turns, sixes="on")) == "schock-4"
    with refused(refusal):
        schock(*turns, sixes=sixes)


def test_sixes_off_turns_none():
    with refused("keep-not-on-table"):
        schock("Anna: 366 keep 1, 114")


def test_cover_off_covers_nothing():
    with refused("may-not-cover"):
        schock("Anna: 246, 246, covered")


def test_cover_last_covers_the_openers_third_throw_and_no_earlier_one():
    assert set(schock("Anna: 135 ?", cover="last").legal) == {"stand", "roll", "keep 1"}
    assert set(schock("Anna: 246, 135 ?", cover="last").legal) == {"stand", "roll covered", "keep 1 covered"}
    with refused("must-cover"):
        schock("Anna: 246, 135, 114", cover="last")


def test_cover_last_covers_the_others_even_at_a_limit_of_one():
    assert schock("Anna: 246", cover="last").legal == ("roll covered",)


def test_cover_last_lifts_the_cups_after_the_last_turn_in_the_rounds_order():
    turns = ["Cem: 246, 135 keep 1, covered", "Anna: 114", "Ben: 246, 246, covered"]
    game = schock(*turns, cover="last", first="Cem")
    assert (game.rounds, game.to_move, game.legal, game.dice_for("lift")) == ((), "Cem", ("lift",), 2)
    game = game.play("lift", [1, 5])
    assert (game.rounds, game.to_move) == ((), "Ben")
    hands = [turn["hand"] for turn in last_round(game.play("lift", [4, 4, 4]))["turns"]]
    assert hands == ["schock-5", "schock-4", "444"]


def test_cover_last_takes_no_dice_for_a_covered_throw_so_that_nobody_can_know_them():
    def cup(count):
        raise AssertionError("the dice were asked for")

    game = schock("Anna: 246", cover="last")
    assert game.play("roll covered", cup).to_move == "Cem"
    with refused("no-dice-wanted"):
        game.play("roll covered", [1, 1, 1])


def test_cover_last_counts_a_covered_first_throw_as_a_first_throw():
    assert last_hand(schock("Anna: 246", "Ben: covered", "Ben: lifts 444", players=TWO, cover="last")) == "bock-4"


def test_cover_last_lets_a_turn_be_called_covered_or_at_once():
    covered = schock("Anna: covered in 3", "Ben: 642 in 1", "Anna: lifts schock-4", players=TWO, cover="last")
    at_once = schock("Anna: schock-4 in 3", "Ben: 642 in 1", players=TWO, cover="last")
    assert last_round(covered) == last_round(at_once)


def test_cover_last_lifts_only_what_the_kept_dice_allow():
    with refused("impossible-lift"):
        schock("Anna: 246, 113 keep 11, covered", "Ben: 642", "Anna: lifts bock-4", players=TWO, cover="last")


def test_cover_choice_lets_the_opener_cover_any_throw_which_ends_the_turn():
    assert set(schock(cover="choice").legal) == {"roll", "roll covered"}
    game = schock("Anna: 246, covered", cover="choice")
    assert (game.to_move, game.throw_limit, game.legal) == ("Ben", 2, ("roll",))
    assert set(game.play("roll", [2, 4, 6]).legal) == {"stand", "roll covered"}


def test_cover_choice_covers_nobody_after_an_open_opener():
    assert set(schock("Anna: 246, 246, 246", "Ben: 246, 246 ?", cover="choice").legal) == {"stand", "roll"}


@pytest.mark.parametrize(
    ("cover", "legal"),
    [
        ("last", {"roll covered"}),
        ("free-last", {"roll covered"}),
        ("third", {"roll"}),
        ("choice", {"roll", "roll covered"}),
        ("free", {"roll", "roll covered"}),
    ],
)
def test_loading_makes_the_openers_first_throw_the_last(cover, legal):
    assert set(schock(loading="stack", cover=cover).legal) == legal


def test_loading_first_round_is_over_even_if_it_moved_no_token():
    game = schock("Anna: 111", "Ben: 111", "Cem: 111", loading="first-round")
    assert (tokens(game), game.throw_limit, game.undo().throw_limit) == ([0, 0, 0], 3, 1)


def test_loading_has_no_roll_off():
    games = [new_game("schock", ["Anna", "Ben"], house={"loading": "stack"}, first=first) for first in (None, "Ben")]
    assert [(game.to_move, game.dice_for("roll")) for game in games] == [("Anna", 3), ("Ben", 3)]


@pytest.mark.parametrize("call", ["221 in 1", "122 in 3", "high-221 in 2", "Hohe 2-2-1 im Ersten"])
def test_high_221_is_called_by_its_dice_or_its_name(call):
    assert last_hand(schock(f"Anna: {call}", high_221=7)) == "high-221"


@pytest.mark.parametrize(("ties", "winner", "loser"), [("earlier", "Anna", "Cem"), ("fewer-throws", "Ben", "Anna")])
def test_ties(ties, winner, loser):
    result = last_round(schock("Anna: 642 in 3", "Ben: 642 in 2", "Cem: 642 in 2", ties=ties))
    assert (result["winner"], result["loser"]) == (winner, loser)


def test_jule_on_beats_schock_6_on_any_throw_and_costs_seven():
    result = last_round(schock("Anna: 246, 116", "Ben: 135 keep 1, 124", players=TWO, jule="on"))
    assert (result["turns"][1]["hand"], result["winner"], result["paid"]) == ("jule", "Ben", 7)


def test_jule_on_is_below_schock_aus():
    assert last_round(schock("Anna: 124", "Ben: 111", players=TWO, jule="on"))["winner"] == "Ben"


@pytest.mark.parametrize(("value", "winner", "paid"), [("off", "Ben", 2), ("on", "Cem", 3)])
def test_bock_over_schock_2(value, winner, paid):
    result = last_round(schock("Anna: 456", "Ben: 112", "Cem: 222", bock_over_schock_2=value))
    assert (result["winner"], result["loser"], result["paid"]) == (winner, "Anna", paid)


def test_bock_over_schock_2_leaves_schock_3_above_every_bock():
    assert last_round(schock("Anna: 666", "Ben: 113", players=TWO, bock_over_schock_2="on"))["winner"] == "Ben"


@pytest.mark.parametrize(
    ("opener", "count", "name"), [("loser", 7, "Cem"), ("most-tokens", 7, "Ben"), ("most-tokens", 8, "Cem")]
)
def test_opener_most_tokens_holds_from_the_round_that_empties_the_stack(opener, count, name):
    turns = ["Anna: 116", "Ben: 221", "Cem: 642", "Ben: 653", "Cem: 221", "Anna: 642"]
    assert schock(*turns, opener=opener, tokens=count).to_move == name


@pytest.mark.parametrize(("count", "name"), [(6, "Ben"), (5, "Cem")])
def test_opener_most_tokens_among_equals_is_the_first_clockwise_counting_the_loser(count, name):
    anna_and_cem_take_two = ["Anna: 221", "Ben: 112", "Cem: 642", "Anna: 642", "Ben: 112", "Cem: 221"]
    game = schock(*anna_and_cem_take_two, "Cem: 642", "Anna: 112", "Ben: 221", opener="most-tokens", tokens=count)
    assert game.to_move == name
