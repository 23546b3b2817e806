"""What the state between two rounds is worth: every seat's chance of losing the game from there."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from dicecup.games.schock.score import Tokens
from dicecup.games.score import Settlement, clockwise
from dicecup.solver.arrays import Floats
from dicecup.solver.schock.ranking import Ranking
from dicecup.solver.schock.solve import Table, from_opener
from dicecup.solver.schock.token_estimate import TokenEstimate


class StateValues:
    """Reads it from a table of the `whole` game, or else puts it together from the chances of losing each half.

    Those come from `halves`, solved tables of one half by number of players, where they reach; the rest is estimated.
    """

    def __init__(self, ranking: Ranking, whole: Table | None, halves: Mapping[int, Table]) -> None:
        self._ranking, self._whole, self._halves = ranking, whole, halves
        self._estimate = TokenEstimate(ranking, halves)
        self._half = lru_cache(maxsize=8192)(self._find_half)
        self._after_half = lru_cache(maxsize=2048)(self._find_after_half)

    def payoffs(self, settlements: Sequence[Settlement[Tokens]]) -> Floats:
        """By settlement and by seat."""
        worth = {each: self._after(each) for each in set(settlements)}
        return np.array([worth[each] for each in settlements])

    def _after(self, settlement: Settlement[Tokens]) -> Floats:
        _, score, opener, buyer = settlement
        seats = len(score.held)
        if buyer is not None:
            return np.eye(1, seats, buyer).ravel()
        if self._whole:
            return self._whole[from_opener(score, opener)][np.arange(seats, dtype=np.intp) - opener]
        playing = self._ranking.score.playing(score)
        order = clockwise(playing, opener)
        half = np.zeros(seats)
        half[list(order)] = self._half(tuple([score.held[seat] for seat in order]), score.stack, score.stalled)
        return half @ self._after_half(seats, score.halves_lost)

    def _find_half(self, held: tuple[int, ...], stack: int, stalled: bool) -> Floats:
        solved = self._halves.get(len(held), {}).get(Tokens(held, stack, stalled=stalled))
        if solved is not None:
            return solved
        return self._estimate.half(held, stack)

    def _find_after_half(self, seats: int, halves_lost: tuple[int, ...]) -> Floats:
        """By the seat that loses the half under way, and by seat."""
        rules = self._ranking.score
        score = rules.start(seats)._replace(halves_lost=halves_lost)
        worth = np.zeros((seats, seats))
        for loser in rules.playing(score):
            worth[loser] = self._after(rules.go_on(rules.take_all(score, loser), loser))
        return worth
