"""A whole and checked copy of a SQLite store, taken while a server goes on using it; and the way back to one."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from dicecup.store import sqlite_file
from dicecup.store.address import is_postgres, sqlite_path
from dicecup.store.entries import StoreError
from dicecup.store.sqlite_file import named_failures

_ENDINGS = ("", "-wal", "-shm", "-journal")


def back_up(db: str | None, target: Path, *, overwrite: bool = False) -> None:
    """Copy the store as it is at one moment. The target appears complete, or not at all."""
    source = _file_of(db)
    with _one_moment(source) as original, named_failures(target):
        _check_target(source, target, overwrite)
        with _checked_copy(original, source, target.parent) as copy:
            copy.replace(target)


def restore(db: str | None, backup: Path) -> Path | None:
    """Put a backup in the store's place. What was there is kept, and this gives its new name."""
    target, source = _file_of(db), backup.resolve()
    if source == target:
        raise StoreError("backup-onto-store", file=str(backup))
    with _one_moment(source) as original, named_failures(target):
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _checked_copy(original, source, target.parent) as copy:
            kept = _move_aside(target)
            copy.replace(target)
    return kept


def _file_of(db: str | None) -> Path:
    if db and is_postgres(db):
        raise StoreError("backup-postgres")
    return sqlite_path(db)


@contextmanager
def _one_moment(source: Path) -> Iterator[sqlite3.Connection]:
    with named_failures(source):
        if not source.is_file():
            raise StoreError("backup-no-store", db=str(source))
        with closing(sqlite_file.connect(source)) as original:
            original.execute("BEGIN")  # It lasts for the whole copy, and never holds up a writer.
            if sqlite_file.schema_version(original, source) == 0:
                raise StoreError("backup-no-store", db=str(source))
            yield original


def _move_aside(store: Path) -> Path | None:
    """With all that lies beside it: SQLite would play a write-ahead log that stayed into the next file, and ruin it."""
    if store.is_dir():
        raise StoreError("store-is-folder", db=str(store))
    if store.exists() and _is_open_elsewhere(store):
        raise StoreError("restore-in-use", db=str(store))
    kept = store.with_stem(f"{store.stem}-replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}")
    for ending in _ENDINGS:
        with suppress(FileNotFoundError):
            Path(f"{store}{ending}").rename(f"{kept}{ending}")
    return kept if kept.exists() else None


def _is_open_elsewhere(store: Path) -> bool:
    try:
        with closing(sqlite_file.connect(store)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:  # Damage is the usual reason to go back, and no obstacle.
        return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    return False


def _check_target(source: Path, target: Path, overwrite: bool) -> None:
    own_files = [Path(f"{source}{ending}") for ending in _ENDINGS]
    if target.resolve() in own_files or (target.exists() and target.samefile(source)):
        raise StoreError("backup-onto-store", file=str(target))
    if target.exists() and not target.is_file():
        raise StoreError("backup-not-a-file", file=str(target))
    if target.exists() and not overwrite:
        raise StoreError("backup-exists", file=str(target))
    # SQLite would play that log into the copy, and ruin it.
    if Path(f"{target}-wal").exists():
        raise StoreError("backup-in-use", file=str(target))


@contextmanager
def _checked_copy(original: sqlite3.Connection, source: Path, folder: Path) -> Iterator[Path]:
    """A file in the folder, for the block to give its name."""
    descriptor, name = tempfile.mkstemp(prefix=".dicecup-", suffix=".partial", dir=folder)  # Private.
    os.close(descriptor)
    partial = Path(name).resolve()
    try:
        with closing(sqlite_file.connect(partial)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # One file, with nothing beside it.
            with named_failures(source):
                (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise StoreError("store-damaged", db=str(source), detail=verdict.splitlines()[-1])
        yield partial
        _sync_folder(folder)
    finally:
        for ending in _ENDINGS:
            Path(f"{partial}{ending}").unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Make a new name durable. Windows has no such call, and needs none."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
