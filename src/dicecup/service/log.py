"""A log in the store and the state that it folds to: the one way in which anything is loaded and committed."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from msgspec import Struct

from dicecup.errors import Damaged, DicecupError, Unavailable, Unknown
from dicecup.service.refusals import logger
from dicecup.service.runtime import Runtime
from dicecup.store import Conflict, Entry, LinkedEntry, StoreError

ENTRIES_A_READ = 1_000
# Each lost race means that another process has won one, so a log that loses this many is being flooded.
_MOST_ATTEMPTS = 50


class Commit(Struct, frozen=True):
    """What to store. `stored` brings memory up to it; without that, memory learns of it from the log."""

    entries: Sequence[Entry]
    linked: Sequence[LinkedEntry] = ()
    stored: Callable[[], None] | None = None


class _Turns(asyncio.Lock):
    """When the store fails whoever has the turn, it fails all who wait: else each would sit out the same time-out."""

    failure: StoreError | None = None

    async def __aenter__(self) -> None:
        earlier = self.failure
        await self.acquire()
        if self.failure and self.failure is not earlier:
            self.release()
            raise StoreError(self.failure.code, **self.failure.facts)

    async def __aexit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, StoreError):
            self.failure = StoreError(error.code, **error.facts)  # without the frames, which would be kept alive
        self.release()


class Log(ABC):
    """Memory is only a cache of the store, and changes only after a commit. One piece of work has the log at a time."""

    PREFIX: ClassVar[str]
    CHECKPOINT: ClassVar[str | None] = None  # the kind of entry that makes all before it needless, if there is one

    def __init__(self, id: str, runtime: Runtime) -> None:
        self.id = id
        self.name = self.PREFIX + id
        self.version = 0  # of the last entry in memory
        self._runtime = runtime
        self._turns = _Turns()
        self._last_body = 0  # its hash, to tell whether the store still holds the same log
        self._may_be_behind = runtime.store.shared  # at any time, with no word of it
        self._behind = True
        self._catching_up = False
        self._failed = False

    @abstractmethod
    async def _fold(self, entries: Sequence[Entry], afresh: bool) -> None:
        """Takes in entries that follow those in memory or, if `afresh`, replace them."""

    @abstractmethod
    def _unknown(self) -> Unknown: ...

    @abstractmethod
    def _damaged(self, cause: Exception) -> Damaged: ...

    def _caught_up(self, after_failure: bool) -> None:  # noqa: B027
        """Memory is as the store has it."""

    def _lost(self, error: DicecupError) -> None:  # noqa: B027
        """The log is gone, or cannot be read."""

    @property
    def weight(self) -> int:
        """What the state costs in memory, in a unit of its kind's own."""
        return 0

    def fall_behind(self) -> None:
        """Someone else may have written."""
        self._behind = True

    async def refresh(self) -> None:
        """Makes memory current. Where nobody else writes, that costs nothing."""
        if self._behind or self._may_be_behind or self._catching_up:
            async with self._turns:
                if self._behind or self._may_be_behind:
                    await self._catch_up()

    async def delete(self) -> None:
        await self._runtime.store.delete(self.name)
        self.fall_behind()

    async def _commit(
        self, decide: Callable[[], Awaitable[Commit | None]], was_done: Callable[[], Awaitable[bool]] | None = None
    ) -> bool:
        """Stores what `decide` makes of the state, and says whether there was anything.

        It decides on what is in memory, and again if the store shows that to be behind. `was_done` is asked only after
        a refusal, as the store knows every receipt: the usual change, which is new, costs no look-up.
        """
        async with self._turns:
            for _ in range(_MOST_ATTEMPTS):
                is_current = self._behind or not self._may_be_behind
                if self._behind:
                    await self._catch_up()
                try:
                    try:
                        if commit := await decide():
                            await self._runtime.store.append(commit.entries, commit.linked)
                            self._note(commit)
                            return True
                        if is_current:
                            return False
                    except StoreError:
                        raise
                    except (Conflict, DicecupError) as refused:
                        if was_done and await was_done():
                            await self._catch_up()
                            return False
                        if is_current and isinstance(refused, DicecupError):
                            raise
                except (StoreError, asyncio.CancelledError):
                    self._behind = self._failed = True  # The commit may land all the same.
                    raise
                self._behind = True
            raise Unavailable("table-busy")

    def _note(self, commit: Commit) -> None:
        if commit.stored:
            self._have(commit.entries[-1])
            commit.stored()
        else:
            self._behind = True

    async def _catch_up(self) -> None:
        self._behind, self._catching_up = False, True  # Now, so that word which comes meanwhile is not lost.
        try:
            with self._reading():
                exists = (self.version and await self._read_on()) or await self._load()
            if not exists:
                raise self._unknown()
        except BaseException as error:
            self._behind = True
            self._failed |= isinstance(error, StoreError)
            if isinstance(error, Unknown | Damaged):
                self.version = 0
                self._lost(error)
            raise
        finally:
            self._catching_up = False
        failed, self._failed = self._failed, False
        self._caught_up(failed)

    async def _read_on(self) -> bool:
        """False if the log is no longer the same: it was deleted, or a backup has taken the database's place."""
        while True:
            entries = await self._runtime.store.read(self.name, self.version - 1, self.version + ENTRIES_A_READ)
            if not entries or hash(entries[0].body) != self._last_body:
                return False
            await self._take(entries[1:], afresh=False)
            if len(entries) <= ENTRIES_A_READ:
                return True

    async def _load(self) -> bool:
        store = self._runtime.store
        entries = await store.read_from_last(self.name, self.CHECKPOINT) if self.CHECKPOINT else []
        entries = entries or await store.read(self.name, upto=ENTRIES_A_READ)
        await self._take(entries, afresh=True)
        return bool(entries) and (len(entries) < ENTRIES_A_READ or await self._read_on())

    async def _take(self, entries: Sequence[Entry], afresh: bool) -> None:
        if not entries:
            return
        first = self.version + 1 if not afresh else entries[0].version if self.CHECKPOINT else 1
        if (entries[0].version, entries[-1].version) != (first, first + len(entries) - 1):
            raise ValueError(f"an entry from {first} on is missing")
        self.version = 0  # If the fold breaks off, the next one starts afresh.
        await self._fold(entries, afresh)
        self._have(entries[-1])

    def _have(self, entry: Entry) -> None:
        self.version, self._last_body = entry.version, hash(entry.body)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (DicecupError, ValueError, LookupError) as error:
            if isinstance(error, StoreError) and error.code != "store-damaged":
                raise
            logger.error("The log %s is damaged: %r", self.name, error)
            raise self._damaged(error) from error
