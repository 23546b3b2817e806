"""A SQLite file as a store: making it, knowing it for ours, migrating it, and naming what is wrong with it."""

import errno
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dicecup.store.database import BadRow
from dicecup.store.entries import StoreError

APPLICATION_ID = int.from_bytes(b"dice")
LOCK_SECONDS = 2.0
_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",  # Else macOS leaves a commit in the drive's cache.
    "secure_delete = ON",  # A deleted log must not linger in free pages.
    "temp_store = MEMORY",
    "wal_autocheckpoint = 0",  # See checkpoints.py.
)

# The schema's version is the number of steps taken. A released step never changes: add another.
MIGRATIONS = [
    [
        """CREATE TABLE dicecup_entries (
            log TEXT NOT NULL,
            version INTEGER NOT NULL,
            kind TEXT NOT NULL,
            body BLOB NOT NULL,
            receipt BLOB,
            UNIQUE (log, version)
        )""",
        "CREATE UNIQUE INDEX dicecup_receipts ON dicecup_entries (log, receipt) WHERE receipt IS NOT NULL",
        "CREATE INDEX dicecup_logs ON dicecup_entries (log, version) WHERE version = 1",
        """CREATE TRIGGER dicecup_no_gaps BEFORE INSERT ON dicecup_entries
        WHEN NEW.version != 1
            AND NOT EXISTS (SELECT 1 FROM dicecup_entries WHERE log = NEW.log AND version = NEW.version - 1)
        BEGIN SELECT RAISE(FAIL, 'the version before is missing'); END""",
    ],
    [
        # Release 1.1.0 deleted a log in steps, under a mark that a crash could leave.
        """DELETE FROM dicecup_entries
            WHERE log IN (SELECT substr(log, 10) FROM dicecup_entries WHERE log GLOB 'deleting/*')""",
        "DELETE FROM dicecup_entries WHERE log GLOB 'deleting/*'",
        # It kept long bodies in side logs, and in their place a NUL, "ahead" and [side log, version] as JSON.
        """UPDATE dicecup_entries AS pointer SET body = coalesce((
            SELECT side.body FROM dicecup_entries AS side
            WHERE side.log = json_extract(CAST(substr(pointer.body, 7) AS TEXT), '$[0]')
                AND side.version = json_extract(CAST(substr(pointer.body, 7) AS TEXT), '$[1]')
        ), body) WHERE substr(body, 1, 6) = x'006168656164'""",
        "DELETE FROM dicecup_entries WHERE log GLOB 'ahead/*'",
    ],
]


def create(path: Path) -> None:
    """Make the file if there is none, for its user alone: it holds seeds that are not yet revealed."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    if path.is_dir():
        raise StoreError("store-is-folder", db=str(path))
    if not path.is_file() or path.stat().st_size == 1:  # SQLite would take a file of one byte for an empty one.
        raise StoreError("store-not-ours", db=str(path))
    if not os.access(path, os.R_OK | os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def connect(path: Path) -> sqlite3.Connection:
    """A connection that never makes the file: an empty store must not take the place of a lost one."""
    return sqlite3.connect(
        f"{path.as_uri()}?mode=rw", uri=True, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
    )


def schema_version(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Someone else's database and a newer release's are refused."""
    owner, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > len(MIGRATIONS) and (owner == APPLICATION_ID or not (owner or objects)):
        raise StoreError("store-newer", db=str(path), found=version, known=len(MIGRATIONS))
    if owner != APPLICATION_ID and (owner or version or objects):
        raise StoreError("store-not-ours", db=str(path))
    return int(version)


def prepare(connection: sqlite3.Connection, path: Path) -> None:
    """Make a connection's commits durable, and bring the schema up to date."""
    if schema_version(connection, path) == 0:
        with suppress(PermissionError):  # An empty file that another user made for us.
            path.chmod(0o600)
    _use_write_ahead_log(connection)
    for setting in _SETTINGS:
        connection.execute(f"PRAGMA {setting}")
    with transaction(connection):
        version = schema_version(connection, path)  # Again under the lock: another process may have migrated.
        for number, statements in enumerate(MIGRATIONS[version:], version + 1):
            for statement in statements:
                connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {number}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Of two processes that switch a new file at once, SQLite refuses one without waiting for the lock."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        connection.rollback()


@contextmanager
def named_failures(path: Path) -> Iterator[None]:
    """Turn what SQLite and the system raise into a StoreError that names the cause."""
    try:
        yield
    except sqlite3.Error as error:
        raise _sqlite_failure(error, str(path)) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise StoreError("store-full", db=str(path)) from error
        raise StoreError("store-unwritable", db=str(path), detail=error.strerror) from error


def _sqlite_failure(error: sqlite3.Error, db: str) -> StoreError:
    # What Python itself raises, on text that is not UTF-8, has no code.
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    if code == sqlite3.SQLITE_IOERR_SHMSIZE:
        return StoreError("store-full", db=db)
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return StoreError("store-locked", db=db)
        case sqlite3.SQLITE_FULL:
            return StoreError("store-full", db=db)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return StoreError("store-unwritable", db=db, detail=str(error))
        case sqlite3.SQLITE_NOTADB:
            return StoreError("store-not-ours", db=db)
        case sqlite3.SQLITE_CORRUPT:
            return BadRow("store-damaged", db=db, detail=str(error))
    return StoreError("store-failed", db=db, detail=str(error))
