"""What every store promises, on SQLite and on PostgreSQL alike."""

import asyncio
import random

import pytest

from dicecup.store import Conflict, Entry, LinkedEntry, StoreError
from dicecup.store.sql_store import LARGEST_BATCH
from tests.support.logs import entries, entry, failure, until


async def outcomes(*appends):
    results = await asyncio.gather(*appends, return_exceptions=True)
    return [result and type(result) for result in results]


async def test_a_log_is_read_back_in_order_and_in_parts(store):
    log = [entry("a", 1, "open"), entry("a", 2), entry("a", 3, "over", "r"), entry("a", 4)]
    await store.append(log[:3])
    await store.append([entry("b", 1), log[3]])
    assert await store.read("a") == log
    assert await store.read("a", after=1, upto=3) == log[1:3]
    assert await store.read("a", kinds=["open", "over"]) == [log[0], log[2]]
    assert await store.read("a", after=-(10**30), upto=10**30) == log
    assert await store.read("a", kinds=[]) == await store.read("a", upto=0) == await store.read("c") == []


async def test_read_from_last_starts_at_the_last_entry_of_the_kind(store):
    log = [entry("a", version, kind) for version, kind in enumerate(["start", "move", "start", "move", "move"], 1)]
    await store.append([*log, *entries("b", 7), entry("b", 8, "start")])
    assert await store.read_from_last("a", "start") == log[2:]
    assert await store.read_from_last("a", "over") == await store.read_from_last("c", "start") == []


async def test_a_log_longer_than_one_read_comes_back_whole(store, monkeypatch):
    monkeypatch.setattr("dicecup.store.sql_store.LARGEST_READ", 3)
    log = [entry("a", version, "start" if version == 2 else "move") for version in range(1, 10)]
    await store.append(log)
    assert await store.read("a") == log
    assert await store.read("a", upto=8, kinds=["move"]) == [log[0], *log[2:8]]
    assert await store.read_from_last("a", "start") == log[1:]


async def test_stores_that_open_a_new_database_together_all_succeed(db, opened):
    stores = await asyncio.gather(*(opened(db) for _ in range(6)))
    assert (
        sorted(await outcomes(*(each.append(entries("a", 1)) for each in stores)), key=bool) == [None] + [Conflict] * 5
    )


async def test_a_conflict_stores_nothing_of_its_append(store):
    log = [entry("a", 1, receipt="taken"), entry("a", 2)]
    await store.append([*log, entry("club", 1)])
    for wrong in (entry("a", 1), entry("a", 2), entry("a", 4), entry("a", 3, receipt="taken"), entry("c", 0)):
        with pytest.raises(Conflict):
            await store.append([*entries("b", 2), wrong], [LinkedEntry("club", "result", b"{}")])
    assert await store.read("a") == log
    assert await store.logs("") == ["a", "club"]
    assert await store.read("club") == [entry("club", 1)]


async def test_a_receipt_is_any_text_and_counts_in_its_own_log(store):
    receipts = ["", "r", "R", "nul\0", "\ud800", "🎲'; --", "%s ?"]
    for log in "ab":
        await store.append([entry(log, n, receipt=receipt) for n, receipt in enumerate(receipts, 1)])
    for version, receipt in enumerate(receipts, 1):
        assert await store.find("b", receipt) == entry("b", version, receipt=receipt)
    assert await store.find("a", "nul") is await store.find("c", "r") is None


async def test_a_body_comes_back_byte_for_byte(store):
    body = '{"b": "\\u0000 \\ud800 Jörg 🎲",  "a": 1.50, "long": "%s"}'.encode() % (b"x" * 300_000)
    await store.append([Entry("a", 1, "move", body)])
    assert await store.read("a") == [Entry("a", 1, "move", body)]


async def test_logs_are_listed_by_a_prefix_that_is_no_pattern(store):
    names = ["club/%", "club/A", "club/_", "club/ä", "club/🎲", "clubs", "table/A"]
    await store.append([each for name in reversed(names) for each in entries(name, 2)])
    assert await store.logs("club/") == names[:5]
    assert await store.logs("club/%") == ["club/%"]
    assert await store.logs("CLUB") == []


async def test_a_name_that_no_database_takes_is_a_log_that_does_not_exist(store):
    for name in ("a\0", "\udc80"):
        await store.delete(name)
        assert await store.read(name) == await store.read_from_last(name, "move") == await store.logs(name) == []
        assert await outcomes(store.append(entries(name, 1))) == [ValueError]


async def test_a_deleted_log_cannot_be_continued_but_can_begin_again(store):
    await store.append([entry("a", 1, receipt="r"), entry("a", 2), entry("ab", 1)])
    await store.delete("a")
    assert await outcomes(store.append([entry("a", 3)])) == [Conflict]
    assert await store.logs("") == ["ab"]
    await store.append([entry("a", 1, receipt="r")])


async def test_riders_go_on_the_end_of_a_log_that_exists_and_wake_its_watchers(store):
    heard = []
    store.watch(heard.append)
    await store.append(entries("club", 1))
    linked = [
        LinkedEntry("club", "result", b"1"),
        LinkedEntry("nowhere", "result", b"2"),
        LinkedEntry("club", "result", b"3"),
    ]
    await asyncio.gather(store.append(entries("a", 1), linked), store.append([entry("club", 2)]))
    assert await store.read("club", after=2) == [Entry("club", 3, "result", b"1"), Entry("club", 4, "result", b"3")]
    assert await store.read("nowhere") == []
    assert "club" in heard
    assert "a" not in heard


async def test_appends_at_one_time_share_commits_and_a_conflict_hurts_no_other(store, monkeypatch):
    commit, sizes = store._database.commit, []
    monkeypatch.setattr(store._database, "commit", lambda batch: sizes.append(len(batch)) or commit(batch))
    names = [f"log{n // 2}" for n in range(LARGEST_BATCH + 100)]
    assert await outcomes(*(store.append(entries(name, 2)) for name in names)) == [None, Conflict] * (len(names) // 2)
    assert sizes == [LARGEST_BATCH, 100]
    assert await store.logs("") == sorted(set(names))


async def test_a_row_that_the_database_refuses_hurts_no_other(opened, postgres_url):
    store = await opened(postgres_url)
    too_long = entry("b", 1, receipt=random.Random(1).randbytes(9000).hex())
    appends = [store.append([each]) for each in (entry("a", 1), too_long, entry("c", 1))]
    assert await outcomes(*appends) == [None, StoreError, None]


async def test_a_caller_that_gives_up_hurts_no_other(store):
    impatient = asyncio.create_task(store.append(entries("a", 1)))
    patient = asyncio.create_task(store.append(entries("b", 1)))
    await asyncio.sleep(0)
    impatient.cancel()
    await patient
    assert await store.read("b") == entries("b", 1)


async def test_closing_finishes_what_is_under_way_and_refuses_the_rest(db, store, opened):
    under_way = asyncio.create_task(store.append(entries("a", 3000)))
    await asyncio.sleep(0)
    await store.close()
    await under_way
    for call in (store.append([entry("a", 3001)]), store.ping(), store.delete("a")):
        async with failure("store-closed"):
            await call
    assert await (await opened(db)).read("a") == entries("a", 3000)


async def test_a_watcher_hears_of_what_another_writes_and_deletes(db, store, opened):
    other, heard = await opened(db), []
    store.watch(heard.append)
    for change in (other.append(entries("a", 1)), other.delete("a")):
        await change
        await until(lambda: ("a" if store.shared else None) in heard)
        heard.clear()


async def test_a_commit_with_more_names_than_a_notice_holds_wakes_for_all(db, store, opened):
    heard = []
    store.watch(heard.append)
    await (await opened(db)).append([entry(f"{n:0100}", 1) for n in range(100)])
    await until(lambda: None in heard)


async def test_racing_writers_take_each_version_once_and_every_rider_arrives_once(db, store, opened):
    await store.append(entries("club", 1))

    async def race(writer, name, log):
        won = []
        for version in range(1, 16):
            mine = Entry(log, version, "move", name)
            if await outcomes(writer.append([mine], [LinkedEntry("club", "result", f"{log}{version}".encode())])) == [
                None
            ]:
                won.append(mine)
        return won

    other = await opened(db)
    races = [race(store, b"1", log) for log in "abcd"] + [race(other, b"2", log) for log in "dcba"]
    won = sorted((each for won in await asyncio.gather(*races) for each in won), key=lambda e: (e.log, e.version))
    assert won == [each for log in "abcd" for each in await store.read(log)]
    results = await store.read("club", after=1)
    assert [each.version for each in results] == list(range(2, 62))
    assert {each.body for each in results} == {f"{each.log}{each.version}".encode() for each in won}


async def test_a_delete_that_races_an_append_leaves_no_stump(db, store, opened):
    other = await opened(db)
    for _ in range(30):
        await store.append(entries("a", 2))
        await outcomes(other.delete("a"), store.append([entry("a", 3)]))
        assert await store.read("a") == []
