import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecup.cli.terminal.typed import read_move
from dicecup.errors import DicecupError
from dicecup.games.dice import Cup
from dicecup.games.game import new_game
from dicecup.words import explain
from tests.support.records import bar_dice, refused, schock

FIRST_THROW = schock("Anna: 116 ?")
KEPT = schock("Anna: 135 keep 1, 114 ?")
MUST_COVER = schock("Anna: 246, 114 ?", cover="last")
SHIP, THREES = (new_game(game, ["Joe", "Kim"], first="Joe") for game in ("ship-captain-crew", "threes"))
TO_LIFT = schock("Anna: 246", "Ben: covered", players="Anna, Ben", cover="last")


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        (schock(), "", "roll"),
        (FIRST_THROW, "R", "roll"),
        (FIRST_THROW, "s", "stand"),
        (FIRST_THROW, "11", "keep 11"),
        (FIRST_THROW, "k 1-1", "keep 11"),
        (FIRST_THROW, "keep none", "roll"),
        (bar_dice("Joe: 11356 ?"), "Keep 6 1 1", "keep 116"),
        (MUST_COVER, "11", "keep 11 covered"),
        (MUST_COVER, "r", "roll covered"),
        (schock(cover="choice"), "c", "roll covered"),
        (TO_LIFT, "l", "lift"),
    ],
)
def test_short_forms(game, typed, move):
    assert read_move(game, typed, real=False) == (move, ())


@pytest.mark.parametrize(
    ("game", "typed", "move", "dice"),
    [
        (schock(), "6 4 2", "roll", (2, 4, 6)),
        (schock(), "6,4,2", "roll", (2, 4, 6)),
        (schock(), "roll 642", "roll", (2, 4, 6)),
        (schock(), "Schock 4 in two", "call schock-4 in 2", ()),
        (FIRST_THROW, "keep 1 1", "keep 11", ()),
        (FIRST_THROW, "keep 11 5", "keep 11", (5,)),
        (FIRST_THROW, "keep 1-1, 115", "keep 11", (1, 1, 5)),
        (KEPT, "25", "keep 1", (2, 5)),
        (MUST_COVER, "11 c", "keep 11 covered", ()),
        (TO_LIFT, "126", "lift", (1, 2, 6)),
        (TO_LIFT, "schock aus", "lift schock-aus", ()),
        (SHIP, "8", "call cargo-8", ()),
        (SHIP, "65412", "roll", (1, 2, 4, 5, 6)),
        (SHIP.play("roll", (1, 2, 4, 5, 6)), "12", "keep 456", (1, 2)),
        (THREES, "0", "call total-0", ()),
        (THREES, "12", "call total-12", ()),
        (THREES, "3 3 4 5 6", "roll", (3, 3, 4, 5, 6)),
        (new_game("threes", ["Joe", "Kim"]), "3", "roll", (3,)),
    ],
)
def test_real_dice_come_with_the_move_or_in_its_place(game, typed, move, dice):
    assert read_move(game, typed, real=True) == (move, dice)


def test_enter_never_chooses_between_moves():
    with refused("no-move"):
        read_move(FIRST_THROW, "", real=False)


def test_spaced_dice_that_could_be_split_in_two_ways_need_their_comma():
    with refused("keep-needs-comma"):
        read_move(bar_dice("Joe: 11356 ?"), "keep 1 1 1 3 6", real=True)


@given(
    st.sampled_from([schock(first=None), bar_dice(), FIRST_THROW, KEPT, MUST_COVER, TO_LIFT, SHIP, THREES]),
    st.lists(st.sampled_from([*"1167, rklsc?", "keep", "none", "call", " in ", "nothing"]) | st.text(max_size=2)),
    st.booleans(),
)
def test_anything_typed_is_a_move_or_is_refused_in_words(game, pieces, real):
    try:
        move, dice = read_move(game, "".join(pieces), real=real)
        game.play(move, dice if real else Cup(1))
    except DicecupError as error:
        assert explain(error)
    else:
        assert real or move in game.legal
