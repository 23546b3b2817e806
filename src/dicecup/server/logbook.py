"""A table's log in the store: entries to bytes and back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec

from dicecup.games.errors import DicecupError
from dicecup.server.refusals import Damaged, log
from dicecup.store import Entry, Rider, Store
from dicecup.table import fold
from dicecup.table.decide import Change
from dicecup.table.errors import Unknown
from dicecup.table.events import CHECKPOINT, TAB_KINDS, Logged
from dicecup.table.results import club_news
from dicecup.table.state import State
from dicecup.table.tab import Ended, ended_games

LOG_PREFIX = "table/"
_decode = msgspec.json.Decoder(Logged).decode


class Logbook:
    __slots__ = ("_log", "_store")

    def __init__(self, store: Store, code: str) -> None:
        self._store = store
        self._log = LOG_PREFIX + code

    async def load(self) -> State:
        entries = await self._store.read_from_last(self._log, CHECKPOINT)
        if not entries and not await self._store.read(self._log, upto=2):
            raise Unknown("no-such-table")
        with self._reading():
            return _folded(fold.opened(_decode(entries[0].body), entries[0].version), entries[1:])

    async def catch_up(self, state: State) -> State:
        """The state at the end of the log; the very same one if there is nothing new."""
        entries = await self._store.read(self._log, after=state.version - 1)
        if not entries:  # The log was deleted, or replaced by a shorter one.
            return await self.load()
        with self._reading():
            return _folded(state, entries[1:])

    async def append(self, change: Change, receipt: str | None = None) -> None:
        """A game's result reaches its club in the same commit as its last move, and so exactly once."""
        logged, state = change
        entry = Entry(self._log, state.version, logged.kind, msgspec.json.encode(logged), receipt)
        club = state.table.club
        news = club_news(state, logged) if club else None
        await self._store.append([entry], [Rider(club, news[0], msgspec.json.encode(news[1]))] if club and news else ())

    async def find(self, receipt: str) -> Logged | None:
        entry = await self._store.find(self._log, receipt)
        with self._reading():
            return _decode(entry.body) if entry else None

    async def ended_games(self, state: State) -> dict[int, Ended]:
        entries = await self._store.read(self._log, upto=state.version, kinds=TAB_KINDS)
        with self._reading():
            return ended_games(_decode(entry.body) for entry in entries)

    async def delete(self) -> None:
        await self._store.delete(self._log)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (DicecupError, ValueError, LookupError) as error:
            log.error("The log %s is damaged: %r", self._log, error)
            raise Damaged("table-damaged") from error


def _folded(state: State, entries: Sequence[Entry]) -> State:
    for entry in entries:
        if entry.version != state.version + 1:
            raise ValueError(f"entry {state.version + 1} is missing")
        state = fold.after(state, _decode(entry.body))
    return state
