"""Deletes a SQLite log in steps, as a long one would hold up every other commit for a quarter of a second.

The first step stores a mark, which hides the log from all readers. The last removes the mark with the log's first
entry. After a crash, whoever opens the file takes the remaining steps.
"""

import sqlite3

from dicecup.store.database import DELETING

ROWS_A_STEP = 2_000
_BYTES_A_STEP = 500_000


def mark(writer: sqlite3.Connection, log: str) -> None:
    insert = "INSERT OR IGNORE INTO dicecup_entries (log, version, kind, body) VALUES (?, 1, 'mark', x'')"
    writer.execute(insert, (DELETING + log,))


def marked(writer: sqlite3.Connection) -> str | None:
    query = "SELECT log FROM dicecup_entries WHERE log >= ? AND log < ? LIMIT 1"
    found = writer.execute(query, (DELETING, DELETING + "\U0010ffff")).fetchone()
    return str(found[0]).removeprefix(DELETING) if found else None


def take_step(writer: sqlite3.Connection) -> None:
    """Newest first, so that the log can neither be continued nor begun again meanwhile."""
    if (log := marked(writer)) is None:
        return
    query = "SELECT version, length(body) FROM dicecup_entries WHERE log = ? ORDER BY version DESC LIMIT ?"
    first, taken = 0, 0
    for version, size in writer.execute(query, (log, ROWS_A_STEP)).fetchall():
        if taken < _BYTES_A_STEP:
            first, taken = version, taken + (size or 0)
    writer.execute("DELETE FROM dicecup_entries WHERE log = ? AND version >= ?", (log, first))
    if not writer.execute(query, (log, 1)).fetchall():
        writer.execute("DELETE FROM dicecup_entries WHERE log = ?", (DELETING + log,))
