"""A server that is killed while it stores a long import."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import pytest

from dicecup.store.address import is_postgres
from tests.support.clubs import ClubClient
from tests.support.postgres import execute
from tests.support.server import ProcessServer

GAMES = 40_000


def long_sheet():
    names = ["Anna", "Ben", "Cem", "Dora"]
    rows = (f"{date(2000, 1, 1) + timedelta(game // 20)};{names[game % 4]};{', '.join(names)}" for game in range(GAMES))
    return "\n".join(["date;loser;players", *rows]).encode()


def entries_in(db):
    query = "SELECT count(*) FROM dicecup_entries"
    if is_postgres(db):
        return execute(db, query)
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(query).fetchall()


@pytest.mark.slow
def test_sent_again_it_is_whole_and_nothing_counts_twice(start_server, db):
    server = start_server(db, kind=ProcessServer)
    club = ClubClient(server)
    club.enter("Anna, Eve", "Eve")
    before = entries_in(db)
    with ThreadPoolExecutor() as pool:
        importing = pool.submit(club.do, "/import", long_sheet())
        while not importing.done() and entries_in(db) == before:
            time.sleep(0.002)
        server.kill()

    club.server = start_server(db)
    kept = club.do("/standings")["games"] - 1
    assert kept in (0, GAMES)  # The kill came once its first part was stored, and the last may have followed.
    assert club.do("/import", long_sheet())["games"] == GAMES - kept
    assert club.tally()["Anna"] == (GAMES + 1, GAMES // 4)
