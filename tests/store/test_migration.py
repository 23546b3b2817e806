"""What release 1.1.0 left of its side logs and of its deleting in steps.

Its own code wrote these stores, with shorter commits and steps than usual. It stored all entries of `club/whole`, and
was stopped before the last commit of `club/cut-off` and, on SQLite, after the first step of deleting `club/deleted`.
"""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dicecup.store import Entry
from dicecup.store.address import is_postgres
from tests.support.postgres import execute

CRASHED = Path(__file__).parents[1] / "released" / "crashed-1.1.0"


def entries_of(log):
    """The second and the fourth were long enough for a side log."""
    return [
        Entry(log, version, "rows", f"{log} {version};".encode() * (500 if version in (2, 4) else 1), f"id-{version}")
        for version in range(1, 7)
    ]


def run_sql(db, statement):
    if is_postgres(db):
        return execute(db, statement)
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def crashed(db):
    if is_postgres(db):
        execute(db, (CRASHED / "postgres.sql").read_bytes())
    else:
        shutil.copy(CRASHED / "sqlite.db", db)
    return db


async def test_what_had_landed_is_whole_and_nothing_else_is_left(crashed, opened):
    store, _ = await asyncio.gather(opened(crashed), opened(crashed))
    assert await store.read("club/whole") == entries_of("club/whole")
    assert await store.read("club/cut-off") == entries_of("club/cut-off")[:1]
    counts = run_sql(crashed, "SELECT log, count(*) FROM dicecup_entries GROUP BY log")
    assert dict(counts) == {"club/whole": 6, "club/cut-off": 1}


async def test_a_lost_body_costs_no_other_entry(crashed, opened):
    run_sql(crashed, "DELETE FROM dicecup_entries WHERE kind = 'body' AND version = 1")
    store = await opened(crashed)
    assert await store.read("club/whole", after=2) == entries_of("club/whole")[2:]
