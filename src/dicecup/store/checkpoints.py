"""Copies the write-ahead log into the file, while no connection of any process can commit.

SQLite up to 3.51.2 can lose a commit that lands just as a checkpoint starts (sqlite.org/wal.html, "The WAL-Reset Bug").
Its own checkpoints allow that, so they are off, and ours run while a second connection holds the write lock.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from dicecup.store import sqlite_file

# Busy tables write the same index pages again and again: copy them seldom.
LONGEST_LOG = 16 * 1024 * 1024
_LOCK_MILLISECONDS = 50


class Checkpoints:
    """One that fails loses nothing: the log keeps what it holds, and the next commit tries again."""

    def __init__(self, writer: sqlite3.Connection, path: Path) -> None:
        self._writer = writer
        self._log = Path(f"{path}-wal")
        self._cut_log_back_to(LONGEST_LOG)
        self._guard = sqlite_file.connect(path)
        self._guard.execute(f"PRAGMA busy_timeout = {_LOCK_MILLISECONDS}")
        sqlite_file.schema_version(self._guard, path)  # Opens the write-ahead log while it is this one.

    def run_if_due(self) -> None:
        with suppress(OSError, sqlite3.Error):
            if self._log.stat().st_size > LONGEST_LOG:
                self._run()

    def empty_the_log(self) -> None:
        """Not by TRUNCATE, which goes on without the write lock if it cannot have it."""
        with suppress(sqlite3.Error):
            self._run()
            self._cut_log_back_to(0)
            try:
                with sqlite_file.transaction(self._writer):  # Changes nothing, but starts the log afresh.
                    self._writer.execute(f"PRAGMA application_id = {sqlite_file.APPLICATION_ID}")
            finally:
                self._cut_log_back_to(LONGEST_LOG)

    def close(self) -> None:
        self._guard.close()

    def _run(self) -> None:
        self._guard.execute("BEGIN IMMEDIATE")
        try:
            self._writer.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        finally:
            self._guard.rollback()

    def _cut_log_back_to(self, size: int) -> None:
        """SQLite does so at the first commit after a whole checkpoint."""
        self._writer.execute(f"PRAGMA journal_size_limit = {size}").fetchall()
