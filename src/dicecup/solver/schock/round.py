"""The rest of a round with best play by everyone, by backward induction.

A *node* is all that a player knows when their turn begins: the standing of the hands in sight and, in the bits above
it, the covered cups. The nodes do not depend on the tokens, so one plan serves every round that begins alike.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecup.games.round import Terms
from dicecup.solver.arrays import Floats, Indices, Keys
from dicecup.solver.kernels import mix_listed_rows, mix_rows
from dicecup.solver.schock.ranking import Ranking
from dicecup.solver.schock.standing import STANDING_BITS, Standings, join, outcome_of
from dicecup.solver.schock.turn import Leaves, TurnTree, turn_tree

_STANDING = (1 << STANDING_BITS) - 1
_CUP_BITS = 8
_MANY_NODES = 5000
_WORK_FOR_FOUR, _WORK_FOR_THREE = 1_600_000, 2_600_000

_Choices = dict[int, Floats]
"""By the `id` of a stage, the chance of each of its runs, or else by node and ending."""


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
    """What lifting one cup can show at some nodes. Node n has the entries from `first[n]` to `first[n + 1]`."""

    chance: Floats  # by entry
    which: Indices  # by entry: one of the nodes that follow
    first: Indices


class _Runs(NamedTuple):
    """Most hands of the last turn end the round as the next higher one does. Node n has the runs from `first[n]` on."""

    by_rank: Indices  # the endings
    starts: Indices  # by run: where it begins, among all nodes' endings by rank
    outcomes: Indices  # by run
    first: Indices

    @classmethod
    def of(cls, tree: TurnTree, leaves: Leaves) -> "_Runs":
        by_rank = tree.chances.argmax(axis=1).argsort()
        outcomes = leaves[:, by_rank]
        begins = np.diff(outcomes, prepend=np.int32(-1)) != 0
        first = np.append(0, begins.sum(axis=1).cumsum()).astype(np.intp)
        return cls(by_rank, np.flatnonzero(begins), outcomes[begins].astype(np.intp), first)

    def chances(self, played: Iterable[tuple[Indices, Floats]]) -> Floats:
        """By run, from the chances of the endings."""
        sums, node = [], 0
        for _, chances in played:
            starts = self.starts[self.first[node] : self.first[node + len(chances)]]
            sums.append(np.add.reduceat(chances.take(self.by_rank, axis=1).ravel(), starts - starts[0]))
            node += len(chances)
        return np.concatenate(sums)


class _Stage(NamedTuple):
    """One player's turn on given terms, at every node where it can begin."""

    place: int
    tree: TurnTree
    nodes: int
    leaves: Leaves  # by node and ending: a node of `later`, taken end to end, or else an outcome
    later: Sequence["_Stage"] = ()
    liftings: Sequence[_Lifting] = ()  # `leaves` goes by the nodes that follow the last of them
    runs: _Runs | None = None  # of a last turn with many nodes and no cups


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
            liftings, standings = self._lift(self._root)
            return np.asarray(_before(liftings, payoffs[self._outcome(standings)])[0])
        return np.asarray(_values(self._first, payoffs, movers, free, None)[0])

    def play(self, payoffs: Floats, movers: Sequence[int]) -> "Played":
        return Played(self._sight, self._first, payoffs, movers)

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
        liftings, standings = self._lift(nodes)
        hands = self._single[place, tree.chances.argmax(axis=1)]
        leaves = self._outcome(join(standings[:, None], hands)).astype(np.int32)
        runs = _Runs.of(tree, leaves) if len(nodes) > _MANY_NODES and not liftings else None
        return _Stage(place, tree, len(nodes), leaves, (), liftings, runs)

    def _outcome(self, standings: Standings) -> Indices:
        return outcome_of(standings, self._sight.winners, len(self._ranking.tier_hands))

    def _new_cup(self, place: int, chances: Floats) -> int:
        self._cup_standings.append(self._single[place])
        self._cup_chances.append(chances)
        assert len(self._cup_chances) <= 1 << _CUP_BITS
        return len(self._cup_chances) - 1

    def _lift(self, nodes: Keys) -> tuple[list[_Lifting], Standings]:
        """Cup by cup, at the nodes with most of them first: those then share what follows with the others."""
        holds, chances = np.array(self._cup_standings), np.array(self._cup_chances)
        liftings = []
        while most := int(nodes.max() >> STANDING_BITS):
            cups = nodes >> STANDING_BITS
            lifts = cups >> (most.bit_length() - 1) // _CUP_BITS * _CUP_BITS > 0
            cup = (cups % (1 << _CUP_BITS) * lifts).astype(np.intp)
            node, rank = np.nonzero((chances > 0)[cup])
            left = np.where(lifts, cups >> _CUP_BITS, cups) << STANDING_BITS
            shown = left[node] | join(_standing(nodes)[node], holds[cup[node], rank])
            first = node.searchsorted(np.arange(len(nodes) + 1, dtype=np.intp))
            nodes, which = np.unique(shown, return_inverse=True)
            liftings.append(_Lifting(chances[cup[node], rank], which, first))
        return liftings, _standing(nodes)


class Played:
    """A plan, with the choices that the players after the next one make for these payoffs."""

    def __init__(self, sight: Sight, first: _Stage, payoffs: Floats, movers: Sequence[int]) -> None:
        self._first, self._outcomes = first, len(payoffs)
        self._choices: _Choices = {}
        rows, leaves = _ending_rows(first, payoffs, movers, None, self._choices)
        # The last turn is planned with its cup lifted.
        self._planned = None if first.later else sight.tree.chances @ first.tree.chances.T
        self.endings: Floats = rows[leaves[0]] if self._planned is None else self._planned @ rows[leaves[0]]
        """The payoff to expect after each ending of the next turn."""

    def outcomes(self, endings: Floats) -> Floats:
        """The chance of each outcome, from the chance of each ending of the next turn."""
        planned = endings if self._planned is None else endings @ self._planned
        return self._follow(self._first, np.zeros(1, np.intp), planned[None])

    def _follow(self, stage: _Stage, nodes: Indices, chances: Floats) -> Floats:
        """`chances` has a row for each of these nodes: the chance of coming there and to each ending."""
        for lifting in stage.liftings:
            nodes, chances = _after(lifting, nodes, chances)
        size = sum(later.nodes for later in stage.later) or self._outcomes
        onward = np.bincount(stage.leaves[nodes].ravel(), chances.ravel(), size).astype(np.float64)
        if not stage.later:
            return onward
        outcomes = np.zeros(self._outcomes)
        for later in stage.later:
            reach, onward = np.split(onward, [later.nodes])
            chosen, nodes = self._choices[id(later)], np.flatnonzero(reach)
            if runs := later.runs:
                outcomes += np.bincount(runs.outcomes, chosen * reach.repeat(np.diff(runs.first)), self._outcomes)
            elif len(nodes):
                outcomes += self._follow(later, nodes, reach[nodes, None] * chosen[nodes])
        return outcomes


def _standing(nodes: Keys) -> Standings:
    return (nodes & _STANDING).astype(np.int32)


def _with_hands(nodes: Keys, hands: Standings) -> Keys:
    """By node and hand."""
    return (nodes & ~_STANDING)[:, None] | join(_standing(nodes)[:, None], hands)


def _with_cup(nodes: Keys, cup: int) -> Keys:
    return (nodes & ~_STANDING) << _CUP_BITS | cup << STANDING_BITS | nodes & _STANDING


def _before(liftings: Sequence[_Lifting], rows: Floats) -> Floats:
    """The rows of the nodes with their cups, from those once all are lifted."""
    for lifting in reversed(liftings):
        rows = mix_listed_rows(*lifting, rows)
    return rows


def _after(lifting: _Lifting, nodes: Indices, rows: Floats) -> tuple[Indices, Floats]:
    """The nodes that follow these, and the sum of what each gets of their rows."""
    counts = np.diff(lifting.first)[nodes]
    entries = np.arange(counts.sum(), dtype=np.intp) + np.repeat(lifting.first[nodes + 1] - counts.cumsum(), counts)
    reached, which = np.unique(lifting.which[entries], return_inverse=True)
    shares = np.repeat(rows, counts, axis=0) * lifting.chance[entries, None]
    cells = which[:, None] * rows.shape[1] + np.arange(rows.shape[1], dtype=np.intp)
    return reached, np.bincount(cells.ravel(), shares.ravel()).astype(np.float64).reshape(len(reached), -1)


def _values(
    stage: _Stage, payoffs: Floats, movers: Sequence[int], free: Sequence[int] | None, choices: _Choices | None
) -> Floats:
    rows, leaves = _ending_rows(stage, payoffs, movers, free, choices)
    values, chosen = _play(stage, rows, leaves, movers[stage.place])
    if choices is not None:
        choices[id(stage)] = chosen
    if free:
        values[:, free[stage.place]] = _play(stage, rows[:, [free[stage.place]]], leaves, 0)[0][:, 0]
    return values


def _play(stage: _Stage, rows: Floats, leaves: Leaves, mover: int) -> tuple[Floats, Floats]:
    """The turn's value by node and column when it makes the column `mover` least, and its choices."""
    played = stage.tree.played(rows[:, mover], leaves)
    if runs := stage.runs:
        chances = runs.chances(played)
        return mix_listed_rows(chances, runs.outcomes, runs.first, rows), chances
    values, chosen = zip(*((mix_rows(chances, batch, rows), chances) for batch, chances in played), strict=True)
    return np.concatenate(values), np.concatenate(chosen)


def _ending_rows(
    stage: _Stage, payoffs: Floats, movers: Sequence[int], free: Sequence[int] | None, choices: _Choices | None
) -> tuple[Floats, Leaves]:
    if stage.later:
        return np.concatenate([_values(each, payoffs, movers, free, choices) for each in stage.later]), stage.leaves
    if not stage.liftings:
        return payoffs, stage.leaves
    by_standing = payoffs.take(stage.leaves, axis=0).reshape(len(stage.leaves), -1)
    rows = _before(stage.liftings, by_standing).reshape(-1, payoffs.shape[1])
    return rows, np.arange(len(rows), dtype=np.int32).reshape(stage.nodes, -1)


@lru_cache(maxsize=12)
def whole_round(ranking: Ranking, players: int, winners: int, loading: bool) -> Plan:
    return Plan(Sight.opening(ranking, players, winners, loading))


def largest_quick_round(ranking: Ranking) -> int:
    """For how many players a round is solved within a tenth of a second or so."""
    opener = Sight.opening(ranking, 3, 3).tree
    trees = [
        (turn_tree(ranking, each.terms, False, False), turn_tree(ranking, each.terms, False, True))
        for each in opener.endings
    ]
    # The slots of the third turn, at all of its nodes. Covered cups do not merge into a standing, as hands do.
    work = sum(len(second.endings) * third.graph.size for second, third in trees)
    return 4 if work < _WORK_FOR_FOUR and not opener.covered.any() else 3 if work < _WORK_FOR_THREE else 2
