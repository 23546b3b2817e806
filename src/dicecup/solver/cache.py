"""Solved tables kept on disk. It is only a cache: what cannot be read or written is solved again."""

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

from platformdirs import user_cache_path


def load(key: str) -> bytes | None:
    """What was saved under the key, unless it is missing or damaged."""
    try:
        stored = _path(key).read_bytes()
    except OSError:
        return None
    checksum, _, data = stored.partition(b"\n")
    return data if checksum == _digest(data).encode() else None


def save(key: str, data: bytes) -> None:
    """The key must hold all that the data depends on: the game, its house rules, the players, the solver's version."""
    path = _path(key)
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Moved into place whole, as another process may be reading or solving the same table.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(_digest(data).encode() + b"\n" + data)
            draft.replace(path)


def _path(key: str) -> Path:
    folder = os.environ.get("DICECUP_CACHE") or user_cache_path("dicecup", appauthor=False)
    return Path(folder, f"{_digest(key.encode())[:32]}.solved")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
