"""A whole and checked copy of a SQLite store, taken while a server goes on using it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from dicecup.store import sqlite_file
from dicecup.store.address import is_postgres, sqlite_path
from dicecup.store.entries import StoreError
from dicecup.store.sqlite_file import named_failures


def back_up(db: str | None, target: Path, *, overwrite: bool = False) -> None:
    """Copy the store as it is at one moment. The target appears complete, or not at all."""
    if db and is_postgres(db):
        raise StoreError("backup-postgres")
    source = sqlite_path(db)
    with named_failures(source):
        if not source.is_file():
            raise StoreError("backup-no-store", db=str(source))
        with closing(sqlite_file.connect(source)) as original:
            original.execute("BEGIN")  # Holds one moment for the whole copy, and never holds up a writer.
            if sqlite_file.schema_version(original, source) == 0:
                raise StoreError("backup-no-store", db=str(source))
            with named_failures(target):
                _check_target(source, target, overwrite)
                _copy(original, source, target)


def _check_target(source: Path, target: Path, overwrite: bool) -> None:
    own_files = [Path(f"{source}{ending}") for ending in ("", "-wal", "-shm", "-journal")]
    if target.resolve() in own_files or (target.exists() and target.samefile(source)):
        raise StoreError("backup-onto-store", file=str(target))
    if target.exists() and not target.is_file():
        raise StoreError("backup-not-a-file", file=str(target))
    if target.exists() and not overwrite:
        raise StoreError("backup-exists", file=str(target))
    # SQLite would play that log into the copy, and ruin it.
    if Path(f"{target}-wal").exists():
        raise StoreError("backup-in-use", file=str(target))


def _copy(original: sqlite3.Connection, source: Path, target: Path) -> None:
    descriptor, name = tempfile.mkstemp(prefix=".dicecup-", suffix=".partial", dir=target.parent)  # Private.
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
        partial.replace(target)
        _sync_folder(target.parent)
    finally:
        for ending in ("", "-wal", "-shm", "-journal"):
            Path(f"{partial}{ending}").unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Make a new name durable. Windows has no such call, and needs none."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
