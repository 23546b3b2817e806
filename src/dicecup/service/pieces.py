"""Huge values, handled a piece at a time.

One call into C keeps every other thread waiting until it returns, so `run_slow` alone does not help with one that
encodes or frees half a million objects.
"""

from collections.abc import Collection, Iterator
from itertools import islice

from msgspec import Struct, json, structs

_ITEMS_A_PIECE = 500


def encode_in_pieces(message: Struct) -> list[bytes]:
    """Joined, the same as `json.encode`, for a message with long lists or dicts, and with no options such as tags."""
    pieces = []
    for place, (name, value) in enumerate(structs.asdict(message).items()):
        pieces += [b"," if place else b"{", json.encode(name), b":", *_pieces_of(value)]
    return [*pieces, b"}"]


def empty(*collections: Collection[object]) -> None:
    """Frees what the lists and dicts among them hold."""
    for collection in collections:
        while collection and isinstance(collection, dict):
            collection.popitem()
        while collection and isinstance(collection, list):
            collection.pop()


def _pieces_of(value: object) -> Iterator[bytes]:
    if not value or not isinstance(value, list | dict):
        yield json.encode(value)
        return
    kind = type(value)
    items = iter(value.items() if isinstance(value, dict) else value)
    opening, closing = (b"{", b"}") if kind is dict else (b"[", b"]")
    while some := kind(islice(items, _ITEMS_A_PIECE)):
        yield opening + json.encode(some)[1:-1]
        opening = b","
    yield closing
