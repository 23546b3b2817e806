"""Which of a file's games or bookings a club has already."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from dicecup.club.freeing import empty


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
    taken = bytearray(len(held))

    def pair(wanted: Sequence[Hashable], offered: Iterable[Hashable]) -> None:
        waiting = defaultdict[Hashable, list[int]](list)
        for place in reversed(range(len(wanted))):
            if wanted[place] is not None and place not in found:
                waiting[wanted[place]].append(place)
        for place, key in enumerate(offered if waiting else ()):
            if not taken[place] and waiting.get(key):
                found[waiting[key].pop()], taken[place] = place, True
        empty(waiting)

    pair([item.uid for item in incoming], (item.uid for item in held))
    for theirs, ours in ((0, 0), (1, 1), (1, 0), (0, 1)):
        if len(found) in (len(incoming), len(held)):
            break
        pair(
            [None if i.anonymous else i.looks[theirs] for i in incoming],
            (i.looks[ours] if i.anonymous else None for i in held),
        )
        pair([i.looks[theirs] if i.anonymous else None for i in incoming], (i.looks[ours] for i in held))
    return found
