"""C1 to C6, which all games share."""

import pytest

from dicecup.games.catalogue import RULEBOOKS
from dicecup.games.dice import Cup
from dicecup.games.game import new_game
from tests.support.records import bar_dice, keeps, last_hand, playing, refused, schock

every_game = pytest.mark.parametrize("name", RULEBOOKS)
both_tables = pytest.mark.parametrize("table", [bar_dice, schock])


def people(count):
    return [f"P{number}" for number in range(count)]


@every_game
@pytest.mark.parametrize("count", [2, 32])
def test_c1_two_to_thirty_two_play(name, count):
    assert new_game(name, people(count)).players == tuple(people(count))


@every_game
@pytest.mark.parametrize("count", [0, 1, 33])
def test_c1_fewer_or_more_are_refused(name, count):
    with refused("player-count", count=count):
        new_game(name, people(count))


@both_tables
def test_c1_a_round_goes_clockwise_from_its_opener(table):
    assert playing(table(players="A, B, C, D", first="C")) == ["C", "D", "A", "B"]


@both_tables
def test_c2_the_highest_die_opens(table):
    game = table("A: 2", "B: 6", "C: 5", players="A, B, C", first=None)
    assert playing(game) == ["B", "C", "A"]
    assert game.rounds == ()


@both_tables
def test_c2_only_those_tied_for_the_highest_throw_again_in_seat_order(table):
    tied = ["A: 5", "B: 2", "C: 5", "D: 2"]
    assert table(*tied, players="A, B, C, D", first=None).to_move == "A"
    assert table(*tied, "A: 1", players="A, B, C, D", first=None).to_move == "C"
    assert playing(table(*tied, "A: 1", "C: 1", "A: 1", "C: 2", players="A, B, C, D", first=None))[0] == "C"


@every_game
def test_c2_the_roll_off_is_one_die_and_nothing_else(name):
    game = new_game(name, ["A", "B"])
    assert (game.legal, game.calls, game.dice_for("roll")) == (("roll",), (), 1)
    with refused("dice-count"):
        game.play("roll", [1, 2, 3])


@every_game
def test_c2_naming_who_is_first_skips_the_roll_off(name):
    game = new_game(name, ["A", "B"], first="B")
    assert game.to_move == "B"
    assert game.dice_for("roll") > 1


@pytest.mark.parametrize(("table", "dice"), [(bar_dice, 5), (schock, 3)])
def test_c3_the_first_throw_is_of_all_the_dice(table, dice):
    assert table().legal == ("roll",)
    assert len(table().play("roll", Cup(1)).dice) == dice


def test_c3_a_player_stands_or_keeps_some_dice_or_none():
    assert set(schock("Anna: 114 ?").legal) == {"stand", "roll", "keep 1", "keep 11"}


def test_c3_at_least_one_die_is_thrown():
    with refused("keep-all"):
        bar_dice("Joe: 11666 ?").play("keep 11666")
    with refused("keep-all"):
        schock("Anna: 111 ?").play("keep 111")


def test_c3_the_last_throw_ends_the_turn_by_itself():
    assert schock("Anna: 246, 246 ?").play("roll", [2, 4, 6]).to_move == "Ben"


def test_c4_the_last_dice_count_and_not_an_earlier_better_hand():
    assert last_hand(bar_dice("Joe: 16666 keep 1, 12234")) == "32"
    assert last_hand(bar_dice("Joe: 16666, 23456, 23456")) is None
    assert last_hand(schock("Anna: 116 keep 1, 122")) == "221"


def test_c5_kept_dice_stay_kept_until_the_turn_ends():
    game = bar_dice("Joe: 16234 keep 16, 16255 ?")
    assert keeps(game) == {"16", "126", "156", "1256", "1556"}
    with refused("kept-stay-kept"):
        game.play("keep 155", [1, 2])
    with refused("kept-stay-kept"):
        schock("Anna: 135 keep 1, 124 ?").play("roll", [1, 2, 3])


def test_c5_nothing_is_kept_from_one_turn_to_the_next():
    game = schock("Anna: 135 keep 1, 124")
    assert (game.dice, game.legal, game.dice_for("roll")) == ((), ("roll",), 3)


@every_game
def test_c6_a_game_ends_with_one_loser_and_then_takes_no_move(name):
    game, cup = new_game(name, people(5)), Cup(6)
    while not game.over:
        assert game.loser is None
        game = game.play(game.legal[0], cup)
    assert game.loser in people(5)
    with refused("game-over", loser=game.loser):
        game.play("roll", cup)


@pytest.mark.parametrize("dice", [[1, 2, 7], [0, 1, 2], [1, 2, 3.0], [1, 2, True], "123"])
def test_a_die_shows_a_whole_number_from_one_to_six(dice):
    with refused("bad-face"):
        schock().play("roll", dice)


def test_a_throw_is_given_as_all_the_dice_or_as_those_just_thrown():
    game = schock("Anna: 135 ?")
    assert game.play("keep 1", [4, 1, 2]) == game.play("keep 1", [4, 2])
    with refused("kept-die-missing"):
        game.play("keep 1", [2, 3, 4])
    with refused("dice-count"):
        game.play("keep 1", [2])


def test_a_move_that_throws_nothing_leaves_the_cup_as_it_was():
    cup = Cup(1)
    schock("Anna: 135 ?", cover="last").play("stand", cup).play("roll covered", cup)
    assert cup(5) == Cup(1)(5)


def test_an_unknown_game_preset_rule_or_value_is_refused_with_the_valid_ones():
    with refused("unknown-game", valid=list(RULEBOOKS)):
        new_game("yacht", people(2))
    with refused("unknown-preset", valid=["classic", "tavern"]):
        new_game("bar-dice", people(2), rules="stammtisch")
    with refused("unknown-rule", rule="tokens"):
        new_game("bar-dice", people(2), house={"tokens": 13})
    with refused("unknown-value", valid=["off", "last", "third", "choice", "free", "free-last"]):
        new_game("schock", people(2), house={"cover": "on"})


def test_a_house_rule_overrides_its_preset():
    rules = new_game("schock", people(2), rules="jule", house={"tokens": 9, "sixes": False}).rules
    assert [rules.value(rule) for rule in ("tokens", "sixes", "jule")] == ["9", "off", "on"]
