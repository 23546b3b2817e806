"""What holds for every game under every combination of house rules. A game gets these by being listed."""

import pickle
import random
import re

import msgspec
import pytest
from pettingzoo.test import api_test

from dicecup.cli.terminal.typed import read_move
from dicecup.envs import env
from dicecup.errors import IllegalMove
from dicecup.games.catalogue import KINDS, RULEBOOKS, resolve_rules
from dicecup.games.dice import Cup
from dicecup.games.game import new_game
from dicecup.record import read_record, write_record
from dicecup.solver import BOTS
from dicecup.table.game_info import all_games, hands_of, notation_of
from dicecup.words import LANGUAGES, explain, file_texts, hand_name, say, texts
from tests.support.pure_table import PureTable
from tests.support.random_games import random_positions, random_table
from tests.support.terminal import dicecup
from tests.support.twin import subsets, text

pytestmark = pytest.mark.parametrize("name", RULEBOOKS)

NONSENSE = ["", " ", "Roll", "roll ", "keep", "keep 0", "keep 7", "keep 61", "keep none", "covered", "undo", "start"]
NONSENSE += ["stand covered", "call", "call 46", "call 46 in 0", "call nothing in 3", "lift ", "lift covered"]


def partly_slow(values, quick):
    return [pytest.param(value, marks=[] if value in quick else pytest.mark.slow) for value in values]


@pytest.mark.parametrize("players", partly_slow(range(2, 33), quick=[*range(2, 10), 32]))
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
    boards = [game.referee.score.scoreboard(outcome.settlement.after) for outcome in game.rounds]
    assert len({tuple(each.mark for each in board.marks) for board in boards}) == 1
    assert all(len(each.counts) == players and min(each.counts) >= 0 for board in boards for each in board.marks)
    assert read_record(write_record(game)).game == game


def moves_to_try(game, rng):
    """Moves of every form, most of them illegal here. Numbers are left out of calls, as they have many spellings."""
    near = {text(kept) for kept in subsets((*game.dice, 1, 1, 6))} - {""}
    throws = ["roll", *(f"keep {kept}" for kept in sorted(near))]
    hands = [hand for hand in game.referee.turn.hands if len(hand) != 3]
    hands = [*rng.sample(hands, min(8, len(hands))), "covered", "jule", "five-aces", "47", "schock-1"]
    return [
        *NONSENSE,
        *("stand", "lift", "call nothing"),
        *(move + cover for move in throws for cover in ("", " covered")),
        *(f"call {hand}" for hand in hands),
        *(f"call {hand} in {count}" for hand in hands for count in range(1, game.referee.turn.max_throws + 2)),
        *(f"lift {hand}" for hand in hands),
    ]


def gives_optional_throws(game, move, listed):
    """Where calls are listed without their throws, they may still give any that could be true."""
    call, _, throws = move.partition(" in ")
    if game.referee.round.calls_throws or call not in listed or call == "call nothing" or not throws:
        return False
    return 0 < int(throws) <= game.throw_limit


@pytest.mark.parametrize("seed", partly_slow(range(25), quick=range(8)))
def test_every_listed_move_is_accepted_and_every_other_refused_in_words(name, seed):
    rng = random.Random(seed)
    positions = list(random_positions(rng, random_table(rng, name)))
    for game in [*rng.choices(positions, k=12), positions[-1]]:
        listed = {*game.legal, *game.calls}
        for move in sorted(listed):
            assert game.play(move, Cup(seed)) != game
        for move in moves_to_try(game, rng):
            if move not in listed and not gives_optional_throws(game, move, listed):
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_its_own_words_are_in_every_language_with_the_same_facts(name, language):
    def facts_by_key(language):
        files = sorted((KINDS[name].words / language).glob("*.toml"))
        own = {(path.name, key): text for path in files for key, text in file_texts(path).items()}
        return {key: set(re.findall(r"\{(\w+)\}", text)) - {"count"} for key, text in own.items()}

    assert facts_by_key(language) == facts_by_key("en") != {}


def test_every_hand_has_a_name_and_keys_of_its_own(name):
    (info,) = (info for info in all_games().games if info.game == name)
    for preset in info.presets:
        hands = notation_of(resolve_rules(name, preset)).hands
        assert {hand.hand for hand in hands_of(resolve_rules(name, preset)).hands} <= {hand.hand for hand in hands}
        taps = [tuple(map(msgspec.structs.astuple, hand.keys)) for hand in hands]
        assert all(sum(other[: len(keys)] == keys for other in taps) == 1 for keys in taps)
        for language in LANGUAGES:
            assert len({hand_name(hand.hand, language) for hand in hands}) == len(hands)
            assert {label.words for hand in hands for label in (hand.name, *hand.keys)} <= {"", *texts(language)}
            assert all(say(f"mark.{mark.name}", language, count=count) for mark in info.marks for count in (1, 2))


@pytest.mark.parametrize("seed", range(12))
def test_every_move_and_call_can_be_typed_as_it_is_listed(name, seed):
    rng = random.Random(seed)
    for game in rng.choices(list(random_positions(rng, random_table(rng, name))), k=12):
        assert all(read_move(game, move, real=real) == (move, ()) for move in game.legal for real in (False, True))
        assert all(game.play(*read_move(game, call, real=True)) == game.play(call) for call in game.calls)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_terminal_plays_saves_and_replays_it(name, language, tmp_path):
    rng, file = random.Random(1), tmp_path / "game.txt"
    *_, game = random_positions(rng, {"game": name, "players": ["Anna", "Ben", "Cem"]})
    typed = [f"{step.move}, {text(step.thrown)}" if step.thrown else step.move for step in game.steps]
    played = dicecup("play", name, *game.players, "--real", "--save", file, "--lang", language, typed=typed)
    assert (played.status, played.err) == (0, "")
    assert read_record(file.read_bytes()).game == game
    assert say("terminal.buys", language, player=game.loser) in dicecup("replay", file, "--lang", language).out


@pytest.mark.parametrize("level", BOTS)
def test_bots_play_it_to_the_end(name, level):
    game, cup = new_game(name, ["Anna", "Ben"]), Cup(1)
    while not game.over:
        game = game.play(BOTS[level](game), cup)
    assert game.loser in game.players


# PettingZoo says this of every environment with an action mask but its own.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably", "ignore:Observation is not a NumPy")
def test_it_is_a_pettingzoo_environment(name):
    api_test(env(name, 3), num_cycles=50)


@pytest.mark.parametrize("dice", ["virtual", "real"])
def test_a_table_plays_it_from_its_view_alone_and_books_the_loss(name, dice):
    rng, table = random.Random(1), PureTable("Anna", "Ben", "Cem", game=name, dice=dice)
    view = table.do("start")
    while not view.over:
        assert msgspec.json.encode(view)
        assert not view.game.score.stage or f"page.stage.{view.game.score.stage}" in texts("en")
        if view.game.calls and rng.random() < 0.5:
            view = table.do(rng.choice(view.game.calls).move)
        else:
            move = rng.choice(view.legal)
            faces = list(Cup(view.version)(table.state.match.game.dice_for(move))) if dice == "real" else None
            view = table.do(move, by=view.to_move if dice == "virtual" else "host", dice=faces)
    assert list(table.owed) == [view.loser]
