"""A club's log, with the club that it makes kept in memory.

Tables, other processes and the command write to the log too, so every answer first catches up from it. All work on
a club is done in a thread, one piece at a time: 100,000 results must not hold up the event loop.
"""

import asyncio
import secrets
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from dicecup.club import events
from dicecup.club.changes import find_result
from dicecup.club.club import Club
from dicecup.club.events import Event, Settings
from dicecup.club.nights import Period
from dicecup.club.standings import Standings, standings
from dicecup.club.views import Archive, archive
from dicecup.games.errors import DicecupError
from dicecup.server.clubs.table_news import table_news
from dicecup.store import Conflict, Entry, Store

LOG_PREFIX = "club/"
_ENTRIES_A_READ = 1_000
_RESULTS_IN_MEMORY = 500_000
_COST_OF_A_CLUB = 200
_STANDINGS_KEPT = 4

T = TypeVar("T")


def new_club_id() -> str:
    return secrets.token_hex(8)


class Ledger:
    def __init__(self, store: Store, club_id: str) -> None:
        self.id = club_id
        self.log = LOG_PREFIX + club_id
        self._store = store
        self._club = Club()
        self._lock = asyncio.Lock()
        self._standings = lru_cache(_STANDINGS_KEPT)(lambda version, period: standings(self._club, period))

    @property
    def size(self) -> int:
        return len(self._club.results)

    async def found(self, settings: Settings, now: float, *first: Event) -> None:
        await self._append([events.Founded(now, settings), *first])

    async def read(self, look: Callable[[Club], T]) -> T:
        """What `look` makes of the club as it is now. The answer must share nothing that a later entry changes."""
        return await self._alone(lambda: asyncio.to_thread(look, self._club))

    async def change(self, decide: Callable[[Club], Sequence[Event]]) -> None:
        """Logs what `decide` makes of the club as it is now; if someone else writes first, it decides again."""

        async def attempt() -> None:
            while True:
                try:
                    return await self._append(await asyncio.to_thread(decide, self._club))
                except Conflict:
                    await self._catch_up()

        await self._alone(attempt)

    async def standings(self, period: Period) -> Standings:
        """When a game ends, every phone that has the club open asks for the same ones."""
        return await self.read(lambda club: self._standings(club.version, period))

    async def record(self, number: int) -> str:
        """A result's record. Records are long and seldom wanted, so they stay in the log."""
        played = await self.read(lambda club: find_result(club, number).played)
        records = await self._records(played.entry - 1, played.entry) if played else {}
        if not records:
            raise DicecupError("result-no-record")
        return records.popitem()[1]

    async def archive(self) -> Archive:
        async def gather() -> Archive:
            records: dict[int, str] = {}
            for after in range(0, self._club.version, _ENTRIES_A_READ):
                records |= await self._records(after, after + _ENTRIES_A_READ)
            await self._check_exists()
            return await asyncio.to_thread(archive, self._club, records)

        return await self._alone(gather)

    async def delete(self) -> None:
        await self._store.delete(self.log)

    async def _alone(self, work: Callable[[], Awaitable[T]]) -> T:
        async def in_turn() -> T:
            async with self._lock:
                await self._catch_up()
                return await work()

        return await _to_the_end(in_turn())

    async def _catch_up(self) -> None:
        before = self._club.version
        while entries := await self._store.read(self.log, self._club.version, self._club.version + _ENTRIES_A_READ):
            await asyncio.to_thread(self._fold, entries)
            if len(entries) < _ENTRIES_A_READ:
                break
        if self._club.version == before:
            await self._check_exists()

    async def _check_exists(self) -> None:
        if not await self._store.read(self.log, upto=1):
            self._club = Club()
            raise DicecupError("club-not-found")

    def _fold(self, entries: list[Entry]) -> None:
        try:
            for entry in entries:
                self._club.apply(events.decode(entry.kind, entry.body))
        except (LookupError, ValueError) as error:
            # Half of that entry may have been applied.
            self._club = Club()
            raise DicecupError("club-damaged") from error

    async def _append(self, new: Sequence[Event]) -> None:
        """Memory is left as it is: it learns of these from the log, so an unknown outcome cannot set the two apart."""
        if new:
            encoded = enumerate(await asyncio.to_thread(list, map(events.encode, new)), self._club.version + 1)
            entries = [Entry(self.log, version, kind, body) for version, (kind, body) in encoded]
            await self._store.append(entries, table_news(self._club, new))

    async def _records(self, after: int, upto: int) -> dict[int, str]:
        entries = await self._store.read(self.log, after, upto, kinds=["played"])
        games = ((entry.version, events.decode(entry.kind, entry.body)) for entry in entries)
        return {version: game.record for version, game in games if isinstance(game, events.Played)}


class Ledgers:
    """The clubs that were asked for lately."""

    def __init__(self, store: Store, most_results: int = _RESULTS_IN_MEMORY) -> None:
        self._store = store
        self._most_results = most_results
        self._recent: OrderedDict[str, Ledger] = OrderedDict()

    async def open(self, club_id: str, admit: Callable[[Club], T]) -> tuple[Ledger, T]:
        """The ledger, and what `admit` makes of its club. One that is not there takes no room."""
        ledger = self._recent.setdefault(club_id, Ledger(self._store, club_id))
        try:
            admitted = await ledger.read(admit)
        except DicecupError as error:
            if error.code == "club-not-found":
                self.forget(club_id)
            raise
        finally:
            self._make_room(club_id)
        return ledger, admitted

    async def directory(self, log: str) -> Callable[[str], str | None]:
        return (await self.open(log.removeprefix(LOG_PREFIX), lambda club: club.people.directory()))[1]

    def forget(self, club_id: str) -> None:
        self._recent.pop(club_id, None)

    def _make_room(self, newest: str) -> None:
        if newest in self._recent:
            self._recent.move_to_end(newest)
        weight = sum(ledger.size + _COST_OF_A_CLUB for ledger in self._recent.values())
        while weight > self._most_results and len(self._recent) > 1:
            weight -= self._recent.popitem(last=False)[1].size + _COST_OF_A_CLUB


async def club_names(store: Store) -> dict[str, str]:
    """Every club's name by its id, without reading their results."""
    names = {}
    for log in await store.logs(LOG_PREFIX):
        for entry in (await store.read(log, kinds=["founded", "configured"]))[-1:]:
            event = events.decode(entry.kind, entry.body)
            if isinstance(event, events.Founded | events.Configured):
                names[log.removeprefix(LOG_PREFIX)] = event.settings.name
    return names


async def _to_the_end(work: Coroutine[Any, Any, T]) -> T:
    """A thread cannot be cancelled, so the lock that guards its club is held until it is done."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return await asyncio.shield(task)
