"""A mapping for things that are numbered from 1 as they come."""

from collections.abc import Iterator, MutableMapping
from typing import TypeVar

from dicecup.club.freeing import empty

Item = TypeVar("Item")


class ByNumber(MutableMapping[int, Item]):
    """Kept in a list: a dict of 500,000 rebuilds itself as it grows, and holds up every other thread meanwhile."""

    def __init__(self) -> None:
        self._items: list[Item | None] = []
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[int]:
        return (number for number, item in enumerate(self._items, 1) if item is not None)

    def __getitem__(self, number: int) -> Item:
        item = self._items[number - 1] if 0 < number <= len(self._items) else None
        if item is None:
            raise KeyError(number)
        return item

    def __setitem__(self, number: int, item: Item) -> None:
        while len(self._items) < number:
            self._items.append(None)
        self._count += self._items[number - 1] is None
        self._items[number - 1] = item

    def __delitem__(self, number: int) -> None:
        if number not in self:
            raise KeyError(number)
        self._items[number - 1] = None
        self._count -= 1

    def clear(self) -> None:
        empty(self._items)
        self._count = 0
