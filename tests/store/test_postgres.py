"""A PostgreSQL that is misnamed, foreign, stopped or silent."""

import asyncio
import sys
import traceback

import pytest

from dicecup.store import Conflict, StoreError
from dicecup.store.address import open_store
from dicecup.words import explain
from tests.support.logs import entries, entry, failure, until
from tests.support.postgres import PASSWORD, execute
from tests.support.relay import relay_to

psycopg = pytest.importorskip("psycopg")

from dicecup.store import postgres_schema  # noqa: E402


def all_that_is_shown(error):
    return explain(error) + "".join(traceback.format_exception(error.with_traceback(None)))


async def test_processes_that_start_together_make_the_schema_once(opened, postgres_url):
    execute(postgres_url, "CREATE TABLE entries (theirs text)")
    stores = await asyncio.gather(*(opened(postgres_url) for _ in range(4)))
    assert all(store.shared for store in stores)
    assert execute(postgres_url, "SELECT version FROM dicecup_schema") == [(len(postgres_schema.MIGRATIONS),)]


async def test_a_migration_runs_once_and_the_older_release_then_refuses(opened, postgres_url, monkeypatch):
    await (await opened(postgres_url)).append(entries("a", 2))
    with monkeypatch.context() as newer:
        step = "ALTER TABLE dicecup_entries ADD COLUMN mood text"
        newer.setattr(postgres_schema, "MIGRATIONS", [*postgres_schema.MIGRATIONS, step])
        for _ in range(2):
            assert await (await opened(postgres_url)).read("a") == entries("a", 2)
    async with failure("store-newer"):
        await open_store(postgres_url)


async def test_a_table_of_our_name_that_is_not_ours_is_refused(postgres_url):
    execute(postgres_url, "CREATE TABLE dicecup_entries (theirs text)")
    async with failure("store-not-ours"):
        await open_store(postgres_url)


async def test_a_database_that_may_only_be_read_is_refused(opened, postgres_url):
    read_only = f"{postgres_url}?options=-cdefault_transaction_read_only%3Don"
    async with failure("store-unwritable"):
        await open_store(read_only)
    await opened(postgres_url)
    async with failure("store-unwritable"):
        await open_store(read_only)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://dicecup:s3cret@{host}/postgres", "password authentication failed"),
        ("postgres://dicecup@{host}/postgres?password=s3cret", "password authentication failed"),
        ("postgresql://dicecup:{password}@{host}/absent", '"absent" does not exist'),
        ("postgresql://dicecup:s3cret%zz@{host}/postgres", "%25"),
        ("postgresql://dicecup:my@s3cret@{host}/postgres", "%40"),
        ("postgresql://dicecup:12/s3cret@{host}/postgres", "%2F"),
        ("postgresql://dicecup:s3cret/postgres", "--db takes"),
        ("postgresql://dicecup:s3cret@{host}/postgres?colour=red", "--db takes"),
        ("postgresq://dicecup:s3cret@{host}/postgres", "--db takes"),
        ("host=127.0.0.1 password=s3cret", "--db takes"),
    ],
)
async def test_a_wrong_address_names_the_cause_and_never_the_password(postgres, url, cause):
    async with failure("store-unreachable", "store-bad-address") as caught:
        await open_store(url.format(host=f"127.0.0.1:{postgres.port}", password=PASSWORD))
    assert cause in explain(caught.value)
    assert "s3cret" not in all_that_is_shown(caught.value)
    assert PASSWORD not in all_that_is_shown(caught.value)


async def test_without_the_extra_the_message_says_how_to_get_it(postgres_url, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "dicecup.store.postgres", raising=False)
    async with failure("missing-extra") as caught:
        await open_store(postgres_url)
    assert "[postgres]" in explain(caught.value)


async def test_a_store_does_not_hear_its_own_appends(opened, postgres_url):
    store, other, heard = await opened(postgres_url), await opened(postgres_url), []
    store.watch(heard.append)
    await store.append(entries("mine", 1))
    await other.append(entries("theirs", 1))
    assert await until(lambda: heard) == ["theirs"]


async def test_a_stopped_server_fails_each_call_and_a_restarted_one_none(opened, postgres, postgres_url):
    store, heard = await opened(postgres_url), []
    store.watch(heard.append)
    await asyncio.gather(store.append(entries("a", 1)), store.ping(), store.ping())
    postgres.stop(crash=True)
    for call in (store.append([entry("a", 2)]), store.read("a"), store.ping(), open_store(postgres_url)):
        async with failure("store-unreachable"):
            await call
    postgres.start()
    await store.append([entry("a", 2)])
    await until(lambda: None in heard)
    postgres.stop()
    postgres.start()
    await store.append([entry("a", 3)])
    assert await store.read("a") == entries("a", 3)


async def test_a_locked_table_fails_an_append_until_it_is_let_go(opened, postgres_url):
    store = await opened(postgres_url)
    with psycopg.connect(postgres_url) as other:
        other.execute("LOCK dicecup_entries IN EXCLUSIVE MODE")
        async with failure("store-locked", "store-silent"):
            await store.append(entries("a", 1))
    await store.append(entries("b", 1))


@pytest.fixture
async def relay(postgres):
    async with relay_to(postgres.port) as relay:
        yield relay


@pytest.fixture
async def far_store(opened, postgres, postgres_url, relay):
    return await opened(postgres_url.replace(f":{postgres.port}/", f":{relay.port}/"))


async def times_out(store, *calls):
    """Quicker than in earnest, but only while the network is down: a busy machine must not look like one."""
    store._database.patience = 0.3
    failures = await asyncio.gather(*calls, return_exceptions=True)
    del store._database.patience
    return all(isinstance(each, StoreError) for each in failures)


async def test_a_silent_server_fails_every_call_and_works_when_it_is_back(far_store, relay):
    await far_store.append(entries("a", 1))
    relay.freeze()
    assert await times_out(far_store, far_store.append(entries("b", 1)), *(far_store.read("a") for _ in range(20)))
    relay.thaw()
    await far_store.append([entry("a", 2)])
    assert await far_store.read("a") == entries("a", 2)


@pytest.mark.parametrize("held_back", ["questions", "answers"])
async def test_an_append_that_failed_may_be_stored_and_then_counts_once(far_store, relay, postgres_url, held_back):
    heard = []
    far_store.watch(heard.append)
    await far_store.append(entries("a", 1))
    getattr(relay, held_back).clear()
    assert await times_out(far_store, far_store.append([entry("a", 2, receipt="r")]))
    relay.thaw()
    await until(lambda: far_store.find("a", "r"))
    await until(lambda: None in heard)
    with pytest.raises(Conflict):
        await far_store.append([entry("a", 3, receipt="r")])


@pytest.mark.slow
async def test_a_listener_whose_connection_went_silent_wakes_its_watchers(far_store, relay):
    heard = []
    far_store.watch(heard.append)
    relay.freeze()
    await until(lambda: far_store._in_doubt)
    relay.thaw()
    await until(lambda: None in heard)
