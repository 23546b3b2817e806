"""Files named on the command line, with a clear message where one cannot be read or written."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from dicecup.errors import DicecupError
from dicecup.record import Record, read_records

STANDARD_STREAM = "-"  # in place of a file: standard input, or standard output
MAX_RECORD_BYTES = 200_000_000
_PIECE = 1 << 20


def read_input(name: str, most: int = MAX_RECORD_BYTES) -> bytes:
    """The bytes of a file, or of standard input for `-`."""
    try:
        if name != STANDARD_STREAM:
            with Path(name).open("rb") as file:
                _check_size(name, os.fstat(file.fileno()).st_size, most)
                return _read_at_most(name, file, most)
        if sys.stdin is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return _read_at_most(name, sys.stdin.buffer, most)
    except FileNotFoundError:
        raise DicecupError("file-missing", file=name) from None
    except OSError as error:
        raise DicecupError("file-unreadable", file=name, reason=error.strerror) from None


def _read_at_most(name: str, file: BinaryIO, most: int) -> bytes:
    """A pipe or a device tells no size beforehand, and may have no end."""
    data = io.BytesIO()
    while piece := file.read(_PIECE):
        data.write(piece)
        _check_size(name, data.tell(), most)
        if len(piece) < _PIECE:  # A terminal would wait for a second Ctrl-D.
            break
    return data.getvalue()


def _check_size(name: str, size: int, most: int) -> None:
    if size > most:
        raise DicecupError("file-too-big", file=name, megabytes=most // 1_000_000)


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
