"""Two real server processes on one real PostgreSQL."""

import asyncio
import signal

import pytest

from dicecup.store.address import open_store
from dicecup.table import fold
from dicecup.table.due import due_move
from dicecup.table.events import Moved
from dicecup.table.together import BY_THE_TABLE, tables_move
from tests.support.logs import until
from tests.support.postgres import execute


@pytest.fixture
def cluster(serve, postgres_url):
    async def start(**options):
        return await asyncio.gather(*(asyncio.to_thread(serve, postgres_url, **options) for _ in range(2)))

    return start


def stop_notices(postgres_url):
    """Sends every notice to nobody, so that a process knows only what it asks the log."""
    execute(postgres_url, "CREATE FUNCTION pg_notify(text, text) RETURNS void LANGUAGE sql AS ''")
    database = postgres_url.rpartition("/")[2]
    execute(postgres_url, f"ALTER DATABASE {database} SET search_path = public, pg_catalog")


@pytest.mark.slow
async def test_players_split_between_them_play_whole_games(pub, cluster, postgres_url):
    servers = await cluster()
    parties = [await pub.party(*servers, names=["Anna", "Ben"]) for _ in range(2)]
    async with pub.playing():
        await until(lambda: all(party.view["game"] and party.view["game"]["number"] > 1 for party in parties))
    await pub.audit(postgres_url)
    for party in parties:
        for path in ("", "/tab", "/rounds"):
            first, second = [await party.request("GET", path, server=server) for server in servers]
            assert first == second
            assert first[0] == 200


@pytest.mark.slow
async def test_any_process_answers_any_request_without_having_been_woken(pub, cluster, postgres_url):
    stop_notices(postgres_url)
    first, second = servers = await cluster()
    party = await pub.party(*servers)
    for turn in range(12):
        phone, command = party.next_move()
        party.saw(await party.post("/moves", command, phone.key, servers[turn % 2]))
    assert party.phones[0].view["version"] < party.view["version"], "the first process is behind"
    assert await party.post("/moves", command, phone.key, first) == party.view, "the id is known to both"
    newcomer = await party.post("/seats", {"name": "Mia"}, server=second)
    rename = {"id": "1", "move": "rename", "seat": newcomer["seat"], "name": "Pia"}
    view = await party.post("/moves", rename, newcomer["key"], first)
    assert await party.request("GET", server=second) == (200, view)
    assert view["version"] == command["version"] + 3


async def test_of_racing_moves_one_wins_and_a_racing_repeat_counts_once(pub, cluster, postgres_url):
    servers = await cluster()
    party = await pub.party(*servers)
    for race in range(30):
        phone, command = party.next_move()
        rival = (
            command
            if race % 2
            else command | {"id": f"rival {race}", "move": [command["move"], *party.view["legal"]][-1]}
        )
        requests = [
            party.request("POST", "/moves", *each)
            for each in zip((command, rival), [phone.key] * 2, servers, strict=True)
        ]
        statuses = sorted(status for status, _ in await asyncio.gather(*requests))
        assert statuses == ([200, 200] if rival is command else [200, 409])
        party.acknowledged.append((phone.key, command))
        await until(lambda command=command: party.view["version"] > command["version"])
    await pub.audit(postgres_url)
    joins = [
        party.request("POST", "/seats", {"name": name}, server=server)
        for name, server in zip(("Mia", "MIA"), servers, strict=True)
    ]
    assert sorted(status < 300 for status, _ in await asyncio.gather(*joins)) == [False, True]


async def moves_that_were_due(party, postgres_url, pace):
    """Who made the game's moves. None may come before its pause has passed, as a second firing would."""
    await party.everyone_sees_the_same()
    store = await open_store(postgres_url)
    log = await party.check_against_the_log(store, pace)
    await store.close()
    state, movers = fold.opened(log[0], 1), set()
    for logged in log[1:]:
        if isinstance(logged.event, Moved):
            due = due_move(state, pace)
            assert logged.event.by == due.by
            assert logged.at > due.at - 0.002  # The event loop's timers count whole milliseconds.
            movers.add(due.by)
        state = fold.after(state, logged)
    return movers


@pytest.mark.slow
async def test_bots_and_timers_fire_once_and_go_on_when_one_process_is_killed(pub, cluster, postgres_url):
    pace = 0.005
    first, _ = servers = await cluster(pace=pace)
    party = await pub.party(*servers, names=["Anna", "Ben"], bots=["easy", "regular"] * 2, timer=5)
    await party.play(1)
    await until(lambda: party.view["version"] > 35)
    first.kill()
    await until(lambda: party.view["over"])
    assert await moves_that_were_due(party, postgres_url, pace) == {"bot", "timer"}


@pytest.mark.slow
async def test_thrown_together_the_tables_moves_are_made_once_though_both_are_asked(pub, cluster, postgres_url):
    servers = await cluster()
    party = await pub.party(*servers, game="schock", rules="stammtisch", together=True)
    for tap in range(60):
        phone, command = party.next_move()
        asked = [party.post("/moves", command, phone.key, server) for server in servers]
        first, *others = await asyncio.gather(*asked)
        assert all(view == first for view in others)
        party.saw(first)
        if tap == 40:
            servers.pop().kill()
    await party.everyone_sees_the_same()
    store = await open_store(postgres_url)
    log = await party.check_against_the_log(store)
    await store.close()
    state, tables_moves = fold.opened(log[0], 1), 0
    for logged in log[1:]:
        is_the_tables = isinstance(logged.event, Moved) and logged.event.by == BY_THE_TABLE
        assert is_the_tables == bool(tables_move(state))
        state, tables_moves = fold.after(state, logged), tables_moves + is_the_tables
    assert len(log) == 1 + len(party.keys) + 60 + tables_moves
    assert tables_moves > 10


@pytest.mark.slow
async def test_play_goes_on_when_a_process_is_killed_or_the_database_restarts(pub, cluster, postgres, postgres_url):
    servers = await cluster()
    phones = [phone for _ in range(8) for phone in (await pub.party(*servers)).phones]
    async with pub.playing():
        for number, victim in enumerate([*servers] * 3):
            await pub.everyone_plays(5)
            await asyncio.to_thread(postgres.stop, crash=number % 2 == 1)
            await asyncio.to_thread(postgres.start)
            await pub.everyone_plays(5)
            victim.kill()
            assert "Traceback" not in victim.log
            await pub.everyone_plays(5)
            await asyncio.to_thread(victim.start)
            for phone in phones[::2]:  # Spread them over both processes again.
                await (await until(lambda phone=phone: phone.socket)).close()
    await pub.audit(postgres_url)


@pytest.mark.slow
async def test_a_process_that_froze_holds_up_nobody_and_catches_up_on_what_it_missed(pub, cluster, postgres_url):
    awake, frozen = await cluster()
    party = await pub.party(awake, frozen)
    await party.play(5)
    frozen.process.send_signal(signal.SIGSTOP)
    try:
        # With its listening connection gone, it will never be told of the moves that follow.
        others = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'dicecup'"
        execute(postgres_url, f"SELECT pg_terminate_backend(pid, 60000) {others}")
        for _ in range(10):
            phone, command = party.next_move()
            party.saw(await party.post("/moves", command, phone.key, awake))
            party.acknowledged.append((phone.key, command))
    finally:
        frozen.process.send_signal(signal.SIGCONT)
    await pub.audit(postgres_url)
    assert [phone.connections for phone in party.phones] == [1] * 4


@pytest.mark.slow
async def test_a_claim_that_both_hold_is_granted_once(pub, cluster, postgres_url):
    servers = await cluster()
    party = await pub.party(*servers, names=["Anna", "Ben"])
    await party.post("/moves", {"id": "start", "move": "start", "version": party.view["version"]}, party.host)
    before = (await party.request("GET"))[1]["version"]
    await party.post("/claims", {}, party.keys["Ben"], servers[0])
    await until(lambda: party.view["version"] == before + 2)
    assert party.view["seats"][1]["host"]
    assert [(await party.request("GET", server=server))[1]["version"] for server in servers] == [before + 2] * 2
