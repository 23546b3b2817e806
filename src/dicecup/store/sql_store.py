"""A database's logs as the event loop sees them: grouped commits, reads, and word of what others have changed."""

import asyncio
import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Self

from dicecup.store.database import Append, BadRow, Database, Row
from dicecup.store.entries import Conflict, Entry, LinkedEntry, StoreError
from dicecup.store.workers import Workers

LARGEST_BATCH = 500
LARGEST_READ = 5000  # A long log is read in parts, so that it neither holds others up nor looks like a hang.
# A long import is given time in proportion.
_SECONDS_A_ROW = 0.001
_SECONDS_A_BYTE = 1e-6
_RETRY_SECONDS = 0.25
_LAST_VERSION = 2**63 - 1
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")

_Waiting = tuple[Append, asyncio.Future[None]]


class SqlStore:
    """A `Store` on SQLite or PostgreSQL."""

    def __init__(self, database: Database) -> None:
        self.name = database.name
        self.shared = database.shared
        self._database = database
        self._loop = asyncio.get_running_loop()
        self._writer = Workers(database)
        self._readers = Workers(database, database.readers)
        self._listener = Workers(database)
        self._deleter = Workers(database)  # On PostgreSQL, commits go on meanwhile.
        self._waiting: list[_Waiting] = []
        self._committing: asyncio.Task[None] | None = None
        self._listening: asyncio.Task[None] | None = None
        self._watchers: list[Callable[[str | None], object]] = []
        self._in_doubt = False
        self._closed = False

    @classmethod
    async def open(cls, database: Database) -> Self:
        store = cls(database)
        try:
            await store._writer.run(database.open, extra_seconds=600)  # A migration may rewrite every row.
        except BaseException:
            await store.close()
            raise
        store._listening = asyncio.create_task(store._listen())
        return store

    async def append(self, entries: Sequence[Entry], linked: Sequence[LinkedEntry] = ()) -> None:
        if self._closed:
            raise StoreError("store-closed", db=self.name)
        for entry in linked:
            _check_name(entry.log)
        stored = self._loop.create_future()
        self._waiting.append((Append([_row(entry) for entry in entries], linked), stored))
        if not self._committing:
            self._committing = self._loop.create_task(self._commit_waiting())
        await stored

    async def read(
        self, log: str, after: int = 0, upto: int | None = None, kinds: Collection[str] | None = None
    ) -> list[Entry]:
        after, upto = (
            max(0, min(version, _LAST_VERSION)) for version in (after, _LAST_VERSION if upto is None else upto)
        )
        condition = "version > ? AND version <= ?"
        if kinds is not None:
            condition += f" AND kind IN ({', '.join('?' * len(kinds)) or 'NULL'})"
        entries: list[Entry] = []
        while True:
            entries += (part := await self._entries(log, condition, after, upto, *(kinds or ())))
            if len(part) < LARGEST_READ:
                return entries
            after = part[-1].version

    async def read_from_last(self, log: str, kind: str) -> list[Entry]:
        last = "SELECT version FROM dicecup_entries WHERE log = ? AND kind = ? ORDER BY version DESC LIMIT 1"
        entries = await self._entries(log, f"version >= ({last})", log, kind)
        return entries if len(entries) < LARGEST_READ else entries + await self.read(log, after=entries[-1].version)

    async def find(self, log: str, receipt: str) -> Entry | None:
        found = await self._entries(log, "receipt = ?", receipt.encode("utf-8", "surrogatepass"))
        return found[0] if found else None

    async def logs(self, prefix: str = "") -> list[str]:
        if _NOT_TEXT.search(prefix):
            return []
        query = "SELECT log FROM dicecup_entries WHERE version = 1 AND log >= ? AND log < ? ORDER BY log"
        return [log for (log,) in await self._select(query, prefix, prefix + "\U0010ffff")]

    async def delete(self, log: str) -> None:
        if not _NOT_TEXT.search(log):
            await self._deleter.run(partial(self._database.delete, log), extra_seconds=10)

    async def ping(self) -> None:
        await self._select("SELECT 1 FROM dicecup_entries LIMIT 1")

    def watch(self, callback: Callable[[str | None], object]) -> None:
        self._watchers.append(callback)

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._listening:
            self._listening.cancel()
        if self._committing:
            await self._committing
        with suppress(StoreError):
            await self._writer.run(self._database.close)
        for workers in (self._writer, self._readers, self._listener, self._deleter):
            workers.stop()

    async def _commit_waiting(self) -> None:
        """Whatever arrives during one commit goes into the next, so the busier the server, the cheaper an append."""
        try:
            while self._waiting:
                size = _batch_size(self._waiting)
                batch, self._waiting = self._waiting[:size], self._waiting[size:]
                await self._commit(batch)
        finally:
            self._committing = None

    async def _commit(self, batch: list[_Waiting]) -> None:
        appends = [append for append, _ in batch]
        seconds = sum(_SECONDS_A_ROW + len(row[3]) * _SECONDS_A_BYTE for append in appends for row in append.rows)
        try:
            refused = await self._writer.run(partial(self._database.commit, appends), seconds)
        except Exception as error:
            await self._fail(batch, error)
            return
        for place, (append, stored) in enumerate(batch):
            if place not in refused:
                for entry in append.linked:
                    self._announce(entry.log)
            if stored.done():
                continue
            if place in refused:
                stored.set_exception(Conflict(append.rows[0][0]))
            else:
                stored.set_result(None)

    async def _fail(self, batch: list[_Waiting], error: Exception) -> None:
        if isinstance(error, BadRow) and len(batch) > 1:
            await self._commit(batch[: len(batch) // 2])
            await self._commit(batch[len(batch) // 2 :])
            return
        self._in_doubt = True
        for _, stored in batch:
            if not stored.done():
                # Each gets an error of its own, or one traceback would grow by every caller's frames.
                stored.set_exception(StoreError(error.code, **error.facts) if isinstance(error, StoreError) else error)

    async def _entries(self, log: str, condition: str, *values: object) -> list[Entry]:
        if _NOT_TEXT.search(log):
            return []
        query = f"""SELECT version, kind, body, receipt FROM dicecup_entries
            WHERE log = ? AND {condition} ORDER BY version LIMIT {LARGEST_READ}"""
        rows = await self._select(query, log, *values)
        try:
            return [
                Entry(log, version, kind, body, None if receipt is None else str(receipt, "utf-8", "surrogatepass"))
                for version, kind, body, receipt in rows
            ]
        except (TypeError, UnicodeDecodeError) as error:
            raise StoreError("store-damaged", db=self.name, detail=str(error)) from error

    async def _select(self, query: str, *values: object) -> list[Any]:
        try:
            return await self._readers.run(partial(self._database.select, query, values))
        except StoreError as error:
            # Damage does not pass, and waking every watcher would only make it read the damage again.
            self._in_doubt |= not isinstance(error, BadRow)
            raise

    async def _listen(self) -> None:
        while True:
            try:
                changed = await self._listener.run(self._database.changes, extra_seconds=1)
            except StoreError:
                self._in_doubt = True
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            if self._in_doubt:
                self._in_doubt, changed = False, [None]
            for log in changed:
                self._announce(log)

    def _announce(self, log: str | None) -> None:
        for callback in self._watchers:
            self._loop.call_soon(callback, log)


def _batch_size(waiting: list[_Waiting]) -> int:
    """Two appends that each link to the other's log were decided without each other, so only the first may succeed."""
    links: set[tuple[str, str]] = set()
    for place, (append, _) in enumerate(waiting[:LARGEST_BATCH]):
        if append.linked and append.rows:
            log = append.rows[0][0]
            if any((entry.log, log) in links for entry in append.linked):
                return place
            links.update((log, entry.log) for entry in append.linked)
    return LARGEST_BATCH


def _row(entry: Entry) -> Row:
    _check_name(entry.log)
    receipt = None if entry.receipt is None else entry.receipt.encode("utf-8", "surrogatepass")
    return entry.log, entry.version, entry.kind, entry.body, receipt


def _check_name(log: str) -> None:
    """Refused here, since a name that the database cannot take would fail the whole commit."""
    if _NOT_TEXT.search(log):
        raise ValueError(f"not a log's name: {log!r}")
