"""A whole table, by value iteration over the states between rounds, and what a best reply gains against the result."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from dicecup.games.referee import Referee
from dicecup.games.schock.score import Tokens
from dicecup.games.score import clockwise
from dicecup.solver.arrays import Floats, Indices
from dicecup.solver.model import Progress
from dicecup.solver.schock.ranking import ranking_for, winners_in
from dicecup.solver.schock.round import Plan, whole_round

Table = dict[Tokens, Floats]
"""Each seat's chance of losing as a round begins, with the seats counted from its opener."""

_EXACT, _ROUNDING, _CLOSE = 1e-13, 1e-12, 1e-9
_PATIENCE = 6  # sweeps without a smaller change, after which the values are taken to be cycling


def from_opener(score: Tokens, opener: int) -> Tokens:
    halves_lost = tuple([(seat - opener) % len(score.held) for seat in score.halves_lost])
    return score._replace(held=score.held[opener:] + score.held[:opener], halves_lost=halves_lost)


class _Round(NamedTuple):
    order: tuple[int, ...]
    onward: Indices  # by outcome: the row of values that follows
    opener: Indices  # by outcome: the seat that this row counts from


class States:
    """Every state that a table can reach. Row 0 of the values is the end of the game, counted from its loser."""

    def __init__(self, referee: Referee, players: int) -> None:
        self._ranking, self._players = ranking_for(referee), players
        self._scores = [self._ranking.score.start(players)]
        self.row = {self._scores[0]: 1}
        self._rounds: dict[Tokens, _Round] = {}
        while len(self._rounds) < len(self._scores):
            self._explore(self._scores[len(self._rounds)])

    def solve(self, progress: Progress) -> Table:
        even = {score: np.bincount(each.order, minlength=self._players) for score, each in self._rounds.items()}
        values = self.values({score: playing / playing.sum() for score, playing in even.items()})
        self._iterate(values, self.round_value, progress)
        return {score: values[row] for score, row in self.row.items()}

    def best_reply_gain(self, table: Table, progress: Progress) -> float:
        """The most that any seat, from any state, gains by replying best all game while the rest play by the table."""
        # Three layers go through each round together: the table, which decides the moves; what those moves truly
        # give; and what each seat gets when it alone chooses freely.
        layers = np.repeat(self.values(table)[:, :, None], 3, axis=2)
        self._iterate(layers, self._reply_value, progress)
        return float((layers[:, :, 1] - layers[:, :, 2]).max())

    def round_value(self, score: Tokens, values: Floats) -> Floats:
        return self._plan(score).value(self._payoffs(score, values), self._rounds[score].order)

    def _plan(self, score: Tokens) -> Plan:
        order = self._rounds[score].order
        return whole_round(self._ranking, len(order), winners_in(score, order), self._ranking.score.is_loading(score))

    def _reply_value(self, score: Tokens, layers: Floats) -> Floats:
        order, plan = self._rounds[score].order, self._plan(score)
        payoffs = self._payoffs(score, layers).reshape(-1, 3 * self._players)
        value = plan.value(payoffs, [3 * seat for seat in order], [3 * seat + 2 for seat in order]).reshape(-1, 3)
        value[:, 0] = layers[self.row[score], :, 0]
        return value

    def _payoffs(self, score: Tokens, values: Floats) -> Floats:
        _, onward, opener = self._rounds[score]
        return values[onward[:, None], (np.arange(self._players, dtype=np.intp) - opener[:, None]) % self._players]

    def values(self, table: Table) -> Floats:
        return np.array([np.eye(self._players)[0], *(table[score] for score in self.row)])

    def _explore(self, score: Tokens) -> None:
        order = clockwise(self._ranking.score.playing(score), 0)
        onward, openers = [], []
        for _, following, opener, buyer in self._ranking.settlements(score, order):
            state = from_opener(following, opener)
            if buyer is None and state not in self.row:
                self._scores.append(state)
                self.row[state] = len(self._scores)
            onward.append(self.row[state] if buyer is None else 0)
            openers.append(opener if buyer is None else buyer)
        self._rounds[score] = _Round(order, np.array(onward, np.intp), np.array(openers, np.intp))

    def _levels(self) -> Iterator[list[Tokens]]:
        """Halves end, the stack shrinks and players sit out for good, so play can only go round within a level."""

        def level(score: Tokens) -> tuple[int, int, int]:
            return -len(score.halves_lost), score.stack, len(self._rounds[score].order)

        return (list(scores) for _, scores in groupby(sorted(self.row, key=level), key=level))

    def _iterate(self, values: Floats, update: Callable[[Tokens, Floats], Floats], progress: Progress) -> None:
        # A state of the second phase takes many more sweeps than one of the first, and each player multiplies a round.
        effort = {score: (1 if score.stack else 30) * 10 ** len(each.order) for score, each in self._rounds.items()}
        done, whole = 0, sum(effort.values())
        for scores in self._levels():
            share = sum(effort[score] for score in scores)
            tolerance = _EXACT if len(self._rounds[scores[0]].order) == 2 else _CLOSE
            for change in self._sweeps(scores, values, update, tolerance):
                settled = math.log(min(max(change, tolerance), 1)) / math.log(tolerance)
                progress((done + share * settled) / whole)
            done += share
        progress(1.0)

    def _sweeps(
        self, scores: list[Tokens], values: Floats, update: Callable[[Tokens, Floats], Floats], tolerance: float
    ) -> Iterator[float]:
        """Sweeps a level until it settles or cycles, and yields the least change that a sweep has made so far."""
        rows = [self.row[score] for score in scores]
        loops = np.isin(np.concatenate([self._rounds[score].onward for score in scores]), rows).any()
        least, stalled = math.inf, 0
        # Two players' values always settle, however slowly. They are called exact, so only rounding may stop them.
        while least > tolerance and (stalled < _PATIENCE or (tolerance == _EXACT and least > _ROUNDING)):
            before = values[rows]
            for score, row in zip(scores, rows, strict=True):
                values[row] = update(score, values)
            change = float(np.abs(values[rows] - before).max()) if loops else 0.0
            least, stalled = (change, 0) if change < 0.99 * least else (least, stalled + 1)
            yield least
