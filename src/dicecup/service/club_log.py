"""A club and its log.

Tables, other processes and the command write to the log too, so every answer first catches up from it. All work on
a club counts as slow: 100,000 results must not hold up the event loop.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TypeVar

from dicecup.club import events
from dicecup.club.changes import find_result
from dicecup.club.club import Club
from dicecup.club.events import Event, Settings
from dicecup.club.nights import Period
from dicecup.club.standings import Standings, standings
from dicecup.club.views import Archive, archive
from dicecup.errors import Damaged, DicecupError, Unknown
from dicecup.service import log
from dicecup.service.log import Commit, Log
from dicecup.service.runtime import Runtime
from dicecup.service.table_news import table_news
from dicecup.store import Entry

WEIGHT_OF_A_CLUB = 200  # in results
_STANDINGS_KEPT = 4

T = TypeVar("T")


class ClubLog(Log):
    PREFIX = "club/"

    def __init__(self, club_id: str, runtime: Runtime) -> None:
        super().__init__(club_id, runtime)
        self._may_be_behind = True
        self._club = Club()
        self._standings = lru_cache(_STANDINGS_KEPT)(lambda version, period: standings(self._club, period))

    @property
    def weight(self) -> int:
        return len(self._club.results) + WEIGHT_OF_A_CLUB

    async def begin(self, settings: Settings, now: float, *first: Event) -> None:
        entries = await self._runtime.run_slow(partial(self._entries, [events.Founded(now, settings), *first]))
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
        """A result's record. Records are long and seldom wanted, so they stay in the log."""
        played = await self.read(lambda club: find_result(club, number).played)
        records = await self._records(played.entry - 1, played.entry) if played else {}
        if not records:
            raise Unknown("result-no-record")
        return records.popitem()[1]

    async def archive(self) -> Archive:
        async with self._turns:
            await self._catch_up()
            records: dict[int, str] = {}
            for after in range(0, self.version, log.ENTRIES_A_READ):
                records |= await self._records(after, after + log.ENTRIES_A_READ)
            if not await self._runtime.store.read(self.name, upto=1):  # It was deleted meanwhile.
                raise self._unknown()
            return await self._runtime.run_slow(partial(archive, self._club, records))

    async def _records(self, after: int, upto: int) -> dict[int, str]:
        entries = await self._runtime.store.read(self.name, after, upto, kinds=["played"])
        games = ((entry.version, events.decode(entry.kind, entry.body)) for entry in entries)
        return {version: game.record for version, game in games if isinstance(game, events.Played)}

    def _entries(self, new: Sequence[Event]) -> list[Entry]:
        return [Entry(self.name, version, *events.encode(event)) for version, event in enumerate(new, self.version + 1)]

    async def _fold(self, entries: Sequence[Entry], afresh: bool) -> None:
        if afresh:
            self._club = Club()
            self._standings.cache_clear()
        await self._runtime.run_slow(partial(_folded, self._club, entries))

    def _lost(self, error: DicecupError) -> None:
        self._club = Club()

    def _unknown(self) -> Unknown:
        return Unknown("club-not-found")

    def _damaged(self, cause: Exception) -> Damaged:
        return cause if isinstance(cause, Damaged) else Damaged("club-damaged")


def _folded(club: Club, entries: Sequence[Entry]) -> Club:
    for entry in entries:
        club.apply(events.decode(entry.kind, entry.body))
    return club
