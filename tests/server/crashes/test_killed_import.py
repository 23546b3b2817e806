"""A server that is killed while it stores a long import."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import pytest

from dicecup.store import ahead
from dicecup.store.address import is_postgres
from tests.support.clubs import ClubClient
from tests.support.postgres import execute
from tests.support.server import ProcessServer

GAMES = 60_000


def long_sheet():
    names = ["Anna", "Ben", "Cem", "Dora"]
    rows = (f"{date(2000, 1, 1) + timedelta(game // 20)};{names[game % 4]};{', '.join(names)}" for game in range(GAMES))
    return "\n".join(["date;loser;players", *rows]).encode()


def side_log_kinds(db):
    query = "SELECT DISTINCT kind FROM dicecup_entries WHERE log > 'ahead/' AND log < 'ahead0'"
    if is_postgres(db):
        return {kind for (kind,) in execute(db, query)}
    with closing(sqlite3.connect(db)) as connection:
        return {kind for (kind,) in connection.execute(query)}


@pytest.mark.slow
def test_it_is_whole_or_absent_and_can_be_sent_again(start_server, db, monkeypatch):
    server = start_server(db, kind=ProcessServer)
    club = ClubClient(server)
    club.enter("Anna, Eve", "Eve")
    with ThreadPoolExecutor() as pool:
        importing = pool.submit(club.do, "/import", long_sheet())
        while not (importing.done() or side_log_kinds(db)):
            time.sleep(0.002)
        server.kill()
    assert "body" in side_log_kinds(db)

    monkeypatch.setattr(ahead, "LONGEST_APPEND", -10)
    club.server = start_server(db)
    landed = bool(side_log_kinds(db))  # if the kill came too late
    assert club.do("/standings")["games"] == 1 + GAMES * landed
    assert club.do("/import", long_sheet())["games"] == GAMES * (not landed)
    assert club.tally()["Anna"] == (GAMES + 1, GAMES // 4)
    club.do(method="DELETE")
    assert not side_log_kinds(db)
