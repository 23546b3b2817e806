"""The game between rounds. A *stage* is the horses of those still in, clockwise from the opener."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecup.games.play_down.round import FINALISTS
from dicecup.games.play_down.score import Standing as Score
from dicecup.games.referee import Referee
from dicecup.games.round import TurnResult
from dicecup.games.score import clockwise
from dicecup.solver import cache
from dicecup.solver.arrays import Floats
from dicecup.solver.play_down.round import LEADER_WINS, VOID, solve_round
from dicecup.solver.play_down.standings import standings_for

Stage = tuple[int, ...]
StageValues = Callable[[Referee, Stage], Floats]
"""Each place's chance of losing the game as a stage begins."""

_VERSION = 2  # to be raised when the solver's values or their format change
_SETTLED = 1e-14
_MOST_PASSES = 50
# A solved round takes up to 2 MB with this many players, and up to 40 MB with 32.
_SMALL_ROUND = 12


class Solution(NamedTuple):
    values: Floats
    settled: bool  # in this stage and in all that can follow it


def solved(referee: Referee, stage: Stage) -> Floats:
    return solution(referee, stage).values


def even(referee: Referee, stage: Stage) -> Floats:
    """The estimate: all who are still in are equally likely to lose. Only the final, which is quick, is solved."""
    return solved(referee, stage) if len(stage) == FINALISTS else np.full(len(stage), 1 / len(stage), np.float64)


@lru_cache(maxsize=4096)
def solution(referee: Referee, stage: Stage) -> Solution:
    key = _cache_key(referee, stage)
    if stored := cache.load(key):
        return Solution(np.frombuffer(stored[1:], np.float64).copy(), bool(stored[0]))
    found = _solve(referee, stage)
    cache.save(key, bytes([found.settled]) + found.values.tobytes())
    return found


def is_stored(referee: Referee, stage: Stage) -> bool:
    return cache.load(_cache_key(referee, stage)) is not None


def solved_round(referee: Referee, stage: Stage, values: StageValues) -> list[Floats]:
    """By place, the rows before its turn; then the rows after the last turn."""
    return (_small_round if len(stage) <= _SMALL_ROUND else _large_round)(referee, stage, values)


def _round(referee: Referee, stage: Stage, values: StageValues) -> list[Floats]:
    return solve_round(standings_for(referee, len(stage)), _last_rows(referee, stage, values), values(referee, stage))


_small_round = lru_cache(maxsize=48)(_round)
_large_round = lru_cache(maxsize=3)(_round)


def _solve(referee: Referee, stage: Stage) -> Solution:
    """A void round starts the stage again, so the stage's values are needed to solve it. Each pass assumes the last's.

    Almost always they settle within a few passes. Where a player would have to choose between two moves at random,
    the passes repeat a few close results in a cycle instead, and the average of those is taken.
    """
    onward: list[Solution] = []

    def noted(referee: Referee, following: Stage) -> Floats:
        onward.append(solution(referee, following))
        return onward[-1].values

    standings, last = standings_for(referee, len(stage)), _last_rows(referee, stage, noted)
    tried: list[Floats] = [np.full(len(stage), 1 / len(stage), np.float64)]
    for _ in range(_MOST_PASSES):
        opening = solve_round(standings, last, tried[-1])[0][0, 0]
        values = opening[:LEADER_WINS] / (1 - opening[VOID])
        for since, earlier in enumerate(tried):
            if np.abs(values - earlier).max() < _SETTLED:
                cycle = tried[since:]
                return Solution(np.mean(cycle, axis=0), len(cycle) == 1 and all(each.settled for each in onward))
        tried.append(values)
    return Solution(tried[-1], settled=False)


def _last_rows(referee: Referee, stage: Stage, values: StageValues) -> Floats:
    is_void = standings_for(referee, len(stage)).is_void
    rows = np.zeros((len(is_void), len(stage), len(stage) + 2), np.float64)
    rows[is_void, :, VOID] = rows[~is_void, :, LEADER_WINS] = 1
    rows[~is_void, :, :LEADER_WINS] = [after_win(referee, stage, winner, values) for winner in range(len(stage))]
    return rows


def after_win(referee: Referee, stage: Stage, winner: int, values: StageValues) -> Floats:
    places = tuple(range(len(stage)))
    turns = [TurnResult(place, None, 1) for place in places]
    _, onward, opener, buyer = referee.score.settle(Score(places, stage), turns, turns[winner], None)
    chances = np.zeros(len(stage), np.float64)
    if buyer is None:
        order = clockwise(onward.still_in, opener)
        chances[list(order)] = values(referee, tuple(onward.horses[place] for place in order))
    else:
        chances[buyer] = 1
    return chances


def _cache_key(referee: Referee, stage: Stage) -> str:
    return f"{referee.rules.game} {_VERSION} {referee.rules.house} {stage}"
