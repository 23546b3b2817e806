"""From what `--db` says to an open store."""

from pathlib import Path

from platformdirs import user_data_path

from dicecup.store.database import Database
from dicecup.store.entries import StoreError
from dicecup.store.protocol import Store
from dicecup.store.sql_store import SqlStore
from dicecup.store.sqlite import Sqlite


async def open_store(db: str | None = None) -> Store:
    """The store in a SQLite file, at a postgresql:// URL, or else in the user's data folder. It is made if new."""
    return await SqlStore.open(_postgres(db) if db and is_postgres(db) else Sqlite(sqlite_path(db)))


def is_postgres(db: str) -> bool:
    return db.startswith(("postgresql://", "postgres://"))


def sqlite_path(db: str | None) -> Path:
    if db is None:
        return (user_data_path("dicecup", appauthor=False) / "dicecup.db").resolve()
    # Taken for a file's name, a mistyped address would put its password on the disk and in messages.
    if db in ("", ":memory:") or any(sign in db for sign in ("://", "password=", "\0")):
        raise StoreError("store-bad-address")
    try:
        return Path(db).expanduser().resolve()
    except (OSError, RuntimeError) as error:
        raise StoreError("store-unwritable", db=db, detail=str(error)) from error


def _postgres(url: str) -> Database:
    try:
        from dicecup.store.postgres import Postgres
    except ImportError as error:
        raise StoreError("missing-extra", extra="postgres") from error
    return Postgres(url)
