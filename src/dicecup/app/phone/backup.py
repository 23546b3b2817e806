"""The whole phone in one file. Restoring it adds to what is there, and takes nothing away unasked."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Literal, cast

import msgspec
from msgspec import Struct

from dicecup.app.phone.store import BrowserStore, Replacement
from dicecup.errors import DicecupError, MovedOn
from dicecup.service.call import ApiCall
from dicecup.service.operation import Operations
from dicecup.store import Conflict, Entry

FORMAT, VERSION = "dicecup-phone", 1

operations = Operations()


class _Label(Struct):
    format: str
    version: int


class Backup(_Label):
    """`notes` is what the page remembers, with the keys to the tables and clubs in `entries`."""

    made: float
    notes: dict[str, Any]
    entries: list[Entry]


class Notes(Struct):
    notes: dict[str, Any]


class RestoreOptions(Struct):
    """Whose log counts where the phone's and the file's have both gone on since they were the same."""

    prefer: Literal["phone", "file"] | None = None


class Restored(Notes):
    changed: int


@operations.add("POST", "/app/backup")
async def back_up(call: ApiCall, body: Notes) -> Backup:
    return Backup(FORMAT, VERSION, call.service.runtime.clock(), body.notes, await _store(call).everything())


@operations.add("POST", "/app/restore")
async def restore(call: ApiCall, body: bytes, query: RestoreOptions) -> Restored:
    backup = read_backup(body)
    while True:
        changes = _changes(_by_log(await _store(call).everything()), _by_log(backup.entries), query.prefer)
        try:
            await _store(call).replace(changes)
        except Conflict:  # A bot or another tab has moved meanwhile.
            continue
        return Restored(backup.notes, len(changes))


def read_backup(data: bytes) -> Backup:
    if re.match(rb'\W*format":\s*\d', data[:40]):
        raise DicecupError("backup-is-a-club")
    try:
        label = msgspec.json.decode(data, type=_Label)
        if label.format != FORMAT:
            raise DicecupError("backup-unreadable")
        if label.version > VERSION:
            raise DicecupError("backup-newer")
        backup = msgspec.json.decode(data, type=Backup)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise DicecupError("backup-unreadable") from None
    for entries in _by_log(backup.entries).values():
        receipts = [entry.receipt for entry in entries if entry.receipt is not None]
        has_gaps = any(entry.version != version for version, entry in enumerate(entries, 1))
        if has_gaps or len(set(receipts)) < len(receipts):
            raise DicecupError("backup-unreadable")
    return backup


def _changes(
    ours: dict[str, list[Entry]], theirs: dict[str, list[Entry]], prefer: str | None
) -> dict[str, Replacement]:
    changes, parted = {}, 0
    for log, entries in theirs.items():
        have = ours.get(log, [])
        agree = have[: len(entries)] == entries[: len(have)]
        parted += not agree
        is_ahead = agree and len(entries) > len(have)
        if is_ahead or (not agree and prefer == "file"):
            changes[log] = Replacement(len(have), entries)
    if parted and not prefer:
        raise MovedOn("backup-differs", count=parted)
    return changes


def _by_log(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    logs = defaultdict(list)
    for entry in entries:
        logs[entry.log].append(entry)
    return logs


def _store(call: ApiCall) -> BrowserStore:
    return cast(BrowserStore, call.service.store)
