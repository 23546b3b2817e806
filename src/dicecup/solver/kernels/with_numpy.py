"""The kernels in NumPy alone. Each works through its input in batches that stay in the processor's cache."""

from collections.abc import Iterator

import numpy as np

from dicecup.solver.arrays import Flags, Floats, Indices
from dicecup.solver.model import EQUAL
from dicecup.solver.turn_graph import Throws, TurnGraph

_BATCH = 1 << 16  # numbers
_NARROW = 4  # columns


def best_endings(graph: TurnGraph, costs: Floats) -> Floats:
    """For each row of costs by ending, the chance of each ending when the turn is played for the least cost."""
    chances = np.empty(costs.shape, np.float64)
    for batch in _batches(len(costs), graph.size):
        chances[batch] = _reach(graph, _choose(graph, costs[batch]), len(costs[batch]))[: graph.endings].T
    return chances


def mix_rows(weights: Floats, which: Indices, rows: Floats) -> Floats:
    """Row n of the result is the sum over e of `weights[n, e] * rows[which[n, e]]`."""
    mixed = np.empty((len(weights), 1, rows.shape[1]), np.float64)
    for batch in _batches(len(weights), weights.shape[1] * rows.shape[1]):
        np.matmul(weights[batch, None], rows.take(which[batch], axis=0), out=mixed[batch])
    return mixed[:, 0]


def mix_listed_rows(weights: Floats, which: Indices, first: Indices, rows: Floats) -> Floats:
    """The same for lists of any length: row n of the result mixes the entries from `first[n]` to `first[n + 1]`."""
    lengths = np.diff(first)
    if rows.shape[1] <= _NARROW and lengths.all():
        return np.column_stack([np.add.reduceat(weights * column.take(which), first[:-1]) for column in rows.T])
    mixed = np.empty((len(lengths), rows.shape[1]), np.float64)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        entries = first[alike, None] + np.arange(length, dtype=np.intp)
        mixed[alike] = mix_rows(weights[entries], which[entries], rows)
    return mixed


def _batches(count: int, numbers_each: int) -> Iterator[slice]:
    size = max(16, _BATCH // numbers_each)
    return (slice(start, start + size) for start in range(0, count, size))


def _choose(graph: TurnGraph, costs: Floats) -> list[Indices]:
    """For each block of choices, the slot that is chosen, by choice and row of costs. From the endings backwards."""
    least, chosen = np.empty((graph.size, len(costs)), np.float64), []
    least[: graph.endings] = costs.T
    for block in graph.blocks:
        if isinstance(block, Throws):
            np.matmul(block.chances, least[block.targets], out=least[block.slots])
        else:
            offered = least.take(block.options, axis=0)
            is_good = offered[:-1] <= offered.min(axis=0, out=least[block.slots]) + EQUAL
            chosen.append(_first(block.options.astype(np.min_scalar_type(-graph.size)), is_good))
    return chosen


def _first(options: Indices, is_good: Flags) -> Indices:
    """The first good option of each choice, or else the last. Sums of small numbers are quicker than a mask."""
    chosen = options[-1, :, None]
    for option, is_taken in zip(options[-2::-1, :, None], is_good[::-1], strict=True):
        chosen = chosen + is_taken * (option - chosen)
    return chosen.astype(np.intp)


def _reach(graph: TurnGraph, chosen: list[Indices], rows: int) -> Floats:
    """The chance of passing through each slot, from the start on to the endings."""
    reach = np.zeros((graph.size, rows), np.float64)
    reach[-1] = 1
    for block in reversed(graph.blocks):
        if isinstance(block, Throws):
            reach[block.targets] += block.chances.T @ reach[block.slots]
        else:
            cells = chosen.pop() * rows + np.arange(rows, dtype=np.intp)
            np.add.at(reach.ravel(), cells.ravel(), reach[block.slots].flatten())
    return reach
