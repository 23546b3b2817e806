"""A turn with a given limit, built from the keeps that the referee allows."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from dicecup.games.dice import Dice
from dicecup.games.play_down.round import FINALISTS
from dicecup.games.referee import Referee
from dicecup.games.round import Terms, TurnResult
from dicecup.games.turn import Hand, Turn
from dicecup.solver.turn_graph import GraphBuilder


class Ending(NamedTuple):
    """All that matters of a finished turn. Where the throws do not count, turns of any length share one."""

    strength: int
    sets: Terms  # for the next player, if the turn opened the round
    stood: bool  # by choice, which the hand to beat may forbid


class TurnTree:
    def __init__(self, referee: Referee, limit: int) -> None:
        self._referee, self._limit = referee, limit
        self._builder: GraphBuilder[Ending] = GraphBuilder()
        self._throws: dict[tuple[Dice, int], int] = {}
        self._ends: dict[tuple[Hand, int, bool], int] = {}
        self.examples: dict[Ending, TurnResult] = {}
        """A turn for each ending, in the graph's order."""
        self.throw((), 1)
        self.graph = self._builder.graph()

    def throw(self, kept: Dice, number: int) -> int:
        """The slot of a turn's throw of this number, beside these kept dice."""
        if (kept, number) not in self._throws:
            onward: Counter[int] = Counter()
            for turn, ways in self._referee.turn.after_keeping(kept, number).items():
                onward[self._choose(turn)] += ways
            self._throws[kept, number] = self._builder.throw(onward)
        return self._throws[kept, number]

    def stand(self, turn: Turn) -> int:
        return self._end(self._referee.turn.hand(turn), turn.throws, stood=True)

    def _choose(self, turn: Turn) -> int:
        keeps = self._referee.turn.keeps(turn) if turn.throws < self._limit else ()
        if not keeps:
            return self._end(self._referee.turn.hand(turn), turn.throws, stood=False)
        # In the order in which equal moves are preferred.
        throws = [self.throw(kept, turn.throws + 1) for kept in sorted(keeps, key=len, reverse=True)]
        return self._builder.choice([self.stand(turn), *throws])

    def _end(self, hand: Hand, throws: int, stood: bool) -> int:
        if (hand, throws, stood) not in self._ends:
            rules, example = self._referee.round, TurnResult(0, hand, throws)
            ending = Ending(rules.strength(hand, throws), rules.terms(FINALISTS, [example]), stood)
            self.examples.setdefault(ending, example)
            self._ends[hand, throws, stood] = self._builder.ending(ending)
        return self._ends[hand, throws, stood]


@lru_cache(maxsize=32)
def turn_tree(referee: Referee, limit: int) -> TurnTree:
    return TurnTree(referee, limit)
