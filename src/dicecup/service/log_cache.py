"""The logs of one kind that are in memory. One that is not used leaves it, and any request brings it back."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from dicecup.service.log import Log

Kind = TypeVar("Kind", bound=Log)


class LogCache(Generic[Kind]):
    def __init__(self, make: Callable[[str], Kind], most_weight: int | None = None) -> None:
        self._make = make
        self._most_weight = most_weight
        self._logs: dict[str, Kind] = {}
        self._used: dict[str, float] = {}  # of those that have opened, the longest unused first
        self._opening: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._logs)

    def __iter__(self) -> Iterator[Kind]:
        return iter(list(self._logs.values()))

    def get(self, id: str) -> Kind | None:
        return self._logs.get(id)

    async def open(self, id: str, refresh: bool = True) -> Kind:
        """A change needs no `refresh`: if memory is behind, its commit finds that out."""
        log = self._logs.get(id) or self._logs.setdefault(id, self._make(id))
        if refresh or id not in self._used:
            self._opening[id] += 1
            try:
                await log.refresh()
                self._touch(id)
            finally:
                self._opening[id] -= 1
                if not self._opening[id]:
                    del self._opening[id]
                    if id not in self._used:  # One that is not there must take no room.
                        del self._logs[id]
            self._make_room()
        else:
            self._touch(id)
        return log

    def forget(self, id: str) -> None:
        if id in self._used and id not in self._opening:
            del self._used[id], self._logs[id]

    def forget_the_idle(self, idle_seconds: float, is_busy: Callable[[Kind], bool] = lambda log: False) -> None:
        now = time.monotonic()
        for id, used in list(self._used.items()):
            if is_busy(self._logs[id]):
                self._touch(id)
            elif now - used >= idle_seconds:
                self.forget(id)

    def _touch(self, id: str) -> None:
        self._used.pop(id, None)
        self._used[id] = time.monotonic()

    def _make_room(self) -> None:
        if self._most_weight is None:
            return
        weight = sum(log.weight for log in self._logs.values())
        for id in list(self._used)[:-1] if weight > self._most_weight else ():
            weight -= self._logs[id].weight
            self.forget(id)
            if weight <= self._most_weight:
                break
