"""One damaged table does not touch the others."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dicecup.service.tables.table_log import TableLog
from dicecup.store.address import is_postgres
from tests.support.logs import until
from tests.support.postgres import execute

SET_BODY = "UPDATE dicecup_entries SET body = ? WHERE log = ? AND version = ?"
START, A_MOVE = 6, 8
DAMAGE = [
    (SET_BODY, [b"\xff\x00 not JSON"], A_MOVE),
    (SET_BODY, [b'{"event": {"type": "moved", "move": "keep 99", "dice": [7]}, "at": 1}'], A_MOVE),
    (SET_BODY, [b'{"event": {"type": "juggled"}, "at": 1}'], A_MOVE),
    (SET_BODY, [b'{"event": {"type": "amended", "order": [99]}, "at": 1}'], A_MOVE),
    (SET_BODY, [b'{"event": {"type": "checkpoint", "table": []}, "at": 1}'], START),
    ("DELETE FROM dicecup_entries WHERE log = ? AND version = ?", [], A_MOVE),
]


def tamper(db, statement, values):
    if is_postgres(db):
        execute(db, statement.replace("?", "%s"), values)
    else:
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(statement, values)


@pytest.mark.slow
async def test_tables_with_damaged_entries_say_so_and_the_others_play_on(pub, serve, db):
    server = serve(db)
    damaged = [await pub.party(server) for _ in DAMAGE]
    for party in [*damaged, await pub.party(server)]:
        await party.play(6)
    server.kill()
    for party, (statement, values, version) in zip(damaged, DAMAGE, strict=True):
        tamper(db, statement, [*values, TableLog.PREFIX + party.code, version])
    server.start()
    for party in damaged:
        phone, command = party.next_move()
        for status, answer in (await party.request("GET"), await party.request("POST", "/moves", command, phone.key)):
            assert (status, answer["error"]["code"]) == (410, "table-damaged")
        await until(lambda phone=phone: 4410 in phone.close_codes)
        assert party.code in server.log
        for phone in party.phones:
            phone.task.cancel()
        pub.parties.remove(party)
    await pub.parties[0].play(10)
    await (await pub.party(server)).play(10)
    assert await pub.health(server) == 200
    await pub.audit(db)


@pytest.mark.slow
async def test_a_page_of_the_file_that_has_rotted_costs_one_table(pub, serve):
    server = serve()
    before, damaged = await pub.party(server), await pub.party(server)
    await before.play(5)
    await damaged.play(5)
    for number in range(80):
        await damaged.post(
            "/moves", {"id": f"{number}", "move": "rename", "seat": 1, "name": f"N{number}."}, damaged.phones[0].key
        )
    await (await pub.party(server)).play(5)
    for phone in damaged.phones:
        phone.task.cancel()
    pub.parties.remove(damaged)
    await asyncio.to_thread(server.stop)
    with closing(sqlite3.connect(server.db)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    content = bytearray(Path(server.db).read_bytes())
    page = content.index(b'"N40."') // size * size
    content[page : page + size] = bytes(size)
    Path(server.db).write_bytes(content)
    server.start()
    status, answer = await damaged.request("GET")
    assert (status, answer["error"]["code"]) == (410, "table-damaged")
    async with pub.playing():
        await pub.everyone_plays(10)
    await pub.audit(server.db)
