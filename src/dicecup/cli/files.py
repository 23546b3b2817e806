"""Files named on the command line, with a clear message where one cannot be read or written."""

import errno
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from dicecup.games.errors import DicecupError
from dicecup.record import Record, read_records

STANDARD_INPUT = "-"


def read_input(name: str) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if name != STANDARD_INPUT:
            return Path(name).read_bytes()
        if sys.stdin is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return sys.stdin.buffer.read()
    except FileNotFoundError:
        raise DicecupError("file-missing", file=name) from None
    except OSError as error:
        raise DicecupError("file-unreadable", file=name, reason=error.strerror) from None


def load_records(name: str) -> Iterator[Record]:
    """The games of a record file, one at a time."""
    return read_records(read_input(name))


def write_output(name: str, data: bytes) -> None:
    """Replaces the file in one step, so that a failure half way leaves what it held before."""
    path = Path(name)
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise DicecupError("file-unwritable", file=name, reason=error.strerror) from None


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
