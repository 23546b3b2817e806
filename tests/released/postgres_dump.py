"""The frozen logs of a release as it stores them in PostgreSQL: its schema and its rows, from `pg_dump`."""

import asyncio
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from dicecup.store import Entry
from dicecup.store.address import open_store
from tests.support.postgres import Postgres, programs

DUMPS = Path(__file__).parent / "postgres"


def freeze_postgres(release):
    """Only the release's own code may run this."""
    with closing(sqlite3.connect(f"file:{release / 'store.db'}?immutable=1", uri=True)) as stored:
        rows = stored.execute("SELECT log, version, kind, body, receipt FROM dicecup_entries ORDER BY log, version")
        entries = [Entry(*row[:4], row[4] and row[4].decode()) for row in rows]
    url = Postgres().new_database()

    async def store_them():
        store = await open_store(url)
        for entry in entries:
            await store.append([entry])
        await store.close()

    asyncio.run(store_them())
    dump = subprocess.check_output([programs() / "pg_dump", "--no-owner", "--inserts", url], text=True)
    # psql's own commands, and the comments that name this machine's versions, are no part of the store.
    lines = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\"))]
    DUMPS.mkdir(exist_ok=True)
    (DUMPS / f"{release.name}.sql").write_text("\n".join(lines) + "\n", "utf-8")
