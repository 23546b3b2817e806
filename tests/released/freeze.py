"""At a release, `python -m tests.released.freeze` keeps what it stores and offers, for every later one to honour."""

import json
import sqlite3
import tempfile
import time
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from dicecup import read_records, verdict
from tests.released.surface import public_surface
from tests.support.client import TableClient, ask, ok
from tests.support.server import ThreadServer

NOW = 1_790_000_000.0
KEY = "a-key-that-this-test-keeps-in-the-open"
SHEET = "Datum;Verlierer;Spieler\n15.01.2026;Jürgen;Anna, Jürgen\n16.01.2026;Anna;Anna, Jürgen 🍺, =1+1\n"


def start_frozen(db):
    """Its clock stands still, and its bots wait."""
    return ThreadServer(db, clock=lambda: NOW, pace=10)


def virtual_table(server):
    """A finished game, an abandoned one, and one with a bot that has stopped in mid-turn."""
    table = TableClient(server, game="schock", rules="stammtisch", house={"tokens": 4}, stake="the dishes", key=KEY)
    for name in ("Anna", "Jürgen 🍺", 'مريم, "M"'):
        ok(table.join(name, KEY))
    table.do("shake", commitment=table.get()["commitment"], randomness="c0ffee")
    table.start()
    table.play_out()
    table.do("bought", number=1)
    table.start()
    table.do("abandon")
    table.do("set", settings={"game": "bar-dice", "rules": "classic", "timer": 60})
    ok(table.join("Lucky", KEY, bot="regular"))
    table.start(first="Anna")
    table.do("roll", id="the last move")
    table.do("rename", seat=1, name="Annie")
    table.do("leave", seat=3)
    ok(table.post("/tickets", {"seat": 2}, KEY))
    return table.code


def club_with_a_table(server):
    """Every kind of result and change, and a table of real dice with an undone ending."""
    club = ok(ask(f"{server.url}/api/clubs", {"name": "Zum Anker", "zone": "Europe/Berlin", "key": KEY}))["id"]

    def change(path, body, method=None):
        return ok(ask(f"{server.url}/api/clubs/{club}{path}", body, KEY, method=method))

    change("", {"game": "schock", "house": {"tokens": 1}, "dice": "real"}, "PATCH")
    change("/import", SHEET.encode())
    change("/people/merge", {"name": "Jürgen 🍺", "into": "Jürgen"})
    change("/people/rename", {"name": "=1+1", "to": "Ben"})
    change("/people", {"name": "Cem", "regular": True})
    change("/results", {"id": "1", "players": ["Anna", "Ben"], "loser": "Ben"})
    change("/results/1", {"loser": "Anna", "note": "misread"}, "PATCH")
    change("/results/2", {"struck": True}, "PATCH")
    table = TableClient(server)
    table.code, table.keys["host"] = change("/tables", {"players": ["Anna", "Ben"], "key": KEY})["code"], KEY
    table.do("start", seat=1)
    table.call("schock-aus in 1", "642 in 1")
    table.do("undo")
    table.do("roll", dice=[2, 2, 1])
    while any(each.get("luck") is None for each in change("/standings", None)["people"] if each["name"] == "Ben"):
        time.sleep(0.5)
    return club, table.code


def freeze(folder, scratch):
    server = start_frozen(scratch)
    club, real = club_with_a_table(server)
    tables = [f"/api/tables/{code}" for code in (virtual_table(server), real)]
    paths = [table + part for table in tables for part in ("", "/rounds", "/tab", "/faces")]
    paths += [f"/api/clubs/{club}{part}" for part in ("", "/results", "/standings")]
    records = b"\n".join(ok(ask(f"{server.url}{table}/record")) for table in tables)
    kept = {
        "answers": {path: ok(ask(server.url + path, key=KEY)) for path in paths},
        "tables": tables,
        "verdicts": [verdict(record.game) for record in read_records(records)],
    }
    folder.mkdir()
    (folder / "public.txt").write_text("\n".join(public_surface(server)) + "\n", "utf-8")
    (folder / "records.txt").write_bytes(records)
    (folder / "expected.json").write_text(json.dumps(kept, ensure_ascii=False) + "\n", "utf-8")
    server.stop()
    with closing(sqlite3.connect(scratch)) as stored:
        stored.execute("VACUUM INTO ?", [str(folder / "store.db")])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        freeze(Path(__file__).parent / version("dicecup"), Path(temporary) / "dicecup.db")
