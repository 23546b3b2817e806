"""Frees huge collections an item at a time: at once, half a million objects would keep every other thread waiting."""

from collections.abc import Collection, MutableMapping, MutableSequence, MutableSet


def empty(*collections: Collection[object]) -> None:
    """Those that cannot be changed are left as they are."""
    for collection in collections:
        if isinstance(collection, MutableMapping):
            while collection:
                collection.popitem()
        elif isinstance(collection, MutableSequence | MutableSet):
            while collection:
                collection.pop()
