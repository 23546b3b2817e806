"""A round too large to solve: the later players follow a habit, and the rest of the round is sampled.

The habit is best play for a simpler aim, not to throw the worst hand and if possible the best. It looks at the worst
hand in sight (the *bar*) and at the number of hands still unknown (the *rivals*), but not at the tokens.
"""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dicecup.games.round import Cover, Terms
from dicecup.solver.schock.kernels import PLACES, Floats, Ints, join, play_out
from dicecup.solver.schock.ladder import Ladder
from dicecup.solver.schock.round import Sight
from dicecup.solver.schock.turn import TurnTree, turn_tree

# A Korobov lattice instead of random numbers: it covers each player's results evenly, and pairs of players nearly so.
# Every move is judged on the same points, and the same position always gets the same answer.
_SAMPLES, _GENERATOR = 4093, 437
_STEPS = np.array([pow(_GENERATOR, place, _SAMPLES) for place in range(PLACES)])
_DRAWS = (np.outer(_STEPS, np.arange(_SAMPLES)) % _SAMPLES + 0.5) / _SAMPLES


class Playout:
    """The turns after the next one, played by habit. Nobody plays for the payoffs, so it gives chances of outcomes."""

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._single = sight.ladder.standings(sight.players, sight.winners)
        self._standings = np.zeros(_SAMPLES, np.int64)
        for place, rank in sight.shown.items():
            self._standings = join(self._standings, self._single[place, rank])
        for place, chances in sight.cups.items():
            ranks = np.searchsorted(np.cumsum(chances), _DRAWS[place])
            self._standings = join(self._standings, self._single[place, ranks])

    def lifted(self) -> Floats:
        """The chance of each outcome once every turn is over."""
        return np.asarray(self._count(self._sight.terms, 0, 0, np.zeros(1, np.int64))[0])

    def endings(self) -> Floats:
        """The chance of each outcome after each ending of the next turn."""
        sight, tree = self._sight, self._sight.tree
        bar, cups = min(sight.shown.values(), default=sight.ladder.ranks), len(sight.cups)
        # The later players are sampled once for all the endings that look the same to them.
        alike: dict[tuple[Terms, int, int], list[int]] = defaultdict(list)
        for index, (terms, rank, _, _) in enumerate(tree.endings):
            alike[(terms, bar, cups + 1) if rank is None else (terms, min(bar, rank), cups)].append(index)
        outcomes = np.empty((len(tree.endings), sight.players * sight.winners * len(sight.ladder.tier_hands)))
        for seen, endings in alike.items():
            ranks = np.flatnonzero(tree.chances[endings].any(axis=0))
            counts = self._count(*seen, self._single[len(sight.turns), ranks])
            outcomes[endings] = tree.chances[endings][:, ranks] @ counts
        return outcomes

    def _count(self, terms: Terms, bar: int, cups: int, hands: Ints) -> Floats:
        ladder, players, winners, _, turns = self._sight
        tiers = len(ladder.tier_hands)
        counts = np.zeros((len(hands), players * winners * tiers))
        habits = _habits(ladder, terms, max(8, 1 << (players - 1).bit_length()))  # few sizes, few to build
        later = slice(len(turns) + 1, players)
        play_out(habits, bar, cups, self._single[later], _DRAWS[later], self._standings, hands, winners, tiers, counts)
        return counts / _SAMPLES


@lru_cache(maxsize=12)
def _habits(ladder: Ladder, terms: Terms, players: int) -> NDArray[np.float32]:
    """The habit for `kernels.play_out`, by rivals and bar. The bar above all ranks stands for no hand in sight."""
    tree, ranks = turn_tree(ladder, terms, False, False), np.arange(ladder.ranks)
    results = np.hstack([tree.chances * ~tree.covered[:, None], tree.chances * tree.covered[:, None]])
    below = np.cumsum(_usual_endings(ladder, tree) @ tree.chances)
    winning = below**4  # roughly; a habit that weighs it like losing came closest to the solved tables
    at_risk = ranks <= np.arange(ladder.ranks + 1)[:, None]
    all_better = np.ones(ladder.ranks)  # by rank: the chance that every rival does better than it
    habits = []
    for _ in range(players):
        endings = tree.best_endings((at_risk * all_better - winning) @ tree.chances.T)
        habits.append(np.cumsum(endings @ results, axis=1).astype(np.float32))
        # A rival who sees the hand aims at it; one who throws beside covered cups cannot.
        aimed = np.triu(endings @ tree.chances, 1).sum(axis=1)[:-1]
        all_better = all_better * (aimed if terms.cover is Cover.NONE else 1 - below)
    return np.array(habits)


@lru_cache(maxsize=48)
def under_called_cup(ladder: Ladder, throws: int) -> Floats:
    """The chance of each rank. A call does not say which dice were kept, so they are taken to be the usual ones."""
    tree = turn_tree(ladder, Terms(throws, cover=Cover.LAST), False, False)
    covered = _usual_endings(ladder, tree) * tree.covered
    return np.asarray(covered @ tree.chances / covered.sum())


def _usual_endings(ladder: Ladder, tree: TurnTree) -> Floats:
    """The chance of each ending for a player who just wants to beat as many first throws as possible."""
    beats = np.cumsum(ladder.under_cup((), 1))
    return tree.best_endings(-(tree.chances @ beats)[None]).ravel()
