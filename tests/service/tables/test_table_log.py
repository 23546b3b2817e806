"""A move is stored before it is shown, and counts once whatever the store does."""

import asyncio

import pytest

from dicecup.service import log
from dicecup.store import Entry
from tests.support.direct import QUICK, DirectTable, Refused
from tests.support.memory_store import MemoryStore


async def test_a_move_that_is_not_stored_is_shown_to_nobody(direct):
    table = await direct.table("Joe", "Kim")
    phone, start = await table.phone("Joe"), await table.command("start")
    phone.heard()
    direct.store.down = True
    await phone.say(start)
    assert [(message["ack"], message["error"]["code"]) for message in phone.heard()] == [
        (start["id"], "store-unavailable")
    ]
    direct.store.down = False
    await phone.say(start)
    assert (await phone.hear("ack"))["view"]["version"] == start["version"] + 1


async def test_a_move_whose_answer_was_lost_counts_once_even_after_a_restart(direct):
    table = await direct.table("Joe", "Kim")
    start = await table.command("start")
    direct.store.lose_answers = True
    with pytest.raises(Refused, match="503"):
        await table.ask("/moves", start, "host")
    direct.store.lose_answers = False
    first = await table.ask("/moves", start, "host")
    direct.restart()
    assert await table.ask("/moves", start, "host") == first
    assert first["version"] == start["version"] + 1
    with pytest.raises(Refused, match="409 id-reused"):
        await table.ask("/moves", start | {"move": "reopen"}, "host")


async def test_of_two_services_on_one_store_only_one_accepts_a_move(start_direct):
    store = MemoryStore(shared=True)
    table = await start_direct(store).table("Joe", "Kim")
    elsewhere = DirectTable(start_direct(store), table.code, table.keys["host"])
    late = await elsewhere.command("start") | {"id": "late"}
    view = await table.do("start")
    with pytest.raises(Refused, match="409 moved-on"):
        await elsewhere.ask("/moves", late, "host")
    assert await elsewhere.ask() == view


async def test_a_table_loads_from_its_latest_game_and_in_pieces(direct, monkeypatch):
    monkeypatch.setattr(log, "ENTRIES_A_READ", 3)
    table = await direct.table("Joe", "Kim", **QUICK)
    await table.lose("Joe")
    started = (await table.do("start"))["version"]
    for _ in range(60):
        view = await table.do("reopen")
    direct.restart()
    direct.store.reads.clear()
    assert await table.ask() == view
    assert min(entry.version for entry in direct.store.reads) == started


async def test_a_tables_history_is_read_for_one_asker_at_a_time(direct, monkeypatch):
    table = await direct.table("Joe", "Kim", **QUICK)
    await table.lose("Joe")
    read, reading, at_once = direct.store.read, [], []

    async def slow_read(*arguments, **options):
        reading.append(options)
        at_once.append(len(reading))
        await asyncio.sleep(0)
        reading.pop()
        return await read(*arguments, **options)

    monkeypatch.setattr(direct.store, "read", slow_read)
    tabs = await asyncio.gather(*(table.ask("/tab") for _ in range(8)))
    assert tabs == [tabs[0]] * 8
    assert at_once == [1] * 8


async def test_a_damaged_table_says_so_every_time_and_harms_no_other(direct):
    damaged, other = await direct.table("Joe"), await direct.table("Kim")
    phone = await damaged.phone("Joe")
    await direct.store.append([Entry(f"table/{damaged.code}", 3, "other", b"{")])
    direct.store.announce(None)
    for _ in range(2):
        with pytest.raises(Refused, match="410 table-damaged"):
            await damaged.ask()
    assert (phone.closed, (await other.ask())["players"]) == (410, ["Kim"])


async def test_the_timer_gives_a_full_turn_once_the_store_is_back(start_direct):
    direct = start_direct(pace=1)
    table = await direct.table("Joe", "Kim", timer=600)
    await table.do("start", seat=1)
    roll = await table.command("roll")
    direct.store.down = True
    with pytest.raises(Refused, match="503"):
        await table.ask("/moves", roll, "Joe")
    direct.skip(3600)
    direct.store.down, back = False, direct.now()
    assert (await table.ask())["game"]["deadline"] >= back + 600


async def test_an_idle_table_leaves_memory_but_not_one_that_is_watched(direct):
    idle, watched = await direct.table("Joe"), await direct.table("Kim")
    await watched.phone()
    with pytest.raises(Refused, match="404 no-such-table"):
        await direct.ask("/api/tables/AAAAAA")
    direct.service.tables.forget_the_idle(0)
    assert len(direct.service.tables) == 1
    assert (await idle.ask())["players"] == ["Joe"]
