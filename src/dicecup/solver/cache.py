"""Solved tables kept on disk. It is only a cache: what cannot be read or written is solved again."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path


def load(key: str) -> bytes | None:
    """What was saved under the key, unless it is missing or damaged."""
    if not (folder := _folder()):
        return None
    try:
        stored = (folder / _file_name(key)).read_bytes()
    except OSError:
        return None
    checksum, _, data = stored.partition(b"\n")
    return data if checksum == _digest(data).encode() else None


def save(key: str, data: bytes) -> None:
    """The key must hold all that the data depends on: the game, its house rules, the players, the solver's version."""
    if not (folder := _folder()):
        return
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        # Moved into place whole, as another process may be reading or solving the same table.
        with tempfile.TemporaryDirectory(dir=folder) as drafts:
            draft = Path(drafts, _file_name(key))
            draft.write_bytes(_digest(data).encode() + b"\n" + data)
            draft.replace(folder / draft.name)


@contextlib.contextmanager
def shared_folder() -> Iterator[None]:
    """For processes that hand solved tables to each other: if the cache cannot be written, a temporary one stands in.

    It holds for this process and for those that it starts meanwhile.
    """
    with contextlib.ExitStack() as undo:
        if not _is_writable(_folder()):
            with contextlib.suppress(OSError):
                folder = undo.enter_context(tempfile.TemporaryDirectory(prefix="dicecup-", ignore_cleanup_errors=True))
                undo.callback(os.environ.update, DICECUP_CACHE=os.environ.get("DICECUP_CACHE", ""))
                os.environ["DICECUP_CACHE"] = folder
        yield


def _is_writable(folder: Path | None) -> bool:
    if folder:
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder):
                return True
    return False


def _folder() -> Path | None:
    """There is none in a browser, which has no platformdirs, or for a user without a home."""
    if chosen := os.environ.get("DICECUP_CACHE"):
        return Path(chosen)
    try:
        from platformdirs import user_cache_path

        folder = user_cache_path("dicecup", appauthor=False)
    except (ImportError, RuntimeError):
        return None
    return folder if folder.is_absolute() else None


def _file_name(key: str) -> str:
    return f"{_digest(key.encode())[:32]}.solved"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
