"""No commit can land during a checkpoint, which SQLite up to 3.51.2 needs in order to be safe."""

import sqlite3
from contextlib import closing

import pytest

from dicecup.store import Entry, checkpoints, sqlite_file

PAGE = b"x" * 4000


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "LONGEST_LOG", 200_000)
    return tmp_path / "dicecup.db"


def can_write(path):
    with closing(sqlite3.connect(path, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


async def test_every_checkpoint_holds_off_other_writers(opened, path, monkeypatch):
    could_write, connect = [], sqlite_file.connect

    def watched(file):
        connection = connect(file)
        connection.set_trace_callback(lambda sql: "wal_checkpoint" in sql and could_write.append(can_write(path)))
        return connection

    monkeypatch.setattr(sqlite_file, "connect", watched)
    store = await opened(path)
    for version in range(1, 41):
        await store.append([Entry("a", version, "move", PAGE)])
    assert 1 < len(could_write) < 10
    await store.delete("a")
    assert not any(could_write)
    assert can_write(path)


async def test_sqlite_runs_no_checkpoint_of_its_own(opened, path, monkeypatch):
    monkeypatch.setattr(checkpoints, "LONGEST_LOG", 10**9)
    store = await opened(path)
    before = path.read_bytes()
    for version in range(1, 51):
        await store.append([Entry("a", version, "move", PAGE * 50)])
    assert path.read_bytes() == before


async def test_the_log_stays_short_with_two_stores_on_one_file(opened, path):
    stores = {"a": await opened(path), "b": await opened(path)}
    for version in range(1, 61):
        for log, store in stores.items():
            await store.append([Entry(log, version, "move", PAGE)])
            assert path.with_name("dicecup.db-wal").stat().st_size < 300_000
    assert [len(await stores["a"].read(log)) for log in stores] == [60, 60]
