"""Deletes a SQLite log in steps, as a long one would hold up every other commit for a quarter of a second.

The first step stores a mark, which hides the log from all readers. The last removes the mark with the log's first
entry. After a crash, whoever opens the file takes the remaining steps.
"""

import sqlite3

from dicecup.store.database import DELETING

ROWS_A_STEP = 2_000
_BYTES_A_STEP = 500_000


def begin(writer: sqlite3.Connection, log: str) -> None:
    """Its newest entries go at once: also an append that was decided before the last one must not fit any more."""
    insert = "INSERT OR IGNORE INTO dicecup_entries (log, version, kind, body) VALUES (?, 1, 'mark', x'')"
    writer.execute(insert, (DELETING + log,))
    _delete_newest(writer, log, 2)


def marked(writer: sqlite3.Connection) -> str | None:
    query = "SELECT log FROM dicecup_entries WHERE log >= ? AND log < ? LIMIT 1"
    found = writer.execute(query, (DELETING, DELETING + "\U0010ffff")).fetchone()
    return str(found[0]).removeprefix(DELETING) if found else None


def take_step(writer: sqlite3.Connection) -> None:
    if (log := marked(writer)) is not None:
        _delete_newest(writer, log, ROWS_A_STEP)


def _delete_newest(writer: sqlite3.Connection, log: str, most: int) -> None:
    """Newest first, so that the log can neither be continued nor begun again meanwhile."""
    query = "SELECT version, length(body) FROM dicecup_entries WHERE log = ? ORDER BY version DESC LIMIT ?"
    first, taken = 0, 0
    for version, size in writer.execute(query, (log, most)).fetchall():
        if taken < _BYTES_A_STEP:
            first, taken = version, taken + (size or 0)
    writer.execute("DELETE FROM dicecup_entries WHERE log = ? AND version >= ?", (log, first))
    if not writer.execute(query, (log, 1)).fetchall():
        writer.execute("DELETE FROM dicecup_entries WHERE log = ?", (DELETING + log,))
