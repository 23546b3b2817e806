"""The whole phone in one file. Restoring it adds to what is there, and takes nothing away unasked."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, cast

import msgspec
from msgspec import Struct

from dicecup.app.phone.restoring import PREFIXES, Logs, Report, compare
from dicecup.app.phone.store import BrowserStore
from dicecup.errors import DicecupError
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


class Choices(Struct):
    """The logs, with commas between them, for which the phone's or the file's side was chosen."""

    phone: str = ""
    file: str = ""


class Restored(Notes):
    report: Report


@operations.add("POST", "/app/backup")
async def back_up(call: ApiCall, body: Notes) -> Backup:
    return Backup(FORMAT, VERSION, call.service.runtime.clock(), body.notes, await _store(call).everything())


@operations.add("POST", "/app/restore")
async def restore(call: ApiCall, body: bytes, query: Choices) -> Restored:
    """Stores nothing while the report has a question."""
    backup = read_backup(body)
    while True:
        ours = _by_log(await _store(call).everything())
        report, changes = compare(ours, _by_log(backup.entries), query.phone.split(","), query.file.split(","))
        if changes and not report.questions:
            try:
                await _store(call).replace(changes)
            except Conflict:  # A bot or another tab has moved meanwhile.
                continue
        return Restored(backup.notes, report)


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
    for log, entries in _by_log(backup.entries).items():
        receipts = [entry.receipt for entry in entries if entry.receipt is not None]
        has_gaps = any(entry.version != version for version, entry in enumerate(entries, 1))
        if not log.startswith(PREFIXES) or has_gaps or len(set(receipts)) < len(receipts):
            raise DicecupError("backup-unreadable")
    return backup


def _by_log(entries: Iterable[Entry]) -> Logs:
    logs = defaultdict(list)
    for entry in entries:
        logs[entry.log].append(entry)
    return logs


def _store(call: ApiCall) -> BrowserStore:
    return cast(BrowserStore, call.service.store)
