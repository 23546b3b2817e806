"""A turn as a tree of throws and choices, built from the referee's legal moves."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dicecup.games.dice import Dice
from dicecup.games.moves import STAND, Throw, menu_for
from dicecup.games.round import Terms, TurnResult
from dicecup.games.turn import NEW_TURN, Turn
from dicecup.solver.model import EQUAL
from dicecup.solver.schock.kernels import CHOICE, END, THROW, Floats, play_turns
from dicecup.solver.schock.ladder import Ladder

_LANES = 64


class Ending(NamedTuple):
    """All that later players can know of a finished turn."""

    terms: Terms  # for those players
    rank: int | None  # None while it is covered
    kept: Dice = ()
    throws: int = 0


class TurnTree:
    """Its slots are endings, throws and choices. Each comes after those that it leads to, so the last is the start."""

    def __init__(self, ladder: Ladder, terms: Terms, opener: bool, lifted: bool) -> None:
        """`lifted` shows covered throws at once, which changes nothing when nobody throws afterwards."""
        self._ladder, self._terms, self._opener, self._lifted = ladder, terms, opener, lifted
        self._slots: dict[tuple[int, tuple[tuple[int, float], ...]], int] = {}
        self._endings: dict[Ending, int] = {}
        self._throws: dict[tuple[Throw, int], int] = {}
        self.moves: dict[Turn, Mapping[str, int]] = {}
        self._choose(NEW_TURN)

        self.endings = list(self._endings)
        self.chances = np.array([self._chances(ending) for ending in self.endings])
        self.covered = np.array([ending.rank is None for ending in self.endings])
        self._kind = np.array([kind for kind, _ in self._slots])
        self._first = np.cumsum([0, *(len(edges) for _, edges in self._slots)])
        self._child = np.array([child for _, edges in self._slots for child, _ in edges])
        self._weight = np.array([weight for _, edges in self._slots for _, weight in edges])

    def values(self, rows: Floats, leaves: NDArray[np.int32], mover: int, free: int = -1) -> Floats:
        """The turn's value, by node and column, where ending e of node n is worth `rows[leaves[n, e]]`."""
        return self._play(rows, leaves, mover, free, min(_LANES, len(leaves)))[0]

    def slot_values(self, endings: Floats, mover: int) -> Floats:
        """The value of every slot, by column, from the values of the endings."""
        leaves = np.arange(len(endings), dtype=np.int32)[None]
        return self._play(endings, leaves, mover, -1, 1)[1][:, :, 0]

    def best_endings(self, costs: Floats) -> Floats:
        """For each row of costs by ending, the chance of each ending when the turn is played for the least cost."""
        lanes = np.arange(len(costs))
        leaves = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
        values = self._play(costs.reshape(-1, 1), leaves, 0, -1, len(costs))[1][:, 0]
        reach, ends = np.zeros_like(values), np.zeros_like(costs)
        reach[-1] = 1
        for slot in reversed(range(len(values))):
            edges = slice(self._first[slot], self._first[slot + 1])
            children = self._child[edges]
            if self._kind[slot] == END:
                ends[:, children[0]] = reach[slot]
            elif self._kind[slot] == THROW:
                reach[children] += self._weight[edges, None] * reach[slot]
            else:
                reach[children[(values[children] <= values[slot] + EQUAL).argmax(axis=0)], lanes] += reach[slot]
        return ends

    def _play(
        self, rows: Floats, leaves: NDArray[np.int32], mover: int, free: int, lanes: int
    ) -> tuple[Floats, Floats]:
        columns = rows.shape[1]
        values, work = np.empty((len(leaves), columns)), np.empty((len(self._kind), columns, lanes))
        tree = self._kind, self._first, self._child, self._weight
        play_turns(*tree, np.ascontiguousarray(rows), leaves, mover, free, work, values)
        return values, work

    def _choose(self, turn: Turn) -> int:
        referee = self._ladder.referee
        menu = menu_for(referee.turn, referee.round, turn, self._terms)
        moves = {STAND: self._end(turn)} if STAND in menu.legal else {}
        # In the order in which equal moves are preferred.
        for move, throw in sorted(menu.throws.items(), key=lambda item: (-len(item[1].kept), item[1])):
            moves[move] = self._throw(throw, turn.throws + 1)
        self.moves[turn] = moves
        return self._slot(CHOICE, dict.fromkeys(moves.values(), 1.0))

    def _throw(self, throw: Throw, number: int) -> int:
        if throw.covered and not self._lifted:
            return self._end(Turn(throw.kept, throw.kept, number, covered=True))
        if (throw, number) not in self._throws:
            falls = self._ladder.turn.after_keeping(throw.kept, number)
            follow = self._end if throw.covered or number == self._terms.limit else self._choose
            edges: dict[int, float] = defaultdict(float)
            all_ways = sum(falls.values())
            for turn, ways in falls.items():
                edges[follow(turn)] += ways / all_ways
            self._throws[throw, number] = self._slot(THROW, edges)
        return self._throws[throw, number]

    def _end(self, turn: Turn) -> int:
        hand = None if turn.covered else self._ladder.turn.hand(turn)
        terms = self._terms
        if self._opener:
            terms = self._ladder.referee.round.terms(2, [TurnResult(0, hand, turn.throws, turn.dice, turn.covered)])
        if turn.covered:
            ending = Ending(terms, None, turn.kept, turn.throws)
        else:
            ending = Ending(terms, self._ladder.rank(hand, turn.throws))
        return self._slot(END, {self._endings.setdefault(ending, len(self._endings)): 1.0})

    def _slot(self, kind: int, edges: Mapping[int, float]) -> int:
        return self._slots.setdefault((kind, tuple(edges.items())), len(self._slots))

    def _chances(self, ending: Ending) -> Floats:
        if ending.rank is None:
            return self._ladder.under_cup(ending.kept, ending.throws)
        return np.eye(1, self._ladder.ranks, ending.rank).ravel()


@lru_cache(maxsize=64)
def turn_tree(ladder: Ladder, terms: Terms, opener: bool, lifted: bool) -> TurnTree:
    return TurnTree(ladder, terms, opener, lifted)
