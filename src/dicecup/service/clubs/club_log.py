"""A club and its log.

Tables, other processes and the command write to the log too, so every answer first catches up from it. All work on
a club counts as slow, and is kept off the event loop.
"""

import asyncio
import hashlib
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import lru_cache, partial
from typing import TypeVar

from dicecup.club import events
from dicecup.club.changes import find_result
from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.exchange.archive import Archive, archive, record_of, results_in
from dicecup.club.halves import reread
from dicecup.club.log.entries import WITH_RECORDS, decode, encode, records_in
from dicecup.club.log.fold import apply
from dicecup.club.nights import Period
from dicecup.club.results import Result
from dicecup.club.settings import Settings
from dicecup.club.standings import Standings, standings
from dicecup.errors import Damaged, Unknown
from dicecup.service import log
from dicecup.service.clubs.table_news import table_news
from dicecup.service.log import Commit, Log
from dicecup.service.runtime import Runtime
from dicecup.store import Entry

WEIGHT_OF_A_CLUB = 200  # in results
LARGEST_COMMIT = 2_000_000  # bytes. On SQLite, every table waits while one is written.
_STANDINGS_KEPT = 4
_RECORDS_A_COMMIT = 500

T = TypeVar("T")
_Stored = tuple[str, bytes]


class ClubLog(Log):
    PREFIX = "club/"

    def __init__(self, club_id: str, runtime: Runtime) -> None:
        super().__init__(club_id, runtime)
        self._may_be_behind = True
        self._upgrading = asyncio.Lock()
        self._club = Club()
        self._standings = lru_cache(_STANDINGS_KEPT)(lambda club, version, period: standings(club, period))

    @property
    def weight(self) -> int:
        return self._club.results.next_number + self._club.bookings.next_number + WEIGHT_OF_A_CLUB

    async def begin(self, settings: Settings, now: float, *first: Event) -> None:
        founded = events.Founded(now, settings, origin=hashlib.sha256(self.id.encode()).hexdigest()[:16])
        await self._runtime.store.append(self._entries(map(encode, [founded, *first])))

    async def upgrade(self) -> None:
        """Games that release 1.0.0 stored get their halves from their records, once."""
        async with self._upgrading:
            while numbers := sorted(self._club.without_halves)[:_RECORDS_A_COMMIT]:
                records = await self.records(numbers)
                job = partial(_reread, {number: records.get(number, "") for number in numbers})
                await self.change(partial(_unless_known, read=await self._runtime.run_slow(job)))
                await self.refresh()

    async def read(self, look: Callable[[Club], T]) -> T:
        """What `look` makes of the club as it is now. The answer must share nothing that a later entry changes."""
        async with self._turns:
            await self._catch_up()
            return await self._runtime.run_slow(partial(look, self._club))

    async def change(self, decide: Callable[[Club], Sequence[Event]]) -> None:
        """Logs what `decide` makes of the club as it is now; if someone else writes first, it decides again.

        The parts of a large import go first, each in a commit of its own. They count only with its last entry.
        """
        parts: list[_Stored] = []

        def commit() -> Commit | None:
            stored = list(map(encode, new := decide(self._club)))
            is_large = bool(new) and isinstance(new[0], events.Part) and sum(len(b) for _, b in stored) > LARGEST_COMMIT
            parts[:] = stored[:-1] if is_large else []
            return Commit(self._entries(stored), table_news(self._club, new)) if new and not is_large else None

        async def commit_part() -> Commit:
            return Commit(self._entries(parts[:1]))

        while True:
            self.fall_behind()  # Deciding can take seconds, so it is worth a look first.
            await self._commit(partial(self._runtime.run_slow, commit))
            if not parts:
                return
            while parts:
                await self._commit(commit_part)
                del parts[0]

    async def links(self) -> list[events.Keyed]:
        """These are read without the club, so that a request with no key costs no loading."""
        if self.version:
            return await self.read(lambda club: club.links)
        with self._reading():
            entries = await self._runtime.store.read(self.name, kinds=["founded", "keyed"])
            club = club_after(Club(), entries)
        if not entries:
            raise self._unknown()
        return club.links

    async def standings(self, period: Period) -> Standings:
        """When a game ends, every phone that has the club open asks for the same ones."""
        return await self.read(lambda club: self._standings(club, club.version, period))

    async def record(self, number: int) -> str:
        await self.read(lambda club: find_result(club, number))
        if record := (await self.records([number])).get(number):
            return record
        raise Unknown("result-no-record")

    async def records(self, numbers: Sequence[int]) -> dict[int, str]:
        """Of those results that are still there."""
        results = await self.read(lambda club: [each for each in map(club.results.get, numbers) if each])
        records = await self._records_of(results)
        try:
            return {result.id: record_of(result, records) for result in results}
        except KeyError:  # The log was deleted meanwhile.
            raise self._unknown() from None

    async def archive(self, night: date | None = None) -> Archive:
        """Of the whole club, or of one night."""
        period = Period(night, night) if night else None
        async with self._turns:
            await self._catch_up()
            records = await self._records_of(await self._runtime.run_slow(partial(results_in, self._club, period)))
            if not await self._runtime.store.read(self.name, upto=1):  # It was deleted meanwhile.
                raise self._unknown()
            return await self._runtime.run_slow(partial(archive, self._club, records, period))

    async def _records_of(self, results: Iterable[Result]) -> dict[int, list[str]]:
        plays = (result.play for result in results)
        wanted = await self._runtime.run_slow(
            lambda: sorted({play.record[0] for play in plays if play and play.record})
        )
        records: dict[int, list[str]] = {}
        upto = 0
        for entry in wanted:
            if entry > upto:
                upto = min(entry - 1 + log.ENTRIES_A_READ, wanted[-1])
                records |= await self._records(entry - 1, upto)
        return records

    async def _records(self, after: int, upto: int) -> dict[int, list[str]]:
        entries = await self._runtime.store.read(self.name, after, upto, kinds=WITH_RECORDS)
        return await self._runtime.run_slow(
            lambda: {entry.version: records_in(decode(entry.kind, entry.body)) for entry in entries}
        )

    def _entries(self, stored: Iterable[_Stored]) -> list[Entry]:
        return [Entry(self.name, version, *each) for version, each in enumerate(stored, self.version + 1)]

    async def _fold(self, entries: Sequence[Entry], afresh: bool) -> None:
        if afresh:
            self._club = Club()
            self._standings.cache_clear()
        await self._runtime.run_slow(partial(club_after, self._club, entries))

    def _unknown(self) -> Unknown:
        return Unknown("club-not-found")

    def _damaged(self, cause: Exception) -> Damaged:
        return cause if isinstance(cause, Damaged) else Damaged("club-damaged")


def club_after(club: Club, entries: Sequence[Entry]) -> Club:
    for entry in entries:
        apply(club, decode(entry.kind, entry.body))
    return club


def _reread(records: dict[int, str]) -> list[events.RecordRead]:
    return [events.RecordRead(number, *reread(record)) for number, record in records.items()]


def _unless_known(club: Club, read: list[events.RecordRead]) -> list[Event]:
    """Another process may have been quicker."""
    wanted = [game for game in read if game.result in club.without_halves]
    return [events.Reread(wanted)] if wanted else []
