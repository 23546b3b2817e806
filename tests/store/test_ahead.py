"""A long append is written in short commits, and still lands whole or not at all."""

import asyncio

import pytest

from dicecup.store import Conflict, Entry, LinkedEntry, StoreError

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
    fail_at(store, monkeypatch, lambda row: row[1] > 10, stored=False)
    with pytest.raises(StoreError):
        await store.append(LONG)
    assert await store.read("club") == [FIRST]
    assert await stored_logs(store) == ["club"]


@pytest.mark.parametrize("stored", [True, False])
async def test_one_whose_last_answer_is_lost_is_whole_or_unseen_and_goes_with_its_log(store, monkeypatch, stored):
    await store.append([FIRST])
    fail_at(store, monkeypatch, lambda row: row[0] == "club", stored=stored)
    with pytest.raises(StoreError):
        await store.append(LONG)
    assert await store.read("club") == [FIRST, *LONG * stored]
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
    await store._delete(await store._logs("ahead/"))
    with pytest.raises(StoreError, match="store-damaged"):
        await store.read("club")
