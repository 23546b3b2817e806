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
    better = np.empty(width, np.int64)
    for start in range(0, len(leaves), width):
        lanes = min(width, len(leaves) - start)
        for slot in range(slots):
            source = child[first[slot]]
            if kind[slot] == END:
                for lane in range(lanes):
                    row = leaves[start + lane, source]
                    for column in range(columns):
                        work[slot, column, lane] = rows[row, column]
                continue
            share = weight[first[slot]]
            for column in range(columns):
                for lane in range(lanes):
                    work[slot, column, lane] = share * work[source, column, lane]
            for edge in range(first[slot] + 1, first[slot + 1]):
                source, share = child[edge], weight[edge]
                if kind[slot] == THROW:
                    for column in range(columns):
                        for lane in range(lanes):
                            work[slot, column, lane] += share * work[source, column, lane]
                    continue
                for lane in range(lanes):
                    better[lane] = work[source, mover, lane] < work[slot, mover, lane] - EQUAL
                for column in range(columns):
                    if column == free:
                        for lane in range(lanes):
                            work[slot, column, lane] = min(work[slot, column, lane], work[source, column, lane])
                    else:
                        for lane in range(lanes):
                            old, new = work[slot, column, lane], work[source, column, lane]
                            work[slot, column, lane] = new if better[lane] else old
        for lane in range(lanes):
            for column in range(columns):
                values[start + lane, column] = work[slots - 1, column, lane]


@njit(cache=True, nogil=True)
def add_rows(node: Ints, row: Ints, weight: Floats, rows: Floats, sums: Floats) -> None:
    """A sparse matrix, given entry by entry, times a dense one."""
    for entry in range(len(node)):
        target, source, share = node[entry], row[entry], weight[entry]
        for column in range(rows.shape[1]):
            sums[target, column] += share * rows[source, column]


@njit(cache=True, nogil=True)
def play_out(
    habits: NDArray[np.float32],
    bar: int,
    cups: int,
    later: Ints,
    draws: Floats,
    standings: Ints,
    hands: Ints,
    winners: int,
    tiers: int,
    counts: Floats,
) -> None:
    """Plays the rest of a round once for each of `standings`, and counts how it ends beside each of `hands`.

    `habits[rivals, bar]` is the cumulative chance of each result of a turn: every rank in the open, then every rank
    covered. `later[player, rank]` is the standing of one hand, and `counts` is by hand and outcome.
    """
    samples, ranks = len(standings), later.shape[1]
    standing, worst, covered = np.empty(samples, np.int64), np.empty(samples, np.int64), np.empty(samples, np.int64)
    for sample in range(samples):
        standing[sample], worst[sample], covered[sample] = standings[sample], bar, cups
    # The samples are the inner loop, so that the processor can overlap their searches.
    for player in range(len(later)):
        for sample in range(samples):
            rivals, seen, draw = len(later) - 1 - player + covered[sample], worst[sample], draws[player, sample]
            result, span = 0, 2 * ranks
            while span > 1:
                half = span >> 1
                result += half * (habits[rivals, seen, np.uint64(result + half - 1)] <= draw)
                span -= half
            hidden = result >= ranks
            worst[sample] = seen if hidden else min(seen, result)
            covered[sample] += hidden
            standing[sample] = join(standing[sample], later[player, result - hidden * ranks])
    for hand in range(len(hands)):
        for sample in range(samples):
            counts[hand, outcome_of(join(standing[sample], hands[hand]), winners, tiers)] += 1
