"""What a page is given, so that it need not know the games."""

import pytest
from msgspec import to_builtins

from dicecup.games.catalogue import RULEBOOKS, referee_for, resolve_rules
from dicecup.games.turn import NEW_TURN
from dicecup.table.game_info import all_games, notation_of
from tests.support.pure_table import PureTable


def test_a_game_gives_its_throws_and_its_marks():
    games = {info["game"]: info for info in to_builtins(all_games())["games"]}
    assert (games["bar-dice"]["throws"], games["bar-dice"]["calls_throws"]) == (3, True)
    assert games["bar-dice"]["marks"] == [{"name": "horse", "look": "track"}]
    assert games["schock"]["marks"] == [
        {"name": "coaster", "look": "pile"},
        {"name": "half", "look": "badge", "sign": "½"},
    ]


@pytest.mark.parametrize(
    ("game", "hand", "name", "keys"),
    [
        ("bar-dice", "43", {"figure": "43"}, [{"figure": "4", "words": "keypad.of-a-kind"}, {"figure": "43"}]),
        ("schock", "642", {"figure": "642"}, [{"figure": "6"}, {"figure": "4"}, {"figure": "2"}]),
        ("schock", "bock-4", {"figure": "4", "words": "hand.bock"}, [{"words": "hand.bock"}, {"figure": "4"}]),
        ("schock", "schock-aus", {"words": "hand.schock-aus"}, [{"words": "hand.schock-aus"}]),
    ],
)
def test_a_hand_gives_its_name_and_its_keys(game, hand, name, keys):
    (info,) = (info for info in to_builtins(notation_of(resolve_rules(game)))["hands"] if info["hand"] == hand)
    assert (info["name"], info["keys"]) == (name, keys)


@pytest.mark.parametrize("book", RULEBOOKS.values(), ids=RULEBOOKS)
def test_dice_that_are_read_out_lead_to_every_hand_that_the_referee_makes_of_them(book):
    house_rules = ({rule.name: value} for rule in book.house_rules for value in rule.values)
    for rules in {book.resolve(preset, house) for house in house_rules for preset in book.presets}:
        dice_of = {each.hand: each.dice for each in notation_of(rules).hands}
        if not any(dice_of.values()):
            continue
        turn_rules, turns = referee_for(rules).turn, [NEW_TURN]
        for throws in range(1, turn_rules.max_throws + 1):
            keeps = {kept for turn in turns for kept in turn_rules.keeps(turn)}
            turns = [turn for kept in keeps for turn in turn_rules.after_keeping(kept, throws)]
            assert all(dice_of[turn_rules.hand(turn)] == turn.dice for turn in turns)


def after(*moves, **settings):
    table = PureTable("Anna", "Ben", dice="real", **settings)
    table.do("start", seat=table.seat("Anna").id)
    for move in moves:
        table.do(move)
    return to_builtins(table.view.game)


def test_the_score_of_a_half_that_was_just_lost():
    game = after("call schock-aus in 1", "call 642 in 1", game="schock", rules="stammtisch", house={"cover": "off"})
    assert game["last_round"]["score"] == {"marks": {"coaster": (0, 13)}, "stage": "half.1", "stack": 0}
    assert game["score"] == {"marks": {"half": (0, 1)}, "stage": "half.2", "stack": 13}


def test_the_score_of_a_final():
    game = after("call 46 in 1", "call nothing", game="bar-dice")
    assert game["score"] == {"marks": {"horse": (0, 1)}, "out_of": {"horse": 2}, "stage": "final"}
    assert game["last_round"]["score"] == game["score"]
