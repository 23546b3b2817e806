"""What `best` truly gets from a Schock position, found by playing on with nearly all the luck taken out.

Counting who loses would take 10,000 games for one point. But each turn, the solver says what every ending of it is
worth. Were it right, the next player's advice would begin at that very figure. The gap between the two is a
*correction*. Whatever the solver's errors, its forecast plus the corrections still to come is on average the true
chance: the luck of the dice is left out, and that averages nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dicecup.games.schock.score import Tokens
from dicecup.games.score import clockwise
from dicecup.solver.arrays import Floats, Indices
from dicecup.solver.schock.model import SchockModel
from dicecup.solver.schock.ranking import winners_in
from dicecup.solver.schock.round import Sight
from dicecup.solver.schock.stakes import Order
from dicecup.solver.schock.standing import join_all, outcome_of

_LIFTS = 2048


class Position(NamedTuple):
    """Between two turns."""

    score: Tokens
    order: Order
    sight: Sight

    def after(self, ending: int) -> "Position":
        tree = self.sight.tree
        terms, rank, _, _ = tree.endings[ending]
        turn = tuple(tree.chances[ending].tolist()) if rank is None else rank
        return self._replace(sight=self.sight._replace(terms=terms, turns=(*self.sight.turns, turn)))


class Step(NamedTuple):
    """Both go by seat."""

    forecast: Floats | None  # None where a round is counted out
    correction: Floats  # to the steps before
    opens: bool = False


class Playouts:
    def __init__(self, model: SchockModel, solved: bool = True) -> None:
        """Without `solved`, the model uses no solved table, and games are played to their end."""
        self.values, self._model, self._solved = model.values(solved), model, solved

    def is_known(self, score: Tokens) -> bool:
        return self._solved and self._model.method_at(score) != "estimate"

    def opening(self, score: Tokens, opener: int) -> Position:
        ranking = self.values.ranking
        order = clockwise(ranking.score.playing(score), opener)
        sight = Sight.opening(ranking, len(order), winners_in(score, order), ranking.score.is_loading(score))
        return Position(score, order, sight)

    def steps(self, position: Position, expected: Floats, rng: np.random.Generator) -> Iterator[Step]:
        """Until the game is over or solved. `expected` is what the position was held to be worth."""
        while not self.is_known(position.score):
            score, order, sight = position
            if len(sight.turns) < len(order) and not (sight.turns and sight.terms.limit == 1):
                worth = self.values.ahead(*position).endings
                chances = sight.tree.best_endings(worth[None, :, order[len(sight.turns)]])[0]
                yield Step(chances @ worth, chances @ worth - expected, opens=not sight.turns)
                ending = int(draw(chances, rng.random()))
                position, expected = position.after(ending), worth[ending]
                continue
            stakes, outcomes = self.values.stakes(score, order), _count_out(sight, rng)
            yield Step(None, stakes.payoffs[outcomes].mean(axis=0) - expected)
            _, score, opener, buyer = stakes.settlements[outcomes[0]]
            if buyer is not None:
                return
            position, expected = self.opening(score, opener), stakes.payoffs[outcomes[0]]


def draw(chances: Floats, points: Floats | float) -> Indices:
    """The index that each point between 0 and 1 falls on."""
    edges = np.cumsum(chances)
    return np.asarray(edges.searchsorted(points * edges[-1], side="right"))


def _count_out(sight: Sight, rng: np.random.Generator) -> Indices:
    """Random outcomes of a round in which nobody has a choice left."""
    ranking, ranks = sight.ranking, np.empty((sight.players, _LIFTS), np.intp)
    for place in range(sight.players):
        turn = sight.turns[place] if place < len(sight.turns) else ranking.under_cup((), 1)
        evenly = (rng.permutation(_LIFTS) + rng.random()) / _LIFTS
        ranks[place] = turn if isinstance(turn, int) else draw(np.array(turn), evenly)
    hands = np.take_along_axis(ranking.standings(sight.players, sight.winners), ranks, axis=1)
    return outcome_of(join_all(hands), sight.winners, len(ranking.tier_hands))
