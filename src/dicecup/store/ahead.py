"""The bodies of a long append go ahead of it in short commits, so that other commits need not wait for them all.

They go to a side log, which nobody reads until the append itself has stored entries that point there. So it still
lands whole or not at all. What a crash leaves in a side log is deleted with the log that it was meant for.
"""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import json
from msgspec.structs import replace

from dicecup.store.entries import Entry

LONG_COMMIT = 256 * 1024  # bytes
SIDE_LOGS = "ahead/"
_SHORT_BODY = 4 * 1024
_POINTER = b"\0ahead"
_PLACE = json.Decoder(tuple[str, int])


def is_long(entries: Sequence[Entry]) -> bool:
    return sum([len(entry.body) for entry in entries]) > 4 * LONG_COMMIT


def split(entries: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """What goes ahead, and the entries as they are to be stored after it."""
    token, versions = secrets.token_hex(8), Counter[str]()
    ahead, stored = [], list(entries)
    for place, entry in enumerate(entries):
        if len(entry.body) > _SHORT_BODY:
            versions[side_log := f"{SIDE_LOGS}{entry.log}/{token}"] += 1
            ahead.append(Entry(side_log, versions[side_log], "body", entry.body))
            stored[place] = replace(entry, body=_POINTER + json.encode((side_log, versions[side_log])))
    return ahead, stored


def commits(ahead: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    start = size = 0
    for end, entry in enumerate(ahead, 1):
        size += len(entry.body)
        if size > LONG_COMMIT or end == len(ahead):
            yield ahead[start:end]
            start, size = end, 0


def pointed_to(body: bytes) -> tuple[str, int] | None:
    """The side log and the version that hold the real body, if this is not it."""
    return _PLACE.decode(body.removeprefix(_POINTER)) if body.startswith(_POINTER) else None


def owner(side_log: str) -> str:
    return side_log.removeprefix(SIDE_LOGS).rpartition("/")[0]
