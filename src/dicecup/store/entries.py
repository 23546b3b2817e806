"""What a log is made of, and how writing to one can fail."""

from msgspec import Struct

from dicecup.errors import DicecupError


class Entry(Struct, frozen=True, gc=False):
    """One step of a log. Versions count from 1 with no gaps, and a receipt occurs once in its log."""

    log: str
    version: int
    kind: str
    body: bytes
    receipt: str | None = None


class LinkedEntry(Struct, frozen=True, gc=False):
    """Goes on the end of another log in the same commit, and is dropped if that log does not exist."""

    log: str
    kind: str
    body: bytes


class Conflict(Exception):
    """A version or receipt is taken, or the version before is missing. Nothing of the append was stored."""


class StoreError(DicecupError):
    """The store failed, and a write may or may not have been stored. The facts are for whoever runs the server."""
