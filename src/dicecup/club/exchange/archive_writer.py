"""Writes the file of "Export everything"."""

import io

from msgspec import json, structs

from dicecup.club.exchange.archive import Archive

_ITEMS_AT_ONCE = 1_000


def write_archive(archive: Archive) -> bytes:
    """The same as `json.encode`, which for a full club would stop every other thread for half a second."""
    file = io.BytesIO()
    for place, (name, value) in enumerate(structs.asdict(archive).items()):
        file.write(b'%s"%s":' % (b"," if place else b"{", name.encode()))
        if not (value and isinstance(value, list | dict)):
            file.write(json.encode(value))
            continue
        items, brackets = (value, b"[]") if isinstance(value, list) else (list(value.items()), b"{}")
        for start in range(0, len(items), _ITEMS_AT_ONCE):
            some = type(value)(items[start : start + _ITEMS_AT_ONCE])
            file.write((b"," if start else brackets[:1]) + json.encode(some)[1:-1])
        file.write(brackets[1:])
    file.write(b"}")
    return file.getvalue()
