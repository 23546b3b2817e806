"""Encodes a huge message a piece at a time: one call into C keeps every other thread waiting until it returns."""

from collections.abc import Iterator

from msgspec import Struct, json, structs

_PIECE = 64 * 1024  # bytes


def encode_in_pieces(message: Struct) -> list[bytes]:
    """Joined, the same as `json.encode`, for a message with long lists or dicts, and with no options such as tags."""
    pieces, piece = [], bytearray()
    for place, (name, value) in enumerate(structs.asdict(message).items()):
        piece += b"%s%s:" % (b"," if place else b"{", json.encode(name))
        for text in _item_by_item(value):
            piece += text
            if len(piece) > _PIECE:
                pieces.append(bytes(piece))
                piece.clear()
    return [*pieces, bytes(piece + b"}")]


def _item_by_item(value: object) -> Iterator[bytes]:
    if value and isinstance(value, list):
        yield from ((b"," if place else b"[") + json.encode(item) for place, item in enumerate(value))
        yield b"]"
    elif value and isinstance(value, dict):
        for place, (key, item) in enumerate(value.items()):
            yield (b"," if place else b"{") + json.encode({key: item})[1:-1]
        yield b"}"
    else:
        yield json.encode(value)
