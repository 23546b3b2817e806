"""The kernels in NumPy alone. Each works through its input in batches that stay in the processor's cache."""

from collections.abc import Iterator

import numpy as np

from dicecup.solver.arrays import Floats, Indices
from dicecup.solver.model import EQUAL
from dicecup.solver.turn_graph import Choices, Throws, TurnGraph

_BATCH = 1 << 16  # numbers


def best_endings(graph: TurnGraph, costs: Floats) -> Floats:
    """For each row of costs by ending, the chance of each ending when the turn is played for the least cost."""
    chances = np.empty(costs.shape, np.float64)
    for batch in _batches(len(costs), graph.size):
        chances[batch] = _reach(graph, _least_costs(graph, costs[batch]))[: graph.endings].T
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
    mixed = np.empty((len(lengths), rows.shape[1]), np.float64)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        entries = first[alike, None] + np.arange(length, dtype=np.intp)
        mixed[alike] = mix_rows(weights[entries], which[entries], rows)
    return mixed


def _batches(count: int, numbers_each: int) -> Iterator[slice]:
    size = max(16, _BATCH // numbers_each)
    return (slice(start, start + size) for start in range(0, count, size))


def _least_costs(graph: TurnGraph, costs: Floats) -> Floats:
    """By slot and row of costs, from the endings back to the start."""
    least = np.empty((graph.size, len(costs)), np.float64)
    least[: graph.endings] = costs.T
    for block in graph.blocks:
        if isinstance(block, Throws):
            np.matmul(block.chances, least[block.targets], out=least[block.slots])
        else:
            least.take(block.options, axis=0).min(axis=0, out=least[block.slots])
    return least


def _reach(graph: TurnGraph, least: Floats) -> Floats:
    """The chance of passing through each slot, from the start on to the endings."""
    reach = np.zeros(least.shape, np.float64)
    reach[-1] = 1
    lanes = np.arange(least.shape[1], dtype=np.intp)
    for block in reversed(graph.blocks):
        if isinstance(block, Throws):
            reach[block.targets] += block.chances.T @ reach[block.slots]
        else:
            cells = _chosen(block, least) * len(lanes) + lanes
            np.add.at(reach.ravel(), cells.ravel(), reach[block.slots].flatten())
    return reach


def _chosen(block: Choices, least: Floats) -> Indices:
    """The first option of each choice that is as good as its best."""
    good_enough = least[block.slots] + EQUAL
    chosen = np.repeat(block.options[-1][:, None], least.shape[1], axis=1)
    for options in block.options[-2::-1]:
        np.copyto(chosen, options[:, None], where=least.take(options, axis=0) <= good_enough)
    return chosen
