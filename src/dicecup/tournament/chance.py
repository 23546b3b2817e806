"""Chance that follows from a seed, the same under every version of Python."""

import hashlib
import random
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """Of all that `random` offers, Python promises only that `random()` stays as it is for a given integer seed."""

    def __init__(self, seed: str) -> None:
        self._fraction = random.Random(int.from_bytes(hashlib.sha256(seed.encode()).digest())).random

    def below(self, bound: int) -> int:
        return int(self._fraction() * bound)

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda item: self._fraction())
