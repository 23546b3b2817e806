"""The solver of one table that is played down to a buyer."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from dicecup.games.catalogue import referee_for
from dicecup.games.game import Game
from dicecup.games.referee import Referee
from dicecup.games.rules import Rules
from dicecup.solver.arrays import Floats
from dicecup.solver.model import Chances, Event, Method, Progress, Prospect
from dicecup.solver.play_down import stages
from dicecup.solver.play_down.round import LEADER_WINS, VOID, slot_values
from dicecup.solver.play_down.stages import Stage, StageValues
from dicecup.solver.play_down.standings import standings_for
from dicecup.solver.play_down.turn import turn_tree

# Up to this many players are solved about as quickly as they could be estimated.
_QUICK = 4


class PlayDownModel:
    def __init__(self, rules: Rules, players: int) -> None:
        self._referee = referee_for(rules)
        self._start = (0,) * players
        self._solved = players <= _QUICK

    def method(self, game: Game) -> Method:
        return "exact" if stages.solution(self._referee, self._start[: len(game.playing)]).settled else "estimate"

    def shrunk_to(self, game: Game) -> int:
        return len(game.players if self._solved else game.playing)

    def is_solved(self) -> bool:
        self._solved = self._solved or stages.is_stored(self._referee, self._start)
        return self._solved

    def solve(self, progress: Progress) -> None:
        for still_in in range(2, len(self._start) + 1):
            stages.solution(self._referee, self._start[:still_in])
            progress((still_in / len(self._start)) ** 3)
        self._solved = True

    def chances(self, game: Game) -> dict[str, Chances]:
        return _chances(game, stages.solved)

    def estimate(self, game: Game) -> dict[str, Chances]:
        return _chances(game, stages.even)

    def prospect(self, game: Game, move: str, solved: bool) -> Prospect:
        values = stages.solved if solved else stages.even
        stage, place = _stage(game), len(game.turns)
        lose, wins, void = _rows(game, values, [move])[0, [place, LEADER_WINS, VOID]].tolist()
        if_won, if_void = stages.after_win(game.referee, stage, place, values), values(game.referee, stage)
        won, replayed = Event(wins, wins * float(if_won[place])), Event(void, void * float(if_void[place]))
        return Prospect(lose, {"wins-round": won, "voids-round": replayed})


def _chances(game: Game, values: StageValues) -> dict[str, Chances]:
    by_seat = np.zeros((len(game.legal), len(game.players)), np.float64)
    by_seat[:, game.round.order] = _rows(game, values, game.legal)[:, :LEADER_WINS]
    return dict(zip(game.legal, by_seat.tolist(), strict=True))


def _stage(game: Game) -> Stage:
    return tuple(game.round.score.horses[seat] for seat in game.round.order)


def _rows(game: Game, values: StageValues, moves: Sequence[str]) -> Floats:
    referee, order, turns = game.referee, game.round.order, game.round.turns
    lead, standing = referee.round.to_beat(turns), standings_for(referee, len(order)).number(turns)
    by_slot = _turn_values(referee, _stage(game), values, standing, order.index(lead.seat) if lead else 0, len(turns))

    tree, throws = turn_tree(referee, game.round.terms.limit), game.menu.throws
    slots = [
        tree.throw(throws[move].kept, game.throws + 1) if move in throws else tree.stand(game.turn) for move in moves
    ]
    return by_slot[slots]


@lru_cache(maxsize=16)
def _turn_values(referee: Referee, stage: Stage, values: StageValues, standing: int, leader: int, place: int) -> Floats:
    group, member = standings_for(referee, len(stage)).locate(standing)
    later = stages.solved_round(referee, stage, values)[place + 1]
    return slot_values(group, member, leader, place, later, values(referee, stage))
