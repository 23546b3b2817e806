"""A table's log in the store: entries to bytes and back."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec

from dicecup.games.errors import DicecupError
from dicecup.server.refusals import Damaged, log
from dicecup.store import Entry, Rider, Store, StoreError
from dicecup.table import fold
from dicecup.table.decide import Change
from dicecup.table.errors import Unknown
from dicecup.table.events import CHECKPOINT, TAB_KINDS, Logged
from dicecup.table.results import club_news
from dicecup.table.state import State
from dicecup.table.tab import Ended, ended_games

LOG_PREFIX = "table/"
_MOST_NEWS = 20
_decode = msgspec.json.Decoder(Logged).decode


class Logbook:
    __slots__ = ("_last", "_log", "_store")

    def __init__(self, store: Store, code: str) -> None:
        self._store = store
        self._log = LOG_PREFIX + code
        self._last = 0  # a hash of the entry that made the latest state

    async def load(self) -> State:
        with self._reading():
            entries = await self._store.read_from_last(self._log, CHECKPOINT)
            if entries or await self._store.read(self._log, upto=2):
                return self._fold(fold.opened(_decode(entries[0].body), entries[0].version), entries)[-1]
        raise Unknown("no-such-table")

    async def news(self, state: State) -> list[State]:
        """The states that have followed the latest one known here; of a long run, only the last few."""
        with self._reading():
            entries = await self._store.read(self._log, after=state.version - 1)
            if entries and hash(entries[0].body) == self._last:
                return self._fold(state, entries)[1:]
        # The log was deleted, or is no longer the same: a backup or a standby has taken the database's place.
        return [await self.load()]

    async def append(self, change: Change, receipt: str | None = None) -> None:
        """A game's result reaches its club in the same commit as its last move, and so exactly once."""
        logged, state = change
        entry = Entry(self._log, state.version, logged.kind, msgspec.json.encode(logged), receipt)
        club = state.table.counts_for
        news = club_news(state, logged) if club else None
        await self._store.append([entry], [Rider(club, news[0], msgspec.json.encode(news[1]))] if club and news else ())
        self._last = hash(entry.body)

    async def find(self, receipt: str) -> Logged | None:
        with self._reading():
            entry = await self._store.find(self._log, receipt)
            return _decode(entry.body) if entry else None

    async def ended_games(self, state: State) -> dict[int, Ended]:
        with self._reading():
            entries = await self._store.read(self._log, upto=state.version, kinds=TAB_KINDS)
            return ended_games(_decode(entry.body) for entry in entries)

    async def delete(self) -> None:
        await self._store.delete(self._log)

    def _fold(self, state: State, entries: Sequence[Entry]) -> list[State]:
        """The last few states, given the one that the first entry made."""
        states = deque([state], maxlen=_MOST_NEWS + 1)
        for entry in entries[1:]:
            if entry.version != state.version + 1:
                raise ValueError(f"entry {state.version + 1} is missing")
            states.append(state := fold.after(state, _decode(entry.body)))
        self._last = hash(entries[-1].body)
        return list(states)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (DicecupError, ValueError, LookupError) as error:
            if isinstance(error, StoreError) and error.code != "store-damaged":
                raise
            log.error("The log %s is damaged: %r", self._log, error)
            raise Damaged("table-damaged") from error
