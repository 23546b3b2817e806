"""The environment: one agent a seat, moving in turn."""

import operator
from collections.abc import Mapping
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from dicecup.envs.encoding import all_moves, encode
from dicecup.errors import DicecupError, IllegalMove
from dicecup.games.checks import require
from dicecup.games.dice import Cup, spell
from dicecup.games.game import MAX_PLAYERS, MIN_PLAYERS, new_game
from dicecup.games.position import Phase
from dicecup.games.rules import CLASSIC, RuleValue


class UnknownOption(DicecupError, ValueError):
    """A `ValueError` too, as programs written for PettingZoo expect."""


class DicecupEnv(AECEnv):  # type: ignore[misc]
    """An episode is one game. Its loser gets -1, and the others share +1.

    `game` is the position, as a bot takes it, and `moves[action]` is the move that an action makes.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "dicecup_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str,
        players: int = 2,
        *,
        rules: str = CLASSIC,
        house: Mapping[str, RuleValue] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise UnknownOption("render-mode", mode=str(render_mode), valid=self.metadata["render_modes"])
        require(players, Integral, "players")
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise DicecupError("player-count", count=int(players), least=MIN_PLAYERS, most=MAX_PLAYERS)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.game = new_game(game, self.possible_agents, rules=rules, house=house)
        self.moves = all_moves(self.game)
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._cup = Cup()
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts a game and plays its roll-off, which holds no decision."""
        if seed is not None:
            self._cup = Cup(_whole(seed))
        self.game = self.game.restart()
        while self.game.round.phase is Phase.ROLL_OFF:
            self.game = self.game.play(self.game.legal[0], self._cup)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.game.to_move
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str | None, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        mask = np.zeros(len(self.moves), np.int8)
        if agent == self.game.to_move:
            mask[[self._actions[move] for move in self.game.legal]] = 1
        return {"observation": encode(self.game, self.possible_agents.index(self._known(agent))), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises IllegalMove, and changes nothing."""
        if self.game.over:
            self._was_dead_step(action)
            return
        if action is None or not _is_index(action, len(self.moves)):
            raise IllegalMove("unknown-move", move=str(action), legal=list(self.game.legal))
        self.game = self.game.play(self.moves[action], self._cup)
        self.agent_selection = self.game.to_move or self.game.loser
        if self.game.over:
            share = 1 / (len(self.agents) - 1)
            self.rewards = {agent: -1.0 if agent == self.game.loser else share for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The round so far."""
        game = self.game
        lines = [
            f"{game.players[turn.seat]}: {'covered' if turn.covered else turn.hand or 'nothing'} in {turn.throws}"
            for turn in (game.rounds[-1].turns if game.over else game.round.turns)
        ]
        lines.append(f"{game.loser} loses" if game.over else f"{game.to_move}: {spell(game.dice) or 'to move'}")
        if self.render_mode == "human":
            print(*lines, sep="\n", end="\n\n")
        return "\n".join(lines) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo expects this beside `render`."""

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise DicecupError("unknown-player", name=str(agent), valid=self.possible_agents)
        return agent

    def _new_observation_space(self) -> spaces.Dict:
        position = spaces.Box(0, np.iinfo(np.int8).max, encode(self.game, 0).shape, np.int8)
        return spaces.Dict({"observation": position, "action_mask": spaces.Box(0, 1, (len(self.moves),), np.int8)})


def _whole(seed: int) -> int:
    try:
        return int(seed)
    except (TypeError, ValueError, OverflowError):
        raise DicecupError("wrong-type", argument="seed", expected="int", given=type(seed).__name__) from None


def _is_index(action: int, length: int) -> bool:
    """NumPy's integers count too."""
    try:
        return 0 <= operator.index(action) < length
    except TypeError:
        return False


def env(game: str, players: int = 2, **options: Any) -> AECEnv:
    """A `DicecupEnv` in PettingZoo's usual wrapper, which refuses calls made in the wrong order."""
    return OrderEnforcingWrapper(DicecupEnv(game, players, **options))
