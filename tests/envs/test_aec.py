import importlib
import sys

import pytest
from pettingzoo.test import api_test, seed_test

from dicecup.envs import env
from dicecup.errors import IllegalMove
from dicecup.solver import BOTS

TABLES = [
    {"game": "bar-dice"},
    {"game": "bar-dice", "players": 32, "rules": "tavern"},
    {"game": "schock", "players": 3},
    {"game": "schock", "players": 4, "rules": "jule", "house": {"cover": "choice", "tokens": 30}},
    {"game": "schock", "players": 3, "house": {"cover": "free-last", "loading": "stack", "high-221": 9, "aus": 7}},
    {"game": "schock", "house": {"cover": "third", "loading": "first-round", "limit": "none"}},
]


def play_out(table, seed):
    """A game between regulars, and what each agent got for it."""
    table.reset(seed=seed)
    rewards = {}
    for agent in table.agent_iter():
        observation, rewards[agent], terminated, _, _ = table.last()
        game, moves = table.unwrapped.game, table.unwrapped.moves
        assert table.observation_space(agent).contains(observation)
        assert {move for move, allowed in zip(moves, observation["action_mask"], strict=True) if allowed} == {
            *game.legal
        }
        table.step(None if terminated else moves.index(BOTS["regular"](game)))
    return rewards


# PettingZoo says this of every environment with an action mask but its own.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably", "ignore:Observation is not a NumPy")
@pytest.mark.parametrize("options", TABLES, ids=str)
def test_pettingzoos_api_test(options):
    api_test(env(**options), num_cycles=100)


@pytest.mark.parametrize("options", TABLES, ids=str)
def test_pettingzoos_seed_test(options):
    seed_test(lambda: env(**options), num_cycles=20)


@pytest.mark.parametrize("options", [TABLES[0], TABLES[3]], ids=str)
def test_the_loser_pays_what_the_others_share(options):
    table = env(**options)
    rewards = play_out(table, seed=1)
    assert rewards.pop(table.unwrapped.game.loser) == -1
    assert list(rewards.values()) == [1 / len(rewards)] * (table.max_num_agents - 1)


def test_another_seed_is_another_game():
    table = env("schock")
    games = [play_out(table, seed) and table.unwrapped.game for seed in (1, 2, 1)]
    assert games[0] == games[2] != games[1]


def test_an_agent_sees_the_dice_and_then_the_seats_from_its_own():
    table = env("schock", 3, render_mode="ansi")
    table.reset(seed=0)
    game = table.unwrapped.game.restart().play("roll", [6]).play("roll", [1]).play("roll", [1])
    table.unwrapped.game = game = game.play("roll", (1, 1, 4)).play("stand").play("roll", (2, 2, 5))
    assert table.render() == "player_0: schock-4 in 1\nplayer_1: 522 in 1\nplayer_2: to move"
    rank = game.referee.turn.rank
    seen = table.observe("player_1")
    assert not seen["action_mask"].any()
    assert seen["observation"][:16].tolist() == [0] * 14 + [1, 0]
    assert seen["observation"][16:].reshape(3, 13).tolist() == [
        [0, 2, rank["522"], 1, 0, 0, 2, 0, 0, 1, 0, 0, 0],
        [1, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 1, rank["schock-4"], 1, 0, 2, 0, 0, 1, 0, 0, 0, 0],
    ]


@pytest.mark.parametrize("action", [0, -1, 10_000, None])
def test_a_forbidden_action_raises_and_changes_nothing(action):
    table = env("bar-dice")
    table.reset(seed=0)
    before = table.unwrapped.game
    with pytest.raises(IllegalMove):
        table.step(action)
    assert table.unwrapped.game == before


@pytest.mark.parametrize("missing", ["pettingzoo", "gymnasium"])
def test_a_missing_extra_names_the_command_that_installs_it(monkeypatch, missing):
    monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.delitem(sys.modules, "dicecup.envs")
    monkeypatch.delitem(sys.modules, "dicecup.envs.aec")
    with pytest.raises(ModuleNotFoundError, match=r'pip install "\.\[pettingzoo\]"'):
        importlib.import_module("dicecup.envs")
