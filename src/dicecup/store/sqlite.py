"""The logs in one SQLite file: one connection writes while another reads."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from dicecup.store import sqlite_file
from dicecup.store.checkpoints import Checkpoints
from dicecup.store.database import Append, Row
from dicecup.store.entries import StoreError
from dicecup.store.sqlite_file import named_failures, transaction

_ROWS_A_STATEMENT = 64
_POLL_SECONDS = 0.25
_APPEND_LINKED = """INSERT INTO dicecup_entries (log, version, kind, body)
    SELECT log, version + 1, ?, ? FROM dicecup_entries WHERE log = ? ORDER BY version DESC LIMIT 1"""


class Sqlite:
    shared = False
    readers = 1
    patience = 10.0

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path
        self._files = (self.name, f"{path}-wal")
        self._opened: list[tuple[int, int] | None] = []
        self._writer: sqlite3.Connection | None = None
        self._reader: sqlite3.Connection | None = None
        self._checkpoints: Checkpoints | None = None
        self._writing = threading.Lock()
        self._reading = threading.Lock()
        self._closed = threading.Event()
        self._seen: int | None = None

    def open(self) -> None:
        with named_failures(self._path):
            sqlite_file.create(self._path)
            self._connect()
            self._others_wrote()

    def commit(self, batch: Sequence[Append]) -> set[int]:
        with self._connection(writing=True) as writer:
            refused = _commit(writer, batch)
            # SQLite goes on writing to a file that was deleted, which nobody could ever open again.
            if self._on_disk() != self._opened:
                raise StoreError("store-gone", db=self.name)
            assert self._checkpoints
            self._checkpoints.run_if_due()
            return refused

    def select(self, query: str, values: Sequence[object]) -> list[Any]:
        with self._connection(writing=False) as reader:
            return reader.execute(query, values).fetchall()

    def delete(self, log: str) -> None:
        with self._connection(writing=True) as writer:
            with transaction(writer):
                writer.execute("DELETE FROM dicecup_entries WHERE log = ?", (log,))
            assert self._checkpoints
            with self._reading:  # A reader would keep what was deleted in the write-ahead log.
                self._checkpoints.empty_the_log()

    def changes(self) -> Sequence[str | None]:
        """SQLite tells only that another process has written, not what."""
        self._closed.wait(_POLL_SECONDS)
        return [None] if self._others_wrote() else []

    def interrupt(self) -> None:
        """A call into a hung disk cannot be stopped; it ends when the disk answers."""

    def close(self) -> None:
        self._closed.set()
        with self._writing, self._reading, named_failures(self._path):
            self._disconnect()

    def _others_wrote(self) -> bool:
        with self._connection(writing=True) as writer:
            before = self._seen
            self._seen = int(writer.execute("PRAGMA data_version").fetchone()[0])
            return before != self._seen

    @contextmanager
    def _connection(self, *, writing: bool) -> Iterator[sqlite3.Connection]:
        with named_failures(self._path):
            if self._on_disk() != self._opened:
                self._follow_the_path()
            with self._writing if writing else self._reading:
                connection = self._writer if writing else self._reader
                if not connection:
                    raise StoreError("store-gone", db=self.name)
                yield connection

    def _on_disk(self) -> list[tuple[int, int] | None]:
        return [_identity(file) for file in self._files]

    def _follow_the_path(self) -> None:
        """Wait for a file that is gone, and turn to one that has taken its place."""
        with self._writing, self._reading:
            if self._closed.is_set():
                raise StoreError("store-closed", db=self.name)
            on_disk = self._on_disk()
            # A file of no length is a copy that has only begun.
            if not on_disk[0] or not self._path.stat().st_size:
                raise StoreError("store-gone", db=self.name)
            if on_disk != self._opened:
                self._disconnect()
                self._connect()

    def _connect(self) -> None:
        try:
            self._writer = sqlite_file.connect(self._path)
            sqlite_file.prepare(self._writer, self._path)
            self._reader = sqlite_file.connect(self._path)
            sqlite_file.schema_version(self._reader, self._path)  # Opens the write-ahead log while it is this one.
            self._checkpoints = Checkpoints(self._writer, self._path)
        except BaseException:
            self._disconnect()
            raise
        self._opened, self._seen = self._on_disk(), None

    def _disconnect(self) -> None:
        if self._writer and self._opened and self._on_disk() != self._opened:
            # Empty the write-ahead log into the file that it belongs to: played into another, it would ruin that.
            with suppress(sqlite3.Error):
                self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for connection in (self._checkpoints, self._reader, self._writer):
            if connection:
                connection.close()
        self._checkpoints = self._reader = self._writer = None
        self._opened = []


def _identity(file: str) -> tuple[int, int] | None:
    try:
        status = os.stat(file)  # noqa: PTH116 - twice a commit, and a Path is slower.
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _commit(writer: sqlite3.Connection, batch: Sequence[Append]) -> set[int]:
    """Conflicts are rare, so try everything at once first."""
    with suppress(sqlite3.IntegrityError):
        with transaction(writer):
            _insert(writer, [row for append in batch for row in append.rows])
            _append_linked(writer, batch)
        return set()
    with transaction(writer):
        refused = {place for place, append in enumerate(batch) if not _try_insert(writer, append.rows)}
        _append_linked(writer, [append for place, append in enumerate(batch) if place not in refused])
    return refused


def _try_insert(writer: sqlite3.Connection, rows: list[Row]) -> bool:
    writer.execute("SAVEPOINT append")
    try:
        _insert(writer, rows)
    except sqlite3.IntegrityError:
        writer.execute("ROLLBACK TO append")
        inserted = False
    else:
        inserted = True
    writer.execute("RELEASE append")
    return inserted


def _insert(writer: sqlite3.Connection, rows: list[Row]) -> None:
    # Not executemany, which takes the interpreter's lock from the event loop again for every row.
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        writer.execute(_insert_statement(len(some)), list(chain.from_iterable(some)))


@cache
def _insert_statement(rows: int) -> str:
    """With OR FAIL, undoing a conflict is left to the transaction, and SQLite keeps no copy of each page for it."""
    values = ", ".join(["(?, ?, ?, ?, ?)"] * rows)
    return f"INSERT OR FAIL INTO dicecup_entries (log, version, kind, body, receipt) VALUES {values}"


def _append_linked(writer: sqlite3.Connection, appends: Sequence[Append]) -> None:
    """Linked entries go last: they fit any version, and must not take one that an append of this commit asks for."""
    for append in appends:
        for entry in append.linked:
            writer.execute(_APPEND_LINKED, (entry.kind, entry.body, entry.log))
