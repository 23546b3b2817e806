"""The next release's frozen store will miss nothing that it can write."""

import json
import sqlite3
from contextlib import closing
from typing import get_args

import pytest

from dicecup.club import events as club
from dicecup.table import events as table
from dicecup.tournament import events as tournament
from tests.released.freeze import freeze

# Only a game that an earlier release stored has its record read again.
OF_OLD_STORES = {("club", "reread")}


@pytest.mark.slow
def test_a_store_that_is_frozen_now_has_every_kind_of_entry(tmp_path):
    freeze(tmp_path / "release", tmp_path / "scratch.db")
    with closing(sqlite3.connect(tmp_path / "release" / "store.db")) as stored:
        rows = stored.execute("SELECT log, kind, body FROM dicecup_entries").fetchall()
    found = {
        (log.partition("/")[0], json.loads(body)["event"]["type"] if log.startswith("table/") else kind)
        for log, kind, body in rows
    }
    logs = {"club": club, "table": table, "tournament": tournament}
    kinds = {(log, kind.__name__.lower()) for log, events in logs.items() for kind in get_args(events.Event)}
    assert kinds - found == OF_OLD_STORES
