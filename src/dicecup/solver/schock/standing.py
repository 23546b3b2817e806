"""A *standing* is what the hands so far leave of a round, packed in 30 bits.

Its three fields are the worst hand with its place, the best hand with its place, and the tier that sets the price. In
each field the greater number prevails, so hands can join a standing in any order, as covered cups do.
"""

import numpy as np
from numpy.typing import NDArray

from dicecup.solver.arrays import Indices

Standings = NDArray[np.int32]

PLACES = 32
WORST_SHIFT, BEST_SHIFT, STANDING_BITS = 17, 4, 30
_TIER = (1 << BEST_SHIFT) - 1
_BEST = (1 << WORST_SHIFT) - (1 << BEST_SHIFT)
_WORST = (1 << STANDING_BITS) - (1 << WORST_SHIFT)


def join(one: Standings, other: Standings) -> Standings:
    """The standing of two sets of hands together."""
    joined: Standings = np.maximum(one & _WORST, other & _WORST)
    joined |= np.maximum(one & _BEST, other & _BEST)
    joined |= np.maximum(one & _TIER, other & _TIER)
    return joined


def join_all(standings: Standings) -> Standings:
    """The same along the first axis."""
    worst, best, tier = ((standings & field).max(axis=0) for field in (_WORST, _BEST, _TIER))
    return np.asarray(worst | best | tier, np.int32)


def outcome_of(standing: Standings, winners: int, tiers: int) -> Indices:
    """Numbers a finished round by loser, winner and tier."""
    loser = (standing >> WORST_SHIFT) & (PLACES - 1)
    winner = ~(standing >> BEST_SHIFT) & (PLACES - 1)
    return np.asarray((loser * winners + winner) * tiers + (standing & _TIER), np.intp)
