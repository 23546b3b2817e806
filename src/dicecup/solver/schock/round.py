"""The rest of a round with best play by everyone, by backward induction.

A *node* is all that a player knows when their turn begins: the standing of the hands in sight and, in the bits above
it, the covered cups. The nodes do not depend on the tokens, so one plan serves every round that begins alike.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecup.games.round import Terms
from dicecup.solver.arrays import Floats, Indices, Keys
from dicecup.solver.kernels import mix_listed_rows
from dicecup.solver.schock.ranking import Ranking
from dicecup.solver.schock.standing import STANDING_BITS, Standings, join, outcome_of
from dicecup.solver.schock.turn import Leaves, TurnTree, turn_tree

_STANDING = (1 << STANDING_BITS) - 1
_CUP_BITS = 8


class Sight(NamedTuple):
    """A round between two turns, as everybody sees it."""

    ranking: Ranking
    players: int
    winners: int
    terms: Terms
    turns: tuple[int | tuple[float, ...], ...] = ()  # a rank, or the chance of each rank under a cup

    @classmethod
    def opening(cls, ranking: Ranking, players: int, winners: int, loading: bool = False) -> "Sight":
        return cls(ranking, players, winners, ranking.referee.round.terms(players, (), loading))

    @property
    def tree(self) -> TurnTree:
        return turn_tree(self.ranking, self.terms, not self.turns, False)

    @property
    def cups(self) -> dict[int, Floats]:
        return {place: np.array(turn) for place, turn in enumerate(self.turns) if isinstance(turn, tuple)}

    @property
    def shown(self) -> dict[int, int]:
        return {place: turn for place, turn in enumerate(self.turns) if isinstance(turn, int)}


class _Lifting(NamedTuple):
    """What lifting the cups of some nodes can show. Node n has the entries from `first[n]` to `first[n + 1]`."""

    standings: Standings
    chance: Floats  # by entry
    which: Indices  # by entry: one of the standings
    first: Indices


class _Stage(NamedTuple):
    """One player's turn on given terms, at every node where it can begin."""

    place: int
    tree: TurnTree
    nodes: int
    leaves: Leaves  # by node and ending: a node of `later`, taken end to end, or else an outcome
    later: Sequence["_Stage"] = ()
    lifting: _Lifting | None = None  # with it, `leaves` goes by standing instead of by node


class Plan:
    """The turns still to come. `payoffs` has a row for each outcome, and any columns: seats, as a rule."""

    def __init__(self, sight: Sight) -> None:
        self._sight, self._ranking = sight, sight.ranking
        self._single = sight.ranking.standings(sight.players, sight.winners)
        # Cup 0 is no cup: it is sure to hold the empty standing.
        self._cup_standings = [np.zeros(sight.ranking.ranks, np.int32)]
        self._cup_chances: list[Floats] = [np.eye(1, sight.ranking.ranks)[0]]
        self._root: Keys = np.zeros(1, np.int64)
        for place, rank in sight.shown.items():
            self._root = _with_hands(self._root, self._single[place, [rank]])[0]
        for place, chances in sight.cups.items():
            self._root = _with_cup(self._root, self._new_cup(place, chances))
        if len(sight.turns) < sight.players:
            self._first = self._stage(len(sight.turns), sight.terms, self._root)

    def value(self, payoffs: Floats, movers: Sequence[int], free: Sequence[int] | None = None) -> Floats:
        """The payoff to expect. Each place plays for its column of `movers`, and replies best in that of `free`."""
        if len(self._sight.turns) == self._sight.players:
            lifting = self._lift(self._root)
            return np.asarray(lifting.chance @ payoffs[self._outcome(lifting.standings[lifting.which])])
        return np.asarray(_values(self._first, payoffs, movers, free)[0])

    def endings(self, payoffs: Floats, movers: Sequence[int]) -> Floats:
        """The payoff to expect after each ending of the next turn."""
        rows, leaves = _ending_rows(self._first, payoffs, movers, None)
        if self._first.later:
            return np.asarray(rows[leaves[0]])
        return np.asarray(self._sight.tree.chances @ self._first.tree.chances.T @ rows[leaves[0]])

    def _stage(self, place: int, terms: Terms, nodes: Keys) -> _Stage:
        if place == self._sight.players - 1:
            return self._last_stage(place, terms, nodes)
        tree = turn_tree(self._ranking, terms, not place, False)
        after = _with_hands(nodes, self._single[place, tree.chances.argmax(axis=1)])
        for index in np.flatnonzero(tree.covered):
            after[:, index] = _with_cup(nodes, self._new_cup(place, tree.chances[index]))
        leaves = np.empty(after.shape, np.int32)
        later: list[_Stage] = []
        for next_terms in dict.fromkeys(ending.terms for ending in tree.endings):
            alike = [ending.terms == next_terms for ending in tree.endings]
            reached, which = np.unique(after[:, alike], return_inverse=True)
            leaves[:, alike] = which.reshape(len(nodes), -1) + sum(stage.nodes for stage in later)
            later.append(self._stage(place + 1, next_terms, reached))
        return _Stage(place, tree, len(nodes), leaves, later)

    def _last_stage(self, place: int, terms: Terms, nodes: Keys) -> _Stage:
        tree = turn_tree(self._ranking, terms, False, True)
        lifting = self._lift(nodes) if (nodes >> STANDING_BITS).any() else None
        standings = lifting.standings if lifting else _standing(nodes)
        hands = self._single[place, tree.chances.argmax(axis=1)]
        leaves = self._outcome(join(standings[:, None], hands)).astype(np.int32)
        return _Stage(place, tree, len(nodes), leaves, (), lifting)

    def _outcome(self, standings: Standings) -> Indices:
        return outcome_of(standings, self._sight.winners, len(self._ranking.tier_hands))

    def _new_cup(self, place: int, chances: Floats) -> int:
        self._cup_standings.append(self._single[place])
        self._cup_chances.append(chances)
        assert len(self._cup_chances) <= 1 << _CUP_BITS
        return len(self._cup_chances) - 1

    def _lift(self, nodes: Keys) -> _Lifting:
        holds, chances = np.array(self._cup_standings), np.array(self._cup_chances)
        node, standing, chance = np.arange(len(nodes), dtype=np.intp), _standing(nodes), np.ones(len(nodes))
        cups = nodes >> STANDING_BITS
        while cups.any():
            cup = (cups[node] % (1 << _CUP_BITS)).astype(np.intp)
            entry, rank = np.nonzero((chances > 0)[cup])
            joined = node[entry].astype(np.int64) << STANDING_BITS | join(standing[entry], holds[cup[entry], rank])
            distinct, which = np.unique(joined, return_inverse=True)
            chance = np.bincount(which, chance[entry] * chances[cup[entry], rank]).astype(np.float64)
            node, standing = (distinct >> STANDING_BITS).astype(np.intp), _standing(distinct)
            cups = cups >> _CUP_BITS
        standings, which = np.unique(standing, return_inverse=True)
        return _Lifting(standings, chance, which, node.searchsorted(np.arange(len(nodes) + 1, dtype=np.intp)))


def _standing(nodes: Keys) -> Standings:
    return (nodes & _STANDING).astype(np.int32)


def _with_hands(nodes: Keys, hands: Standings) -> Keys:
    """By node and hand."""
    return (nodes & ~_STANDING)[:, None] | join(_standing(nodes)[:, None], hands)


def _with_cup(nodes: Keys, cup: int) -> Keys:
    return (nodes & ~_STANDING) << _CUP_BITS | cup << STANDING_BITS | nodes & _STANDING


def _values(stage: _Stage, payoffs: Floats, movers: Sequence[int], free: Sequence[int] | None) -> Floats:
    rows, leaves = _ending_rows(stage, payoffs, movers, free)
    return stage.tree.values(rows, leaves, movers[stage.place], free[stage.place] if free else None)


def _ending_rows(
    stage: _Stage, payoffs: Floats, movers: Sequence[int], free: Sequence[int] | None
) -> tuple[Floats, Leaves]:
    if stage.later:
        return np.concatenate([_values(each, payoffs, movers, free) for each in stage.later]), stage.leaves
    if stage.lifting is None:
        return payoffs, stage.leaves
    by_standing = payoffs.take(stage.leaves, axis=0).reshape(len(stage.leaves), -1)
    _, chance, which, first = stage.lifting
    rows = mix_listed_rows(chance, which, first, by_standing).reshape(-1, payoffs.shape[1])
    return rows, np.arange(len(rows), dtype=np.int32).reshape(stage.nodes, -1)


@lru_cache(maxsize=12)
def whole_round(ranking: Ranking, players: int, winners: int, loading: bool) -> Plan:
    return Plan(Sight.opening(ranking, players, winners, loading))
