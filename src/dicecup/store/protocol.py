"""All that the service asks of whatever keeps its logs."""

from collections.abc import Callable, Collection, Sequence
from typing import Protocol

from dicecup.store.entries import Entry, LinkedEntry


class Store(Protocol):
    """Any call may raise StoreError, and works again once the storage does."""

    name: str
    """For messages, so without a password."""
    shared: bool
    """Whether other processes serve the same tables, so that memory may be behind at any time."""

    async def append(self, entries: Sequence[Entry], linked: Sequence[LinkedEntry] = ()) -> None:
        """Stores all of these or none, and returns once they are durable. Raises Conflict if another came first.

        Of two appends that each link to the other's log, one comes first.
        """

    async def read(
        self, log: str, after: int = 0, upto: int | None = None, kinds: Collection[str] | None = None
    ) -> list[Entry]:
        """The entries with `after < version <= upto`, in order."""

    async def read_from_last(self, log: str, kind: str) -> list[Entry]:
        """The last entry of a kind and all after it, at a cost that does not grow with what came before."""

    async def find(self, log: str, receipt: str) -> Entry | None: ...

    async def logs(self, prefix: str = "") -> list[str]:
        """The names that begin with a prefix, in order."""

    async def delete(self, log: str) -> None: ...

    async def ping(self) -> None:
        """Raises StoreError unless the logs can be reached."""

    def watch(self, callback: Callable[[str | None], object]) -> None:
        """Be told the name of a log that another process or a linked entry may have changed, or None for any log.

        Word of a linked entry comes before its append returns. None also follows every failure once the store works
        again, so a watcher whose read failed need not retry.
        """

    async def close(self) -> None:
        """Finishes the appends that are under way, and lets go of the storage."""
