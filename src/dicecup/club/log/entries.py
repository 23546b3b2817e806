"""Events as the store has them."""

import zlib
from typing import get_args

import msgspec

from dicecup.club.events import Event, Part, Played
from dicecup.club.log.older_imports import Carried, OlderImport
from dicecup.errors import Damaged

WITH_RECORDS = ("played", "part", "carried")

_DECODERS = {kind.__name__.lower(): msgspec.json.Decoder(kind) for kind in get_args(Event | OlderImport)}


def encode(event: Event) -> tuple[str, bytes]:
    """An entry's kind and body."""
    return type(event).__name__.lower(), msgspec.json.encode(event)


def decode(kind: str, body: bytes) -> Event | OlderImport:
    if kind not in _DECODERS:
        raise Damaged("club-newer")
    try:
        if body.startswith(b'"'):  # A stored body may be compressed, as a JSON string in Base64.
            body = zlib.decompress(msgspec.json.decode(body, type=bytes))
        event: Event | OlderImport = _DECODERS[kind].decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, zlib.error):
        raise Damaged("club-damaged") from None
    return event


def records_in(event: Event | OlderImport) -> list[str]:
    match event:
        case Played():
            return [event.record]
        case Part():
            return event.records
        case Carried():
            return [game.played.record if game.played else "" for game in event.games]
    return []
