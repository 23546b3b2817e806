"""Which of a file's games or bookings a club has already."""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Item(NamedTuple):
    """`looks` is what it said when it was first written down, and what it says now."""

    uid: str | None
    anonymous: bool
    looks: tuple[Hashable, Hashable]


def match(incoming: Sequence[Item], held: Sequence[Item]) -> dict[int, int]:
    """From the place of each incoming item that is known to that of the held one. Each held one stands for one only.

    The same people often lose the same way twice in a night, so looks count only where one of the two is anonymous.
    """
    found: dict[int, int] = {}

    def pair(wanted: Sequence[Hashable], offered: Sequence[Hashable]) -> None:
        taken, stock = set(found.values()), defaultdict[Hashable, deque[int]](deque)
        for place, key in enumerate(offered):
            if key is not None and place not in taken:
                stock[key].append(place)
        for place, key in enumerate(wanted):
            if place not in found and stock.get(key):
                found[place] = stock[key].popleft()

    pair([item.uid for item in incoming], [item.uid for item in held])
    for theirs, ours in ((0, 0), (1, 1), (1, 0), (0, 1)):
        if len(found) in (len(incoming), len(held)):
            break
        pair(
            [None if i.anonymous else i.looks[theirs] for i in incoming],
            [i.looks[ours] if i.anonymous else None for i in held],
        )
        pair([i.looks[theirs] if i.anonymous else None for i in incoming], [i.looks[ours] for i in held])
    return found
