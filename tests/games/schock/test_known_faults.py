"""Faults that Schock programs are prone to."""

import pytest

from dicecup.words import LANGUAGES, hand_name
from tests.support.records import keeps, last_hand, last_round, playing, refused, schock, tokens


def test_schock_aus_moves_the_tokens_that_players_hold_as_well_as_the_stack():
    game = schock("Anna: 114", "Ben: 221", "Cem: 642", "Ben: 642", "Cem: 221", "Anna: 111", aus="all")
    assert (tokens(game), last_round(game)["paid"], game.loser) == ([0, 0, 13], 13, "Cem")


def test_an_equal_hand_is_compared_with_every_player_and_not_only_the_one_before():
    assert last_round(schock("Anna: 532", "Ben: 653", "Cem: 532"))["loser"] == "Cem"
    assert last_round(schock("Anna: 653", "Ben: 532", "Cem: 653"))["winner"] == "Anna"


def test_sixes_are_not_turned_on_the_last_throw():
    assert last_hand(schock("Anna: 246, 246, 166", sixes="on")) == "661"
    assert last_hand(schock("Anna: 246", "Ben: 166", sixes="on")) == "661"
    with refused("over-the-limit"):
        schock("Anna: 246", "Ben: 166 keep 11, 114", sixes="on")


@pytest.mark.parametrize("limit", [1, 2])
def test_a_followers_turn_ends_at_the_openers_limit(limit):
    game = schock(f"Anna: 642 in {limit}")
    for _ in range(limit):
        assert game.to_move == "Ben"
        game = game.play("roll", [2, 2, 1])
    assert game.to_move == "Cem"


def test_a_kept_one_does_not_survive_into_the_next_round_or_the_final():
    first_half = ["Anna: 246, 653", "Ben: 246", "Cem: 135 keep 1, 122"]
    second_half = ["Cem: 246, 653", "Anna: 246", "Ben: 135 keep 1, 122"]
    for turns in (first_half, first_half + second_half):
        game = schock(*turns, halves=2, tokens=1)
        assert (game.dice, keeps(game)) == ((), {""})
        assert game.play("roll", [4, 5, 6]).hand == "street-456"


def test_a_turn_does_not_end_without_a_throw():
    with refused("throw-first"):
        schock("Anna: 246").play("stand")
    with refused("unknown-call"):
        schock().play("call 642 in 0")


def test_safe_players_are_not_asked_to_act():
    turns = ["Anna: 653", "Ben: 221", "Cem: 642", "Ben: 653", "Cem: 221", "Anna: 642"]
    assert playing(schock(*turns, tokens=2)) == ["Cem", "Ben"]
    with refused("record-out-of-turn", player="Ben"):
        schock(*turns, "Cem: 642", "Anna: 642", tokens=2)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_built_123_does_not_look_like_a_street(language):
    built, thrown = last_hand(schock("Anna: 156 keep 1, 123")), last_hand(schock("Anna: 123"))
    assert (built, thrown) == ("321", "street-123")
    assert hand_name(built, language) == "321" != hand_name(thrown, language)
