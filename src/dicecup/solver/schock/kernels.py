"""The compiled loops. They are plain loops on purpose: array expressions take Numba several times as long to compile.

A *standing* is what the hands so far leave of a round, packed in one number: the worst hand with its place, the best
hand with its place, and the tier that sets the price. In each field the greater number prevails, so hands can join a
standing in any order, as covered cups do.
"""

from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

from dicecup.solver.model import EQUAL

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

PLACES = 32
WORST_SHIFT, BEST_SHIFT, STANDING_BITS = 17, 4, 30
_TIER = (1 << BEST_SHIFT) - 1
_BEST = (1 << WORST_SHIFT) - (1 << BEST_SHIFT)
_WORST = (1 << STANDING_BITS) - (1 << WORST_SHIFT)

END, THROW, CHOICE = range(3)


@register_jitable
def join(one: Any, other: Any) -> Any:
    """The standing of two sets of hands together; for numbers and for arrays."""
    worst = np.maximum(one & _WORST, other & _WORST)
    return worst | np.maximum(one & _BEST, other & _BEST) | np.maximum(one & _TIER, other & _TIER)


@register_jitable
def outcome_of(standing: Any, winners: int, tiers: int) -> Any:
    """Numbers a finished round by loser, winner and tier."""
    loser = (standing >> WORST_SHIFT) & (PLACES - 1)
    winner = ~(standing >> BEST_SHIFT) & (PLACES - 1)
    return (loser * winners + winner) * tiers + (standing & _TIER)


@njit(cache=True, nogil=True)
def play_turns(
    kind: Ints,
    first: Ints,
    child: Ints,
    weight: Floats,
    rows: Floats,
    leaves: NDArray[np.int32],
    mover: int,
    free: int,
    work: Floats,
    values: Floats,
) -> None:
    """The value of the same turn tree for many nodes of a round: at node n, ending e is worth `rows[leaves[n, e]]`.

    The choice that is least in column `mover` is taken in every column but `free`, which takes its own least.
    `work[slot, column, lane]` holds several nodes side by side, so that the inner loops run in vector registers.
    """
    slots, columns, width = work.shape
    for start in range(0, len(leaves), width):
        lanes = min(width, len(leaves) - start)
        for slot in range(slots):
            edge = first[slot]
            if kind[slot] == END:
                for lane in range(lanes):
                    row = leaves[start + lane, child[edge]]
                    for column in range(columns):
                        work[slot, column, lane] = rows[row, column]
                continue
            for column in range(columns):
                here, there, share = work[slot, column], work[child[edge], column], weight[edge]
                for lane in range(lanes):
                    here[lane] = share * there[lane]
            for later in range(edge + 1, first[slot + 1]):
                if kind[slot] == THROW:
                    for column in range(columns):
                        here, there, share = work[slot, column], work[child[later], column], weight[later]
                        for lane in range(lanes):
                            here[lane] += share * there[lane]
                    continue
                # The mover's column comes last, as the others are decided by what it held before.
                for step in range(1, columns + 1):
                    column = (mover + step) % columns
                    judge = free if column == free else mover
                    here, there = work[slot, column], work[child[later], column]
                    held, offered = work[slot, judge], work[child[later], judge]
                    for lane in range(lanes):
                        old, new = here[lane], there[lane]
                        here[lane] = new if offered[lane] < held[lane] - EQUAL else old
        for lane in range(lanes):
            for column in range(columns):
                values[start + lane, column] = work[slots - 1, column, lane]


@njit(cache=True, nogil=True)
def add_rows(node: Ints, row: Ints, weight: Floats, rows: Floats, sums: Floats) -> None:
    """A sparse matrix, given entry by entry, times a dense one."""
    for entry in range(len(node)):
        here, there, share = sums[node[entry]], rows[row[entry]], weight[entry]
        for column in range(len(here)):
            here[column] += share * there[column]


@njit(cache=True, nogil=True)
def play_out(
    habits: Floats, bar: int, cups: int, later: Ints, draws: Floats, standings: Ints, hands: Ints, counts: Floats
) -> None:
    """Plays the rest of a round once for each of `standings`, and counts how it ends beside each of `hands`.

    `habits[rivals, bar]` is the cumulative chance of each result of a turn: every rank in the open, then every rank
    covered. `later[player, rank]` is the standing of one hand, and `counts` is by hand, loser, winner and tier.
    """
    ranks = later.shape[1]
    _, losers, winners, tiers = counts.shape
    flat = counts.reshape(len(hands), losers * winners * tiers)
    for sample in range(len(standings)):
        standing, worst, covered = standings[sample], bar, cups
        for player in range(len(later)):
            habit, draw = habits[len(later) - 1 - player + covered, worst], draws[player, sample]
            result, span = 0, 2 * ranks
            while span > 1:
                half = span // 2
                result += half * (habit[result + half - 1] <= draw)
                span -= half
            if result < ranks:
                worst = min(worst, result)
            else:
                covered += 1
                result -= ranks
            standing = join(standing, later[player, result])
        for hand in range(len(hands)):
            flat[hand, outcome_of(join(standing, hands[hand]), winners, tiers)] += 1
