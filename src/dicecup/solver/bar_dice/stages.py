"""The game between rounds. A *stage* is the horses of those still in, clockwise from the opener."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecup.games.bar_dice.round import FINALISTS
from dicecup.games.bar_dice.score import Standing as Score
from dicecup.games.referee import Referee
from dicecup.games.round import TurnResult
from dicecup.games.score import clockwise
from dicecup.solver import cache
from dicecup.solver.bar_dice.kernel import Floats, RoundTree, solve_place
from dicecup.solver.bar_dice.trees import Standing, round_tree, turn_tree

Stage = tuple[int, ...]
Worth = Callable[[Referee, Stage], Floats]
"""Each place's chance of losing the game as a stage begins."""

_VERSION = 2
_SETTLED = 1e-14
# A solved round takes up to 2 MB with this many players, and up to 40 MB with 32.
_SMALL_ROUND = 12


def tree_of(referee: Referee, stage: Stage) -> tuple[RoundTree, dict[Standing, int]]:
    # The rules tell the final from the rounds before it, and those not from each other.
    return round_tree(referee, min(len(stage), FINALISTS + 1))


class Solution(NamedTuple):
    values: Floats
    settled: bool


def exact(referee: Referee, stage: Stage) -> Floats:
    return solution(referee, stage).values


@lru_cache(maxsize=4096)
def solution(referee: Referee, stage: Stage) -> Solution:
    key = _cache_key(referee, stage)
    if stored := cache.load(key):
        return Solution(np.frombuffer(stored[1:], np.float64).copy(), bool(stored[0]))
    solved = _close_the_loop(referee, stage)
    cache.save(key, bytes([solved.settled]) + solved.values.tobytes())
    return solved


def even(referee: Referee, stage: Stage) -> Floats:
    """The estimate: all who are still in are equally likely to lose. Only the final, which is quick, is solved."""
    return exact(referee, stage) if len(stage) == FINALISTS else np.full(len(stage), 1 / len(stage))


def is_stored(referee: Referee, stage: Stage) -> bool:
    return cache.load(_cache_key(referee, stage)) is not None


def solved_round(referee: Referee, stage: Stage, worth: Worth) -> list[Floats]:
    """By place, the rows before its turn; then the rows after the last turn."""
    return (_small_round if len(stage) <= _SMALL_ROUND else _large_round)(referee, stage, worth)


def _round(referee: Referee, stage: Stage, worth: Worth) -> list[Floats]:
    return _backwards(referee, stage, _last_rows(referee, stage, worth), worth(referee, stage))


_small_round = lru_cache(maxsize=48)(_round)
_large_round = lru_cache(maxsize=3)(_round)


def _close_the_loop(referee: Referee, stage: Stage) -> Solution:
    """A void round starts the stage again, so its worth is a stake in its own play: solve until a worth comes back.

    Almost always that is the last one. At a few large tables that play ties again, one player would have to mix two
    moves; the passes then go round a few close worths, and their mean stands for the mixture.
    """
    onward: list[Solution] = []

    def solved(referee: Referee, following: Stage) -> Floats:
        onward.append(solution(referee, following))
        return onward[-1].values

    last = _last_rows(referee, stage, solved)
    tried = [np.full(len(stage), 1 / len(stage))]
    while True:
        opening = _backwards(referee, stage, last, tried[-1])[0][0, 0]
        worth = opening[:-1] / (1 - opening[-1])
        for since, earlier in enumerate(tried):
            if np.abs(worth - earlier).max() < _SETTLED:
                settled = since == len(tried) - 1 and all(each.settled for each in onward)
                return Solution(np.mean(tried[since:], axis=0), settled)
        tried.append(worth)


def _backwards(referee: Referee, stage: Stage, last: Floats, if_void: Floats) -> list[Floats]:
    (turn, _), (tree, _) = turn_tree(referee), tree_of(referee, stage)
    rows = [last]
    for place in reversed(range(len(stage))):
        rows.append(solve_place(turn, tree, place, rows[-1], if_void[place]))
    return rows[::-1]


def _last_rows(referee: Referee, stage: Stage, worth: Worth) -> Floats:
    is_void = tree_of(referee, stage)[0].is_void
    rows = np.zeros((len(is_void), len(stage), len(stage) + 1))
    rows[is_void, :, -1] = 1
    rows[~is_void, :, :-1] = [_after_win(referee, stage, winner, worth) for winner in range(len(stage))]
    return rows


def _after_win(referee: Referee, stage: Stage, winner: int, worth: Worth) -> Floats:
    places = tuple(range(len(stage)))
    turns = [TurnResult(place, None, 1) for place in places]
    _, onward, opener, buyer = referee.score.settle(Score(places, stage), turns, turns[winner], None)
    chances = np.zeros(len(stage))
    if buyer is None:
        order = clockwise(onward.still_in, opener)
        chances[list(order)] = worth(referee, tuple(onward.horses[place] for place in order))
    else:
        chances[buyer] = 1
    return chances


def _cache_key(referee: Referee, stage: Stage) -> str:
    return f"{referee.rules.game} {_VERSION} {referee.rules.house} {stage}"
