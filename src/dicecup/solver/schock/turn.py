"""A turn as a tree of throws and choices, built from the referee's legal moves."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicecup.games.dice import Dice
from dicecup.games.menu import menu_for
from dicecup.games.moves import STAND, Throw
from dicecup.games.round import Terms, TurnResult
from dicecup.games.turn import NEW_TURN, Turn
from dicecup.solver.arrays import Floats, Indices
from dicecup.solver.kernels import best_endings
from dicecup.solver.schock.ranking import Ranking
from dicecup.solver.turn_graph import GraphBuilder

Leaves = NDArray[np.int32]
"""By node and ending, the number of a row. These are the solver's largest arrays, hence the 32 bits."""

_BATCH = 1024  # nodes, so that their arrays stay in the processor's cache


class Ending(NamedTuple):
    """All that later players can know of a finished turn."""

    terms: Terms  # for those players
    rank: int | None  # None while it is covered
    kept: Dice = ()
    throws: int = 0


class TurnTree:
    """Its slots are endings, throws and choices. Each comes after those that it leads to, so the last is the start."""

    def __init__(self, ranking: Ranking, terms: Terms, opener: bool, lifted: bool) -> None:
        """`lifted` shows covered throws at once, which changes nothing when nobody throws afterwards."""
        self._ranking, self._terms, self._opener, self._lifted = ranking, terms, opener, lifted
        self._builder: GraphBuilder[Ending] = GraphBuilder()
        self._throws: dict[tuple[Throw, int], int] = {}
        self.moves: dict[Turn, Mapping[str, int]] = {}
        self._choose(NEW_TURN)

        self.endings = list(self._builder.endings)
        self.chances = np.array([self._chances(ending) for ending in self.endings])
        self.covered = np.array([ending.rank is None for ending in self.endings], np.bool_)
        self.graph = self._builder.graph()

    def played(self, costs: Floats, leaves: Leaves) -> Iterator[tuple[Indices, Floats]]:
        """Some nodes at a time: their leaves, and the chance of each ending, which costs `costs[leaf]`."""
        costs = np.ascontiguousarray(costs)
        for start in range(0, len(leaves), _BATCH):
            batch = leaves[start : start + _BATCH].astype(np.intp)
            if self._terms.limit > 1 or len(self.moves[NEW_TURN]) > 1:
                yield batch, self.best_endings(costs.take(batch))
            else:  # There is nothing to choose.
                yield batch, np.tile(self.best_endings(costs.take(batch[:1])), (len(batch), 1))

    def slot_values(self, endings: Floats, mover: int) -> Floats:
        """The value of every slot, by column, from the values of the endings."""
        return self.graph.slot_values(endings, mover)

    def best_endings(self, costs: Floats) -> Floats:
        """For each row of costs by ending, the chance of each ending when the turn is played for the least cost."""
        return best_endings(self.graph, costs)

    def _choose(self, turn: Turn) -> int:
        referee = self._ranking.referee
        menu = menu_for(referee.turn, referee.round, turn, self._terms)
        moves = {STAND: self._end(turn)} if STAND in menu.legal else {}
        # In the order in which equal moves are preferred.
        for move, throw in sorted(menu.throws.items(), key=lambda item: (-len(item[1].kept), item[1])):
            moves[move] = self._throw(throw, turn.throws + 1)
        self.moves[turn] = moves
        return self._builder.choice(moves.values())

    def _throw(self, throw: Throw, number: int) -> int:
        if throw.covered and not self._lifted:
            return self._end(Turn(throw.kept, throw.kept, number, covered=True))
        if (throw, number) not in self._throws:
            falls = self._ranking.turn.after_keeping(throw.kept, number)
            follow = self._end if throw.covered or number == self._terms.limit else self._choose
            onward: Counter[int] = Counter()
            for turn, ways in falls.items():
                onward[follow(turn)] += ways
            self._throws[throw, number] = self._builder.throw(onward)
        return self._throws[throw, number]

    def _end(self, turn: Turn) -> int:
        hand = None if turn.covered else self._ranking.turn.hand(turn)
        terms = self._terms
        if self._opener:
            result = TurnResult(0, hand, turn.throws, turn.dice, turn.covered)
            terms = self._ranking.referee.round.terms(2, [result], loading=terms.limit == 1)
        if turn.covered:
            ending = Ending(terms, None, turn.kept, turn.throws)
        else:
            ending = Ending(terms, self._ranking.rank(hand, turn.throws))
        return self._builder.ending(ending)

    def _chances(self, ending: Ending) -> Floats:
        if ending.rank is None:
            return self._ranking.under_cup(ending.kept, ending.throws)
        return np.eye(1, self._ranking.ranks, ending.rank).ravel()


@lru_cache(maxsize=64)
def turn_tree(ranking: Ranking, terms: Terms, opener: bool, lifted: bool) -> TurnTree:
    return TurnTree(ranking, terms, opener, lifted)
