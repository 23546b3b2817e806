"""A long append is written in short commits, and still lands whole or not at all."""

import asyncio
from contextlib import nullcontext

import pytest
from msgspec.structs import replace

from dicecup.store import Conflict, Entry, LinkedEntry, StoreError, ahead
from dicecup.store.sql_store import SqlStore

FIRST = Entry("club", 1, "founded", b"{}")
LONG = [
    Entry("club", version, "rows", b"%d" % version * (1 if version % 5 == 0 else 100_000), f"id-{version}")
    for version in range(2, 30)
]


async def stored_logs(store):
    return sorted({log.split("/")[0] for (log,) in await store._select("SELECT DISTINCT log FROM dicecup_entries")})


def fail_at(store, monkeypatch, is_the_one, *, stored):
    commit = store._database.commit

    def failing(batch):
        if not is_the_one(batch[0].rows[0]):
            return commit(batch)
        if stored:
            commit(batch)
        raise StoreError("store-silent", db="db")

    monkeypatch.setattr(store._database, "commit", failing)


def before_the_last_commit(store, monkeypatch, happen):
    queue = store._queue

    async def queue_later(entries, linked=()):
        if entries[0].log == "club":
            monkeypatch.setattr(store, "_queue", queue)
            await happen()
        await queue(entries, linked)

    monkeypatch.setattr(store, "_queue", queue_later)


async def test_others_commit_meanwhile_and_nobody_sees_a_part(store):
    await store.append([FIRST, Entry("table", 1, "move", b"")])
    appending, version = asyncio.create_task(store.append(LONG, [LinkedEntry("club", "news", b"")])), 1
    while not appending.done():
        await store.append([Entry("table", version := version + 1, "move", b"")])
        assert len(await store.read("club", kinds=["rows"])) in (0, len(LONG))
    await appending
    assert version > 3
    assert await store.read("club") == [FIRST, *LONG, Entry("club", 30, "news", b"")]
    assert await store.find("club", "id-7") == LONG[5]
    assert (await store.read_from_last("club", "rows"))[0] == LONG[-1]
    assert await store.logs() == ["club", "table"]


async def test_deleting_a_log_takes_its_bodies_and_no_others(store):
    other = [Entry("club/2", entry.version - 1, entry.kind, entry.body) for entry in LONG]
    await store.append([FIRST, *LONG, *other])
    await store.delete("club")
    assert await store.read("club/2") == other
    await store.delete("club/2")
    assert await stored_logs(store) == []


async def test_one_that_comes_second_leaves_nothing(store):
    await store.append([FIRST, Entry("club", 2, "played", b"")])
    with pytest.raises(Conflict):
        await store.append(LONG)
    assert len(await store.read("club")) == 2
    assert await stored_logs(store) == ["club"]


async def test_one_that_fails_on_the_way_leaves_nothing(store, monkeypatch):
    await store.append([FIRST])
    fail_at(store, monkeypatch, lambda row: row[1] > 10 and row[2] == "body", stored=False)
    with pytest.raises(StoreError):
        await store.append(LONG)
    assert await store.read("club") == [FIRST]
    assert await stored_logs(store) == ["club"]


@pytest.mark.parametrize("stored", [True, False])
async def test_one_whose_last_answer_is_lost_is_whole_or_gone(store, monkeypatch, stored):
    await store.append([FIRST])
    fail_at(store, monkeypatch, lambda row: row[0] == "club", stored=stored)
    with pytest.raises(StoreError):
        await store.append(LONG)
    assert await store.read("club") == [FIRST, *LONG * stored]
    assert await stored_logs(store) == ["ahead"] * stored + ["club"]
    await store.delete("club")
    assert await stored_logs(store) == []


async def test_a_log_that_is_deleted_while_it_is_read_is_gone_and_not_damaged(store, monkeypatch):
    await store.append([FIRST, *LONG])
    select = store._select

    async def select_then_delete(*query):
        rows = await select(*query)
        monkeypatch.undo()
        await store.delete("club")
        return rows

    monkeypatch.setattr(store, "_select", select_then_delete)
    assert await store.read("club") == []


async def test_a_missing_body_is_damage(store):
    await store.append([FIRST, *LONG])
    await store._delete(await SqlStore.logs(store, "ahead/"))
    with pytest.raises(StoreError, match="store-damaged"):
        await store.read("club")


async def test_one_whose_bodies_have_gone_meanwhile_does_not_land(store, monkeypatch):
    """As when a backup has taken the database's place."""

    async def lose_the_bodies():
        await store._delete(await SqlStore.logs(store, "ahead/"))

    await store.append([FIRST])
    before_the_last_commit(store, monkeypatch, lose_the_bodies)
    with pytest.raises(Conflict):
        await store.append(LONG)
    assert await store.read("club") == [FIRST]


async def test_closing_finishes_it(opened, db):
    store = await opened(db)
    appending = asyncio.create_task(store.append([FIRST, *LONG]))
    await asyncio.sleep(0)
    await store.close()
    await appending
    assert await (await opened(db)).read("club") == [FIRST, *LONG]


@pytest.mark.parametrize("is_old", [True, False])
async def test_another_process_gives_up_only_one_that_is_old_and_then_it_cannot_land(
    store, opened, db, monkeypatch, is_old
):
    if is_old:
        monkeypatch.setattr(ahead, "LONGEST_APPEND", -10)
    await store.append([FIRST])
    before_the_last_commit(store, monkeypatch, lambda: opened(db))
    with pytest.raises(Conflict) if is_old else nullcontext():
        await store.append(LONG)
    assert await store.read("club") == [FIRST, *LONG * (not is_old)]


@pytest.mark.parametrize("next_step", ["start", "long append"])
async def test_what_a_crash_left_is_swept_and_what_has_landed_stays(store, opened, db, monkeypatch, next_step):
    async def crash():
        raise asyncio.CancelledError

    def log_named(name):
        return [replace(entry, log=name) for entry in (FIRST, *LONG)]

    await store.append(log_named("kept"))
    await store.append(log_named("deleted"))
    await store._delete(["deleted"])  # by one who looked for its side logs just before they came
    before_the_last_commit(store, monkeypatch, crash)
    with pytest.raises(asyncio.CancelledError):
        await store.append(log_named("club"))
    monkeypatch.setattr(ahead, "LONGEST_APPEND", -10)
    await (opened(db) if next_step == "start" else store.append(log_named("later")))
    owners = {side_log.split("/")[1] for side_log in await SqlStore.logs(store, "ahead/")}
    assert owners - {"later"} == {"kept"}
    assert await store.read("kept") == log_named("kept")


async def test_one_that_fills_the_disk_leaves_room_for_others(opened, tmp_path):
    store = await opened(tmp_path / "dicecup.db")
    await store.append([FIRST])
    store._database._writer.execute("PRAGMA max_page_count = 300")
    with pytest.raises(StoreError, match="store-full"):
        await store.append(LONG)
    assert await stored_logs(store) == ["club"]
    await store.append(LONG[:3])
    assert await store.read("club") == [FIRST, *LONG[:3]]
