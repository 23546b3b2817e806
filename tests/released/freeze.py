"""At a release, `python -m tests.released.freeze` keeps what it stores and offers, for every later one to honour."""

import json
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from dicecup import read_records, verdict
from tests.released import stories
from tests.released.postgres_dump import freeze_postgres
from tests.released.stories import KEY
from tests.released.surface import public_surface
from tests.support.client import ask, ok
from tests.support.server import ThreadServer

NOW = 1_790_000_000.0
_OF_A_TABLE = ("", "/rounds", "/tab", "/faces")
_OF_A_CLUB = ("", "/results", "/standings", "/kitty", "/kitty/lines", "/history")


def start_frozen(db):
    """Its clock stands still, and its bots wait."""
    return ThreadServer(db, clock=lambda: NOW, pace=10)


def freeze(folder, scratch):
    server = start_frozen(scratch)
    club, (real, tally) = stories.club_with_tables(server)
    clubs = [club, stories.moved_club(server, club)]
    tournament, heat = stories.tournament(server)
    tables = [f"/api/tables/{code}" for code in (stories.virtual_table(server), real, stories.other_shakes(server))]
    paths = [table + part for table in (*tables, f"/api/tables/{tally}", f"/api/tables/{heat}") for part in _OF_A_TABLE]
    paths += [each.path + part for each in clubs for part in _OF_A_CLUB]
    paths += [f"/api/tables/{tally}/fines", tournament.path, f"{tournament.path}/rounds/1"]
    records = b"\n".join(ok(ask(f"{server.url}{table}/record")) for table in tables)
    kept = {
        "answers": {path: ok(ask(server.url + path, key=KEY)) for path in paths},
        "tables": tables,
        "verdicts": [verdict(record.game) for record in read_records(records)],
    }
    folder.mkdir()
    (folder / "public.txt").write_text("\n".join(public_surface(server)) + "\n", "utf-8")
    (folder / "records.txt").write_bytes(records)
    for name, content in (("expected.json", kept), ("club.json", club("/export/club.json"))):
        (folder / name).write_text(json.dumps(content, ensure_ascii=False) + "\n", "utf-8")
    server.stop()
    with closing(sqlite3.connect(scratch)) as stored:
        stored.execute("VACUUM INTO ?", [str(folder / "store.db")])


if __name__ == "__main__":
    release = Path(__file__).parent / version("dicecup")
    if release.exists():
        raise SystemExit(f"{release.name} has been released, and its files are never rewritten.")
    with tempfile.TemporaryDirectory() as temporary:
        freeze(release, Path(temporary) / "dicecup.db")
    freeze_postgres(release)
