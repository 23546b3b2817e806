"""What every workbook is held to: a small file can unpack to gigabytes, or name a cell a billion rows down."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from dicecup.errors import DicecupError, TooLarge

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 20_000_000
_COST_OF_A_ROW = 8
# Its shared strings let a small file repeat one long cell in every row.
_CHARACTERS_A_CELL = 10


class Allowance:
    """The cells that one file may still have."""

    def __init__(self, cells: int) -> None:
        self._left = cells

    def spend(self, row: Sequence[object], times: int = 1) -> None:
        characters = sum([len(cell) for cell in row if isinstance(cell, str)])
        self._left -= times * (_COST_OF_A_ROW + len(row) + characters // _CHARACTERS_A_CELL)
        if self._left < 0:
            raise TooLarge("sheet-too-big")


@contextmanager
def reading() -> Iterator[None]:
    """A damaged workbook fails in its library, zipfile, zlib or the XML parser, with almost any kind of exception."""
    try:
        yield
    except (DicecupError, MemoryError):
        raise
    except Exception as error:
        raise DicecupError("sheet-unreadable") from error
