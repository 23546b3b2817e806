"""A full disk or a lost database: a clear error, memory and store in agreement, and play again when it is back."""

import asyncio
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest

from dicecup.store.backup import back_up
from dicecup.store.sqlite_file import LOCK_SECONDS
from tests.support.logs import until
from tests.support.needs import missing
from tests.support.postgres import PASSWORD
from tests.support.relay import relay_to


@pytest.fixture
def small_disk(tmp_path):
    """A command prefix under which `tmp_path / "disk"` is a file system of 24 MB that nobody else sees."""
    (tmp_path / "disk").mkdir()
    mount = 'mount -t tmpfs -o size=24m tmpfs "$0" && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, str(tmp_path / "disk")]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"], capture_output=True).returncode:
        missing("this system does not let a process mount a small disk of its own")
    return prefix


async def refused_clearly(party, server):
    """Makes a move over HTTP that must fail, and gives it for sending again."""
    phone, command = party.next_move()
    status, answer = await party.request("POST", "/moves", command, phone.key)
    assert (status, answer["error"]["code"]) == (503, "store-unavailable")
    assert "dicecup.db" not in str(answer)
    assert "postgres" not in str(answer)
    assert PASSWORD not in server.log
    return phone, command


async def test_a_full_disk(pub, serve, small_disk, tmp_path):
    server = serve(tmp_path / "disk" / "dicecup.db", prefix=small_disk)
    disk = Path(f"/proc/{server.pid}/root{tmp_path}/disk")
    parties = [await pub.party(server) for _ in range(4)]
    async with pub.playing():
        await pub.everyone_plays(5)
        with pytest.raises(OSError, match="No space"), (disk / "filler").open("wb", buffering=0) as filler:
            for _ in range(1000):
                filler.write(bytes(2**16))
        await until(lambda: all(party.unavailable > 2 for party in parties))
        for party in parties:
            async with party.between_tries:  # A request that waits behind a failing commit fails with it.
                status, view = await party.request("GET")
            assert status == 200
            party.saw(view)
        assert 0 < server.log.count("is full") < len(parties), "the cause is told, but not for every move"
        (disk / "filler").unlink()
        await pub.everyone_plays(10)
    await pub.audit(str(shutil.copytree(disk, tmp_path / "copy") / "dicecup.db"))


async def test_a_sqlite_file_that_is_taken_away_and_put_back(pub, serve, tmp_path):
    server = serve()
    party = await pub.party(server)
    await party.play(5)
    Path(server.db).rename(tmp_path / "away")
    unfinished = await refused_clearly(party, server)
    assert await pub.health(server) == 503
    assert "moved, replaced or deleted" in server.log
    (tmp_path / "away").rename(server.db)
    assert await pub.health(server) == 200
    await party.insist(*unfinished)
    await party.play(5)
    await pub.audit(server.db)


@pytest.mark.slow
async def test_a_backup_put_in_the_files_place_takes_the_phones_back_with_it(pub, serve, tmp_path):
    server = serve()
    party = await pub.party(server)
    await party.play(5)
    back_up(server.db, tmp_path / "copy")
    then = party.view
    await party.play(5)
    await party.everyone_sees_the_same()
    (tmp_path / "copy").replace(server.db)
    await until(lambda: all(phone.view == then for phone in party.phones))
    party.view = then
    await party.play(5)


@pytest.mark.slow
async def test_a_locked_file_refuses_a_queue_of_commands_together(pub, serve):
    server = serve()
    party = await pub.party(server)
    await party.play(5)
    phone, command = party.next_move()
    with closing(sqlite3.connect(server.db)) as other:
        other.execute("BEGIN EXCLUSIVE")
        began = time.monotonic()
        answers = await asyncio.gather(*(party.request("POST", "/moves", command, phone.key) for _ in range(30)))
        assert {status for status, _ in answers} == {503}
        assert time.monotonic() - began < 15 * LOCK_SECONDS, "each waited for the lock in its turn"
    assert "locked by another program" in server.log
    await party.insist(phone, command)
    await pub.audit(server.db)


@pytest.mark.slow
async def test_a_postgresql_that_crashes(pub, serve, postgres, postgres_url):
    server = serve(postgres_url)
    parties = [await pub.party(server) for _ in range(3)]
    async with pub.playing():
        await pub.everyone_plays(5)
        await asyncio.to_thread(postgres.stop, crash=True)
        await until(lambda: all(party.unavailable for party in parties))
        await refused_clearly(parties[0], server)
        assert await pub.health(server) == 503
        assert "Cannot connect to the database" in server.log
        await asyncio.to_thread(postgres.start)
        await pub.everyone_plays(5)
    assert await pub.health(server) == 200
    await pub.audit(postgres_url)


@pytest.mark.slow
@pytest.mark.parametrize("held_back", ["questions", "answers"])
async def test_a_postgresql_that_goes_silent_with_commits_in_flight(pub, serve, postgres, postgres_url, held_back):
    async with relay_to(postgres.port) as relay:
        server = await asyncio.to_thread(serve, postgres_url.replace(f":{postgres.port}/", f":{relay.port}/"))
        parties = [await pub.party(server) for _ in range(6)]
        async with pub.playing():
            await pub.everyone_plays(5)
            getattr(relay, held_back).clear()
            await until(lambda: all(party.unavailable for party in parties))
            assert await pub.health(server) == 503
            relay.thaw()
            await pub.everyone_plays(5)
        await pub.audit(postgres_url)
        relay.freeze()
        assert await asyncio.to_thread(server.stop) == 0


@pytest.mark.slow
async def test_bots_go_on_by_themselves_when_the_store_is_back(pub, serve, tmp_path):
    server = serve(pace=0.01)
    party = await pub.party(server, names=(), bots=["easy"] * 12, game="schock")
    await party.play(1)
    Path(server.db).rename(tmp_path / "away")
    await until(lambda: "moved, replaced or deleted" in server.log)
    stuck_at = party.view["version"]
    (tmp_path / "away").rename(server.db)
    await until(lambda: party.view["version"] > stuck_at + 5)
