"""The kernels of `with_numpy` as compiled loops.

Array expressions would take Numba much longer to compile. Indices are made unsigned, or it would check each for being
negative.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from dicecup.solver.arrays import Flags, Floats, Indices
from dicecup.solver.model import EQUAL
from dicecup.solver.turn_graph import TurnGraph

# This many rows of costs go through a turn side by side, so that the inner loops run in vector registers.
_LANES = 32
_NARROW = 8  # columns
# Sums may be taken in any order, as NumPy's are.
_OPTIONS: dict[str, Any] = {"nogil": True, "fastmath": {"reassoc", "contract"}}


def best_endings(graph: TurnGraph, costs: Floats) -> Floats:
    chances = np.empty(costs.shape, np.float64)
    least, reach = np.empty((2, graph.size, max(1, min(_LANES, len(costs)))), np.float64)
    _best_endings(*graph.edges, np.ascontiguousarray(costs), least, reach, chances)
    return chances


def mix_rows(weights: Floats, which: Indices, rows: Floats) -> Floats:
    first = np.arange(len(which) + 1, dtype=np.intp) * which.shape[1]
    return mix_listed_rows(weights.ravel(), which.ravel(), first, rows)


def mix_listed_rows(weights: Floats, which: Indices, first: Indices, rows: Floats) -> Floats:
    mixed = np.zeros((len(first) - 1, rows.shape[1]), np.float64)
    mix = _mix_narrow if rows.shape[1] <= _NARROW else _mix_wide
    mix(weights, which, first, np.ascontiguousarray(rows), mixed)
    return mixed


def _compiled(loops: Callable[..., None]) -> Any:
    try:
        return njit(cache=True, **_OPTIONS)(loops)
    except RuntimeError:  # There is no folder to keep compiled code in, so each process compiles for itself.
        return njit(**_OPTIONS)(loops)


@_compiled
def _best_endings(
    is_choice: Flags,
    first: Indices,
    target: Indices,
    chance: Floats,
    costs: Floats,
    least: Floats,
    reach: Floats,
    chances: Floats,
) -> None:
    (slots, width), endings = least.shape, costs.shape[1]
    for start in range(0, len(costs), width):
        lanes = min(width, len(costs) - start)
        for lane in range(lanes):
            for slot in range(endings):
                least[slot, lane], reach[slot, lane] = costs[start + lane, slot], 0.0
        for slot in range(np.uintp(endings), np.uintp(slots)):
            for lane in range(lanes):
                least[slot, lane], reach[slot, lane] = np.inf if is_choice[slot] else 0.0, 0.0
            for edge in range(first[slot], first[slot + 1]):
                onward, share = np.uintp(target[edge]), chance[edge]
                if is_choice[slot]:
                    for lane in range(lanes):
                        least[slot, lane] = min(least[slot, lane], least[onward, lane])
                else:
                    for lane in range(lanes):
                        least[slot, lane] += share * least[onward, lane]
        for lane in range(lanes):
            reach[slots - 1, lane] = 1.0
        for slot in range(slots - 1, endings - 1, -1):
            for edge in range(first[slot], first[slot + 1]):
                onward, share = np.uintp(target[edge]), chance[edge]
                if is_choice[slot]:
                    # The first option that is as good as the best takes all, and leaves nothing for the others.
                    for lane in range(lanes):
                        taken = reach[slot, lane] * (least[onward, lane] <= least[slot, lane] + EQUAL)
                        reach[onward, lane] += taken
                        reach[slot, lane] -= taken
                else:
                    for lane in range(lanes):
                        reach[onward, lane] += share * reach[slot, lane]
        for lane in range(lanes):
            for slot in range(endings):
                chances[start + lane, slot] = reach[slot, lane]


@_compiled
def _mix_wide(weights: Floats, which: Indices, first: Indices, rows: Floats, mixed: Floats) -> None:
    for row in range(len(mixed)):
        for entry in range(first[row], first[row + 1]):
            source, weight = np.uintp(which[entry]), weights[entry]
            if weight:
                for column in range(rows.shape[1]):
                    mixed[row, column] += weight * rows[source, column]


@_compiled
def _mix_narrow(weights: Floats, which: Indices, first: Indices, rows: Floats, mixed: Floats) -> None:
    for row in range(len(mixed)):
        for column in range(rows.shape[1]):
            total = 0.0
            for entry in range(np.uintp(first[row]), np.uintp(first[row + 1])):
                total += weights[entry] * rows[np.uintp(which[entry]), column]
            mixed[row, column] = total
