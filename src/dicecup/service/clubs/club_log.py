"""A club and its log.

Tables, other processes and the command write to the log too, so every answer first catches up from it. All work on
a club counts as slow: 100,000 results must not hold up the event loop.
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
from dicecup.club.events import Event, Settings
from dicecup.club.exchange.archive import archive, record_of, records_in
from dicecup.club.freeing import empty
from dicecup.club.nights import Period
from dicecup.club.parts import in_parts
from dicecup.club.results import Result
from dicecup.club.standings import Standings, standings
from dicecup.club.views import Archive
from dicecup.errors import Damaged, Unknown
from dicecup.service import log
from dicecup.service.clubs.table_news import table_news
from dicecup.service.log import Commit, Log
from dicecup.service.runtime import Runtime
from dicecup.store import Entry

WEIGHT_OF_A_CLUB = 200  # in results
_STANDINGS_KEPT = 4

T = TypeVar("T")


class ClubLog(Log):
    PREFIX = "club/"

    def __init__(self, club_id: str, runtime: Runtime) -> None:
        super().__init__(club_id, runtime)
        self._may_be_behind = True
        self.rereading = asyncio.Lock()  # so that two who need the same halves do not both work them out
        self._club = Club()
        self._standings = lru_cache(_STANDINGS_KEPT)(lambda version, period: standings(self._club, period))

    @property
    def weight(self) -> int:
        return len(self._club.results) + WEIGHT_OF_A_CLUB

    async def begin(self, settings: Settings, now: float, *first: Event) -> None:
        founded = events.Founded(now, settings, origin=hashlib.sha256(self.id.encode()).hexdigest()[:16])
        entries = await self._runtime.run_slow(partial(self._entries, [founded, *first]))
        await self._runtime.store.append(entries)

    async def read(self, look: Callable[[Club], T]) -> T:
        """What `look` makes of the club as it is now. The answer must share nothing that a later entry changes."""
        async with self._turns:
            await self._catch_up()
            return await self._runtime.run_slow(partial(look, self._club))

    async def change(self, decide: Callable[[Club], Sequence[Event]]) -> None:
        """Logs what `decide` makes of the club as it is now; if someone else writes first, it decides again."""

        def commit() -> Commit | None:
            new = decide(self._club)
            return Commit(self._entries(new), table_news(self._club, new)) if new else None

        self.fall_behind()  # Deciding can take seconds, so it is worth a look first.
        await self._commit(partial(self._runtime.run_slow, commit))

    async def links(self) -> list[events.Keyed]:
        """These are read without the club, so that a request with no key costs no loading."""
        if self.version:
            return await self.read(lambda club: club.links)
        with self._reading():
            entries = await self._runtime.store.read(self.name, kinds=["founded", "keyed"])
            club = _folded(Club(), entries)
        if not entries:
            raise self._unknown()
        return club.links

    async def standings(self, period: Period) -> Standings:
        """When a game ends, every phone that has the club open asks for the same ones."""
        return await self.read(lambda club: self._standings(club.version, period))

    async def record(self, number: int) -> str:
        await self.read(lambda club: find_result(club, number))
        if record := (await self.records([number])).get(number):
            return record
        raise Unknown("result-no-record")

    async def records(self, numbers: Sequence[int]) -> dict[int, str]:
        """Of those results that are still there. Records are long and seldom wanted, so they stay in the log."""
        results = await self.read(lambda club: [club.results[number] for number in numbers if number in club.results])
        records = await self._records_of(results)
        try:
            return {result.id: record_of(result, records) for result in results}
        except KeyError:  # The log was deleted meanwhile.
            raise self._unknown() from None

    async def archive(self, night: date | None = None) -> Archive:
        """Of the whole club, or of one night."""
        async with self._turns:
            await self._catch_up()
            records = await self._records_of(self._club.results_on(night) if night else self._club.results.values())
            if not await self._runtime.store.read(self.name, upto=1):  # It was deleted meanwhile.
                raise self._unknown()
            return await self._runtime.run_slow(
                partial(archive, self._club, records, Period(night, night) if night else None)
            )

    async def _records_of(self, results: Iterable[Result]) -> dict[int, list[str]]:
        wanted = await self._runtime.run_slow(lambda: sorted({each.played.entry for each in results if each.played}))
        records: dict[int, list[str]] = {}
        upto = 0
        for entry in wanted:
            if entry > upto:
                upto = min(entry - 1 + log.ENTRIES_A_READ, wanted[-1])
                records |= await self._records(entry - 1, upto)
        return records

    async def _records(self, after: int, upto: int) -> dict[int, list[str]]:
        entries = await self._runtime.store.read(self.name, after, upto, kinds=["played", "carried"])
        return await self._runtime.run_slow(
            lambda: {entry.version: records_in(events.decode(entry.kind, entry.body)) for entry in entries}
        )

    def _entries(self, new: Sequence[Event]) -> list[Entry]:
        return [
            Entry(self.name, version, *events.encode(event))
            for version, event in enumerate(in_parts(new), self.version + 1)
        ]

    async def _fold(self, entries: Sequence[Entry], afresh: bool) -> None:
        if afresh:
            await self._drop_state()
        await self._runtime.run_slow(partial(_folded, self._club, entries))

    async def _drop_state(self) -> None:
        old, self._club = self._club, Club()
        self._standings.cache_clear()
        if old.version:
            await self._runtime.run_slow(old.free)

    def _unknown(self) -> Unknown:
        return Unknown("club-not-found")

    def _damaged(self, cause: Exception) -> Damaged:
        return cause if isinstance(cause, Damaged) else Damaged("club-damaged")


def _folded(club: Club, entries: Sequence[Entry]) -> Club:
    for entry in entries:
        club.apply(event := events.decode(entry.kind, entry.body))
        if isinstance(event, events.Imported):  # 1.0.0 stored even the longest in one entry.
            empty(event.games)
    return club
