"""A turn of any game as a graph of slots: an *ending*, a *throw* that leads on by chance, or the mover's *choice*.

Slots with the same future are one slot. They are laid out in blocks that NumPy can value at once: the endings first,
each block after those that it leads to, and the start of the turn last.
"""

from collections.abc import Hashable, Iterable, Mapping
from itertools import accumulate, groupby
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from dicecup.solver.arrays import Flags, Floats, Indices
from dicecup.solver.model import EQUAL

Ending = TypeVar("Ending", bound=Hashable)


class Throws(NamedTuple):
    slots: slice
    targets: slice
    chances: Floats  # by slot and target


class Choices(NamedTuple):
    slots: slice
    options: Indices  # by preference and slot; a slot with fewer options repeats its last

    def chosen(self, least: Floats) -> Indices:
        """By slot, the first option that is as good as the best."""
        costs = least[self.options]
        best = (costs <= costs.min(axis=0) + EQUAL).argmax(axis=0)
        return np.asarray(self.options[best, np.arange(len(best), dtype=np.intp)])


class Edges(NamedTuple):
    """The same graph as plain lists, for compiled loops. Slot s has the edges from `first[s]` to `first[s + 1]`."""

    is_choice: Flags
    first: Indices
    target: Indices
    chance: Floats


class TurnGraph(NamedTuple):
    endings: int
    blocks: list[Throws | Choices]
    edges: Edges
    position: Indices  # by the number that the builder gave to a slot

    @property
    def size(self) -> int:
        return len(self.position)

    def slot_values(self, endings: Floats, mover: int) -> Floats:
        """The row of every slot, by the builder's numbers, when the choices make the column `mover` least."""
        values = np.empty((self.size, endings.shape[1]), np.float64)
        values[: self.endings] = endings
        for block in self.blocks:
            if isinstance(block, Throws):
                values[block.slots] = block.chances @ values[block.targets]
            else:
                values[block.slots] = values.take(block.chosen(values[:, mover]), axis=0)
        return values.take(self.position, axis=0)

    def endings_from(self, slot: int, costs: Floats) -> Floats:
        """The chance of each ending from this slot on. `costs` is the mover's column of `slot_values`."""
        start, least, reach = self.position[slot], np.empty(self.size), np.zeros(self.size)
        least[self.position], reach[start] = costs, 1
        for block in reversed([block for block in self.blocks if block.slots.start <= start]):
            if isinstance(block, Throws):
                reach[block.targets] += reach[block.slots] @ block.chances
            else:
                reach += np.bincount(block.chosen(least), reach[block.slots], self.size)
        return reach[: self.endings]


class _Slot(NamedTuple):
    level: int  # 0 for an ending, odd for a throw and even for a choice; above that of every target
    targets: tuple[int, ...]
    chances: tuple[float, ...] = ()

    @property
    def is_choice(self) -> bool:
        return self.level > 0 and not self.chances

    @property
    def block(self) -> tuple[int, int]:
        """Choices are grouped by their number of options, rounded up to a power of two."""
        return self.level, (len(self.targets) - 1).bit_length() if self.is_choice else 0


class GraphBuilder(Generic[Ending]):
    """Numbers the slots as they are added, each after those that it leads to."""

    def __init__(self) -> None:
        self.endings: dict[Ending, int] = {}
        self._slots: list[_Slot] = []
        self._numbers: dict[_Slot, int] = {}

    def ending(self, ending: Ending) -> int:
        if ending not in self.endings:
            self.endings[ending] = len(self._slots)
            self._slots.append(_Slot(0, ()))
        return self.endings[ending]

    def throw(self, ways: Mapping[int, int]) -> int:
        """`ways` says in how many ways the dice can lead to each slot."""
        targets, all_ways = tuple(sorted(ways)), sum(ways.values())
        level = (self._highest(targets) + 1) | 1
        return self._add(_Slot(level, targets, tuple([ways[target] / all_ways for target in targets])))

    def choice(self, options: Iterable[int]) -> int:
        """Of options that are equal for the mover, the first is taken."""
        targets = tuple(dict.fromkeys(options))
        return targets[0] if len(targets) == 1 else self._add(_Slot((self._highest(targets) | 1) + 1, targets))

    def graph(self) -> TurnGraph:
        order = sorted(range(len(self._slots)), key=lambda number: self._slots[number].block)
        position = {number: at for at, number in enumerate(order)}
        slots = [self._slots[number] for number in order]
        slots = [slot._replace(targets=tuple([position[target] for target in slot.targets])) for slot in slots]
        blocks, start = [], len(self.endings)
        for _, run in groupby(slots[start:], key=lambda slot: slot.block):
            blocks.append(_block(list(run), start))
            start = blocks[-1].slots.stop
        return TurnGraph(len(self.endings), blocks, _edges(slots), np.argsort(order))

    def _highest(self, numbers: Iterable[int]) -> int:
        return max([self._slots[number].level for number in numbers])

    def _add(self, slot: _Slot) -> int:
        number = self._numbers.setdefault(slot, len(self._slots))
        if number == len(self._slots):
            self._slots.append(slot)
        return number


def _block(slots: list[_Slot], start: int) -> Throws | Choices:
    own = slice(start, start + len(slots))
    if slots[0].is_choice:
        width = max(len(slot.targets) for slot in slots)
        options = [slot.targets + slot.targets[-1:] * (width - len(slot.targets)) for slot in slots]
        return Choices(own, np.array(options, np.intp).T.copy())
    lowest, highest = min(min(slot.targets) for slot in slots), max(max(slot.targets) for slot in slots)
    chances = np.zeros((len(slots), highest + 1 - lowest), np.float64)
    for row, slot in zip(chances, slots, strict=True):
        row[[target - lowest for target in slot.targets]] = slot.chances
    return Throws(own, slice(lowest, highest + 1), chances)


def _edges(slots: list[_Slot]) -> Edges:
    return Edges(
        is_choice=np.array([slot.is_choice for slot in slots], np.bool_),
        first=np.array([0, *accumulate(len(slot.targets) for slot in slots)], np.intp),
        target=np.array([target for slot in slots for target in slot.targets], np.intp),
        chance=np.array([each for slot in slots for each in slot.chances or [1] * len(slot.targets)], np.float64),
    )
