"""The tables that are in memory. Memory is a cache: an idle table leaves it, and any request brings it back."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import msgspec

from dicecup.server.autoplay import Autoplay
from dicecup.server.coach import Coach
from dicecup.server.codes import candidate_codes, read_code
from dicecup.server.keys import hashed
from dicecup.server.logbook import LOG_PREFIX, Logbook
from dicecup.server.options import Options
from dicecup.server.refusals import Damaged, report
from dicecup.server.room import Directory, Room
from dicecup.server.solvers import Solvers
from dicecup.server.tasks import spawn
from dicecup.store import Conflict, Store, StoreError
from dicecup.table import fold
from dicecup.table.commands import Sender
from dicecup.table.decide import Change
from dicecup.table.errors import Unknown
from dicecup.table.events import Logged
from dicecup.table.seating import open_table
from dicecup.table.settings import Settings

IDLE_SECONDS = 600


class Tables:
    def __init__(self, store: Store, options: Options, solvers: Solvers) -> None:
        self.autoplay = Autoplay(options, solvers)
        self.coach = Coach(solvers)
        self._store = store
        self._options = options
        self._rooms: dict[str, Room] = {}
        self._used: dict[str, float] = {}
        self._opening: Counter[str] = Counter()
        self._up_since = options.clock()
        self.directory_of: Callable[[str | None], Awaitable[Directory]]
        store.watch(self._on_news)

    def __len__(self) -> int:
        return len(self._rooms)

    async def create(self, settings: Settings, key: str, regulars: Sequence[str] = (), club: str | None = None) -> str:
        """Opens a table and gives its code. The same request again gives the same table, while that is untouched."""
        sender = Sender(
            hashed(key), self._options.clock(), self._options.new_seed, person_called=await self.directory_of(club)
        )
        codes = candidate_codes(msgspec.json.encode([key, settings, regulars, club]))
        while True:
            code = next(codes)
            logged = Logged(open_table(code, settings, sender, regulars, club), sender.now, sender.key)
            logbook = Logbook(self._store, code)
            with suppress(Conflict):
                await logbook.append(Change(logged, fold.opened(logged, version=1)))
                return code
            with suppress(Unknown, Damaged):
                taken = await logbook.load()
                if taken.version == 1 and taken.table.host == sender.key and sender.now < taken.sleeps_at:
                    return code

    async def open(self, code: str, refresh: bool = True) -> Room:
        """A command needs no `refresh`: if memory is behind, its commit finds that out."""
        code = read_code(code)
        if code not in self._rooms:
            self._rooms[code] = Room(code, self._store, self._options, self.wake, self.directory_of, self._up_since)
        room = self._rooms[code]
        if refresh or code not in self._used:
            self._opening[code] += 1
            try:
                await room.refresh()
                self._used[code] = time.monotonic()
            finally:
                self._opening[code] -= 1
                if not self._opening[code]:
                    del self._opening[code]
                    if code not in self._used:  # A wrong code must take no room.
                        del self._rooms[code]
        self._used[code] = time.monotonic()
        return room

    async def delete(self, code: str) -> None:
        await Logbook(self._store, code).delete()
        if code in self._rooms:
            await self._look_again(self._rooms[code])

    def wake(self, room: Room) -> None:
        """Sets going whatever the table now does by itself."""
        self.autoplay.plan(room)
        self.coach.advise(room)

    def forget_the_idle(self, idle_seconds: float = IDLE_SECONDS) -> None:
        now = time.monotonic()
        for code, used in list(self._used.items()):
            room = self._rooms[code]
            if room.audience.phones or self.autoplay.has_plans(room) or code in self._opening:
                self._used[code] = now
            elif now - used >= idle_seconds:
                del self._rooms[code], self._used[code]
                self.coach.forget(room)

    def close(self) -> None:
        self.autoplay.close()
        self.coach.close()

    def _on_news(self, log: str | None) -> None:
        """Only a wake-up call: what has changed is read from the log."""
        codes = list(self._rooms) if log is None else [log.removeprefix(LOG_PREFIX)]
        for code in codes:
            if code in self._rooms:
                spawn(self._look_again(self._rooms[code]))

    async def _look_again(self, room: Room) -> None:
        try:
            with suppress(Unknown, Damaged):
                await room.refresh(look=True)
        except StoreError as error:
            report(error)  # The store calls again once it works.
