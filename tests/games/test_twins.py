"""Agreement with the rules page, and with a second referee for each game that has one."""

import random

import pytest

from dicecup.games.catalogue import RULEBOOKS
from dicecup.record import verdict, write_record
from tests.support.random_games import random_positions, random_table
from tests.support.rules_page import HOUSE_RULES, PRESETS
from tests.support.twin_games import TWINS, make_twin


def twin_of(table):
    return make_twin(table["game"], table["players"], table["rules"], table["house"], table["first"])


def check_against_twin(rng, table):
    twin = twin_of(table)
    for game in random_positions(rng, table):
        if steps := game.round_steps or game.steps:
            twin.play(steps[-1].move, steps[-1].thrown)
        position = f"{table}\n{steps[-8:]}"
        assert game.to_move == twin.to_move, position
        assert sorted(game.legal) == sorted(twin.legal()), position
        assert sorted(game.calls) == sorted(twin.calls()), position
        assert all(game.dice_for(move) == twin.dice_wanted(move) for move in game.legal), position
    assert verdict(game) == twin.verdict(), write_record(game)


@pytest.mark.parametrize("name", RULEBOOKS)
def test_the_house_rules_and_presets_are_those_of_the_rules_page(name):
    book = RULEBOOKS[name]
    assert {rule.name: (rule.default, set(rule.values)) for rule in book.house_rules} == {
        rule: (values[0], set(values)) for rule, values in HOUSE_RULES[name].items()
    }
    assert book.presets == PRESETS[name]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("name", TWINS)
def test_a_second_referee_agrees_on_every_position(name, seed):
    rng = random.Random(seed)
    check_against_twin(rng, random_table(rng, name))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", TWINS)
def test_a_second_referee_agrees_on_many_more_games(name, seed):
    rng = random.Random(f"many {seed}")
    for _ in range(60):
        check_against_twin(rng, random_table(rng, name))
