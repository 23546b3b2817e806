"""A round too large to solve: the later players follow a habit, and the rest of the round is sampled.

The habit is best play for a simpler aim: to take few tokens, and to have the others take many. It looks at the worst
hand in sight (the *bar*) and at the number of hands still unknown (the *rivals*), but not at who holds which tokens.
"""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dicecup.games.round import Cover, Terms
from dicecup.solver.arrays import Floats
from dicecup.solver.schock.ranking import Ranking
from dicecup.solver.schock.round import Sight
from dicecup.solver.schock.standing import PLACES, Standings, join, join_all, outcome_of
from dicecup.solver.schock.turn import TurnTree, turn_tree

# A Korobov lattice instead of random numbers: it covers each player's results evenly, and pairs of players nearly so.
# Every move is judged on the same points, and the same position always gets the same answer.
_SAMPLES, _GENERATOR = 4093, 437
_STEPS = np.array([pow(_GENERATOR, place, _SAMPLES) for place in range(PLACES)], np.int32)
_POINTS = np.outer(_STEPS, np.arange(_SAMPLES, dtype=np.int32)) % _SAMPLES  # by place and sample
_DRAWS = (np.arange(_SAMPLES, dtype=np.float64) + 0.5) / _SAMPLES  # by point

_ROUNDED_ABOVE = 8  # Larger rounds share a few habits, which take long to build.


class Rollout:
    """The turns after the next one, played by habit. Nobody plays for the payoffs, so it gives chances of outcomes."""

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._single = sight.ranking.standings(sight.players, sight.winners)
        self._by_result = np.tile(self._single, 2)  # in the open, then covered
        self._standings: Standings = np.zeros(_SAMPLES, np.int32)
        for place, rank in sight.shown.items():
            self._standings = join(self._standings, self._single[place, rank])
        for place, chances in sight.cups.items():
            ranks = np.searchsorted(np.cumsum(chances), _DRAWS)[_POINTS[place]]
            self._standings = join(self._standings, self._single[place, ranks])

    def lifted(self) -> Floats:
        """The chance of each outcome once every turn is over."""
        return np.asarray(self._count(self._sight.terms, 0, 0, np.zeros(1, np.int32))[0])

    def endings(self) -> Floats:
        """The chance of each outcome after each ending of the next turn."""
        sight, tree = self._sight, self._sight.tree
        bar, cups = min(sight.shown.values(), default=sight.ranking.ranks), len(sight.cups)
        # The later players are sampled once for all the endings that look the same to them.
        alike: dict[tuple[Terms, int, int], list[int]] = defaultdict(list)
        for index, (terms, rank, _, _) in enumerate(tree.endings):
            alike[(terms, bar, cups + 1) if rank is None else (terms, min(bar, rank), cups)].append(index)
        outcomes = np.empty((len(tree.endings), sight.players * sight.winners * len(sight.ranking.tier_hands)))
        for seen, endings in alike.items():
            ranks = np.flatnonzero(tree.chances[endings].any(axis=0))
            counts = self._count(*seen, self._single[len(sight.turns), ranks])
            outcomes[endings] = tree.chances[endings][:, ranks] @ counts
        return outcomes

    def _count(self, terms: Terms, bar: int, cups: int, hands: Standings) -> Floats:
        """The chance of each outcome beside each of these hands of the next player."""
        ranking, players, winners, _, _ = self._sight
        tiers = len(ranking.tier_hands)
        standings, counts = self._play_on(terms, bar, cups), None
        if len(hands) > 2:  # Then it pays to sort out the samples that are alike.
            standings, counts = np.unique(standings, return_counts=True)
        outcomes, size = outcome_of(join(standings, hands[:, None]), winners, tiers), players * winners * tiers
        return np.array([np.bincount(each, counts, size) for each in outcomes], np.float64) / _SAMPLES

    def _play_on(self, terms: Terms, bar: int, cups: int) -> Standings:
        """Each sample's standing once the later players have thrown, too."""
        ranking, players, winners, _, turns = self._sight
        size = players if players <= _ROUNDED_ABOVE else 1 << (players - 1).bit_length()
        results = _results(ranking, terms, size, winners == 1)
        later = range(len(turns) + 1, players)
        hands = np.empty((len(later) + 1, _SAMPLES), np.int32)
        hands[-1] = self._standings
        # These two go by sample, but are single numbers for as long as all samples agree.
        bars, covered = np.array(bar, np.int32), np.array(cups, np.int32)
        for hand, place in zip(hands, later, strict=False):
            # Each player still to come is a rival, as is each covered cup.
            result = results[players - 1 - place :].take(
                (covered * results.shape[1] + bars) * _SAMPLES + _POINTS[place]
            )
            self._by_result[place].take(result, out=hand, mode="clip")
            bars = np.minimum(bars, result)  # A covered result is above every rank.
            if terms.cover is not Cover.NONE:
                covered = covered + (result >= ranking.ranks)
        return join_all(hands)


@lru_cache(maxsize=8)
def _results(ranking: Ranking, terms: Terms, players: int, from_stack: bool) -> NDArray[np.uint8 | np.uint16]:
    """The habit as a table to look up: the result of a turn by rivals, bar and point."""
    habits = _habits(ranking, terms, players, from_stack)
    points_each = np.diff(_DRAWS.searchsorted(habits[:, :, :-1]), prepend=0, append=_SAMPLES)
    count = habits.shape[2]
    results = np.broadcast_to(np.arange(count, dtype=np.min_scalar_type(count)), habits.shape)
    return np.repeat(results, points_each.ravel()).reshape(*habits.shape[:2], _SAMPLES)


@lru_cache(maxsize=48)
def _habits(ranking: Ranking, terms: Terms, players: int, from_stack: bool) -> NDArray[np.float32]:
    """By rivals and bar, the cumulative chance of each result: every rank in the open, then every rank covered.

    The bar above all ranks stands for no hand in sight.
    """
    tree, ranks = turn_tree(ranking, terms, False, False), np.arange(ranking.ranks, dtype=np.intp)
    results = np.hstack([tree.chances * ~tree.covered[:, None], tree.chances * tree.covered[:, None]])
    usual = _usual_endings(ranking, tree) @ tree.chances
    below, price = np.cumsum(usual), _price_beside(ranking, usual, players - 1)
    # Tokens from the stack put their taker behind all the others alike. Later, they are the winner's gain.
    relief = np.full(ranking.ranks, 1 / players) if from_stack else (below - usual / 2) ** (players - 1)
    at_risk = ranks <= np.arange(ranking.ranks + 1, dtype=np.intp)[:, None]
    all_better = np.ones(ranking.ranks)  # by rank: the chance that every rival does better than it
    habits = []
    for _ in range(players):
        endings = tree.best_endings((at_risk * all_better - relief) * price @ tree.chances.T)
        habits.append(np.cumsum(endings @ results, axis=1).astype(np.float32))
        # A rival who sees the hand aims at it; one who throws beside covered cups cannot.
        aimed = np.triu(endings @ tree.chances, 1).sum(axis=1)[:-1]
        all_better = all_better * (aimed if terms.cover is Cover.NONE else 1 - below)
    return np.array(habits)


def _price_beside(ranking: Ranking, usual: Floats, others: int) -> Floats:
    """By a player's own rank, what the round's loser gets on average if the others throw as usual."""
    tiers = np.arange(len(ranking.tier_hands), dtype=np.intp)
    highest = np.diff(np.bincount(ranking.tier_of, usual, len(tiers)).cumsum() ** others, prepend=0)
    return np.asarray(ranking.paid[np.maximum(ranking.tier_of[:, None], tiers), -1] @ highest)


@lru_cache(maxsize=48)
def under_called_cup(ranking: Ranking, throws: int) -> Floats:
    """The chance of each rank. A call does not say which dice were kept, so they are taken to be the usual ones."""
    tree = turn_tree(ranking, Terms(throws, cover=Cover.LAST), False, False)
    covered = _usual_endings(ranking, tree) * tree.covered
    return np.asarray(covered @ tree.chances / covered.sum())


def _usual_endings(ranking: Ranking, tree: TurnTree) -> Floats:
    """The chance of each ending for a player who just wants to beat as many first throws as possible."""
    beats = np.cumsum(ranking.under_cup((), 1))
    return tree.best_endings(-(tree.chances @ beats)[None]).ravel()
