"""A server that is killed, or asked to stop, in the thick of play."""

import asyncio
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from aiohttp import WSCloseCode

from dicecup.record import read_records
from tests.support.logs import until


@pytest.mark.parametrize(
    ("kills", "tables"), [(1, 4), pytest.param(20, 16, marks=[pytest.mark.slow, pytest.mark.timeout(600)])]
)
async def test_kill_9_under_load_loses_no_move_that_was_acknowledged_or_broadcast(pub, serve, db, kills, tables):
    server = serve(db)
    parties = [await pub.party(server) for _ in range(tables)]
    async with pub.playing():
        for kill in range(kills):
            await pub.everyone_plays(2 + kill % 4)
            server.kill()
            assert "Traceback" not in server.log
            await asyncio.to_thread(server.start)
        await pub.everyone_plays(3)
    await pub.audit(db)
    for party in parties:
        assert min(phone.connections for phone in party.phones) > 1
        for key, command in party.acknowledged[:: kills // 2 + 1]:
            assert await party.post("/moves", command, key) == party.view, "an old id moved again"
        async with pub.session.get(f"{server.url}{party.path}/record") as response:
            assert len(list(read_records(await response.read()))) == party.view["game"]["number"]


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_closes_cleanly_and_play_goes_on_after_it(pub, serve, db, how):
    server = serve(db)
    parties = [await pub.party(server) for _ in range(3)]
    async with pub.playing():
        await pub.everyone_plays(5)
        assert await asyncio.to_thread(server.stop, how) == 0
        assert "Traceback" not in server.log
        assert not Path(f"{db}-wal").exists()
        await asyncio.to_thread(server.start)
        await pub.everyone_plays(5)
    await pub.audit(db)
    assert {phone.close_codes[0] for party in parties for phone in party.phones} == {WSCloseCode.SERVICE_RESTART}


@pytest.mark.slow
async def test_a_bot_that_was_to_move_at_the_crash_moves_after_it(pub, serve):
    server = serve(pace=10)
    party = await pub.party(server, names=(), bots=("easy", "regular"))
    await party.play(1)
    server.kill()
    serve(server.db, port=server.port)
    await until(lambda: party.view["over"])


@pytest.mark.slow
async def test_a_backup_of_a_busy_server_opens_every_table_as_it_once_was(pub, serve, tmp_path):
    server = serve()
    parties = [await pub.party(server) for _ in range(4)]
    async with pub.playing():
        await pub.everyone_plays(10)
        before = [party.view["version"] for party in parties]
        command = [sys.executable, "-m", "dicecup", "backup", tmp_path / "copy.db", "--db", server.db]
        await asyncio.to_thread(subprocess.run, command, check=True)
    await pub.audit(server.db)
    restored = serve(tmp_path / "copy.db")
    for party, version in zip(parties, before, strict=True):
        status, view = await party.request("GET", server=restored)
        assert (status, party.unavailable) == (200, 0)
        assert view["version"] >= version
        assert view == party.views[view["version"]]
