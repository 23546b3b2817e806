"""A long SQLite log is deleted in steps, but is never seen in part."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from dicecup.store import Conflict, Entry, deleting, sqlite


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(deleting, "ROWS_A_STEP", 10)
    return tmp_path / "dicecup.db"


async def filled(store):
    await store.append([Entry("long", version, "move", b"Joe Private", f"id-{version}") for version in range(1, 501)])
    await store.append([Entry("other", 1, "move", b"")])
    return store


def rows(path):
    with closing(sqlite3.connect(path)) as connection:
        return dict(connection.execute("SELECT log, count(*) FROM dicecup_entries GROUP BY log"))


async def test_other_logs_are_committed_to_between_the_steps(opened, path):
    store = await filled(await opened(path))
    deletion, version = asyncio.create_task(store.delete("long")), 1
    while not deletion.done():
        await store.append([Entry("other", version := version + 1, "move", b"")])
    await deletion
    assert version > 5
    assert rows(path) == {"other": version}


async def test_a_deletion_that_broke_off_hides_the_log_and_is_finished_at_the_next_start(opened, path):
    store = await filled(await opened(path))
    crashing = sqlite.Sqlite(path)
    crashing.open()
    crashing.delete(["long"])
    crashing.close()
    assert rows(path)["long"] == 488

    assert await store.logs() == ["other"]
    assert await store.read("long") == await store.read_from_last("long", "move") == []
    assert await store.find("long", "id-1") is None
    for version in (1, 501):
        with pytest.raises(Conflict):
            await store.append([Entry("long", version, "move", b"")])

    await opened(path)
    assert rows(path) == {"other": 1}
    assert not any(b"Joe Private" in file.read_bytes() for file in path.parent.iterdir())
    await store.append([Entry("long", 1, "move", b"anew")])
    assert [entry.body for entry in await store.read("long")] == [b"anew"]


@pytest.mark.parametrize("version", [500, 501])
async def test_a_log_that_waits_for_its_steps_cannot_be_continued(opened, path, version):
    store = await filled(await opened(path))
    await store.append([Entry("first", number, "move", b"") for number in range(1, 100)])
    store._database.delete(["long", "first"])
    with pytest.raises(Conflict):
        await store.append([Entry("long", version, "move", b"")])
