"""What the store asks of a database. Every call blocks, so the store makes it on a thread."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from dicecup.store.entries import LinkedEntry, StoreError

# Log, version, kind, body and receipt. A receipt is a client's own text: as bytes it may hold even NUL.
Row = tuple[str, int, str, bytes, bytes | None]


class Append(Struct, array_like=True):
    rows: list[Row]
    linked: Sequence[LinkedEntry]


class BadRow(StoreError):
    """A failure, with nothing stored, that one append may have caused: the others can still succeed alone."""


class Database(Protocol):
    name: str
    """For messages, so without a password."""
    shared: bool
    readers: int
    """How many threads may usefully read at once."""
    patience: float
    """Seconds after which a call counts as hung."""

    def open(self) -> None:
        """Connect, and create or migrate the schema."""

    def commit(self, batch: Sequence[Append]) -> set[int]:
        """Store the appends in one durable transaction, but for those in conflict, whose places are returned."""

    def select(self, query: str, values: Sequence[object]) -> list[Any]:
        """The rows of a query, whose values are marked with `?`."""

    def delete(self, log: str) -> None: ...

    def changes(self) -> Sequence[str | None]:
        """Wait a moment for the logs that other processes have changed. None stands for any log."""

    def interrupt(self) -> None:
        """Make the calls that are under way give up. This one does not block."""

    def close(self) -> None: ...
