"""What holds for every game under every combination of house rules, and agreement with a second referee."""

import pickle
import random

import pytest

from dicecup.games.catalogue import RULEBOOKS
from dicecup.games.dice import Cup
from dicecup.games.errors import IllegalMove
from dicecup.games.game import new_game
from dicecup.record import read_record, verdict, write_record
from dicecup.words import LANGUAGES, explain, say
from tests.support.random_games import random_positions, random_table
from tests.support.twin import subsets, text
from tests.support.twin_games import HOUSE_RULES, PRESETS, make_twin

pytestmark = pytest.mark.parametrize("name", RULEBOOKS)

NONSENSE = ["", " ", "Roll", "roll ", "keep", "keep 0", "keep 7", "keep 61", "keep none", "covered", "undo", "start"]
NONSENSE += ["stand covered", "call", "call 46", "call 46 in 0", "call nothing in 3", "lift ", "lift covered"]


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


def test_the_house_rules_and_presets_are_those_of_the_rules_page(name):
    book = RULEBOOKS[name]
    assert {rule.name: (rule.default, set(rule.values)) for rule in book.house_rules} == {
        rule: (values[0], set(values)) for rule, values in HOUSE_RULES[name].items()
    }
    assert book.presets == PRESETS[name]


@pytest.mark.parametrize("seed", range(40))
def test_a_second_referee_agrees_on_every_position(name, seed):
    rng = random.Random(seed)
    check_against_twin(rng, random_table(rng, name))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_a_second_referee_agrees_on_many_more_games(name, seed):
    rng = random.Random(f"many {seed}")
    for _ in range(60):
        check_against_twin(rng, random_table(rng, name))


@pytest.mark.parametrize("players", range(2, 33))
def test_every_game_ends_with_one_loser_and_all_its_tokens(name, players):
    rng = random.Random(players)
    table = random_table(rng, name, players)
    *under_way, game = random_positions(rng, table, calls=0.05)
    assert all(each.loser is None and each.legal and each.to_move in each.players for each in under_way)
    assert game.loser in game.players
    assert (game.to_move, game.legal, game.calls) == (None, (), ())
    for outcome in game.rounds:
        board = game.referee.score.board(outcome.settlement.after)
        if "tokens" in board:
            assert min(*board["tokens"], board["stack"]) >= 0
            assert sum(board["tokens"]) + board["stack"] == int(game.rules.value("tokens"))
    assert read_record(write_record(game)).game == game


def moves_to_try(game, rng):
    """Moves of every form, most of them illegal here. Numbers are left out of calls, as they have many spellings."""
    near = {text(kept) for kept in subsets((*game.dice, 1, 1, 6))} - {""}
    throws = ["roll", *(f"keep {kept}" for kept in sorted(near))]
    hands = [hand for hand in game.referee.turn.hands if len(hand) != 3]
    hands = [*rng.sample(hands, 8), "covered", "jule", "five-aces", "47", "schock-1"]
    return [
        *NONSENSE,
        *("stand", "lift", "call nothing"),
        *(move + cover for move in throws for cover in ("", " covered")),
        *(f"call {hand} in {count}" for hand in hands for count in (1, 2, 3, 4)),
        *(f"lift {hand}" for hand in hands),
    ]


@pytest.mark.parametrize("seed", range(25))
def test_every_listed_move_is_accepted_and_every_other_refused_in_words(name, seed):
    rng = random.Random(seed)
    positions = list(random_positions(rng, random_table(rng, name)))
    for game in [*rng.choices(positions, k=12), positions[-1]]:
        listed = {*game.legal, *game.calls}
        for move in sorted(listed):
            assert game.play(move, Cup(seed)) != game
        for move in moves_to_try(game, rng):
            if move not in listed:
                with pytest.raises(IllegalMove) as refusal:
                    game.play(move, Cup(seed))
                assert all(explain(refusal.value, language) for language in LANGUAGES)


@pytest.mark.parametrize("seed", range(25))
def test_any_position_is_the_same_after_a_record_a_pickle_or_an_undo(name, seed):
    rng = random.Random(seed)
    positions = list(random_positions(rng, random_table(rng, name)))
    for index in [0, *rng.choices(range(len(positions)), k=12), len(positions) - 1]:
        game = positions[index]
        assert read_record(write_record(game)).game == game
        assert pickle.loads(pickle.dumps(game)) == game
        assert index == 0 or game.undo() == positions[index - 1]


@pytest.mark.parametrize("seed", range(25))
def test_every_round_has_its_reasons_in_every_language(name, seed):
    rng = random.Random(seed)
    *_, game = random_positions(rng, random_table(rng, name))
    for outcome in game.rounds:
        reasons = game.reasons(outcome)
        assert reasons
        assert all(say(f"reason.{code}", language, **facts) for code, facts in reasons for language in LANGUAGES)


def test_a_move_leaves_the_game_before_it_as_it_was(name):
    game = new_game(name, ["Anna", "Ben"], first="Anna")
    game.play("roll", Cup(1))
    assert game == new_game(name, ["Anna", "Ben"], first="Anna")
    assert hash(game) == hash(game.restart())
