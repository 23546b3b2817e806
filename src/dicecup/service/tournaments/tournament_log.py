"""A tournament and its log. Its tables write to the log too, so every answer first catches up from it."""

import hashlib
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from dicecup.errors import Damaged, MovedOn, TooMany, Unknown
from dicecup.service.log import Commit, Log
from dicecup.service.runtime import Runtime
from dicecup.service.tables.table_log import TableLog
from dicecup.store import Entry, LinkedEntry
from dicecup.table.events import Logged as TableLogged
from dicecup.tournament import fold
from dicecup.tournament.events import Event, Founded, Logged, Unchanged
from dicecup.tournament.make_views import view_of
from dicecup.tournament.news import for_tables
from dicecup.tournament.requests import Order
from dicecup.tournament.state import Tournament
from dicecup.tournament.views import TournamentView

MAX_CORRECTIONS = 2_000  # Every view lists them.
_QUICK_TO_FOLD = 50
_decode = msgspec.json.Decoder(Logged).decode

Decide = Callable[[Tournament], Awaitable[Event | None]]


class Receipt(NamedTuple):
    name: str
    digest: str

    @classmethod
    def of(cls, action: str, order: Order) -> "Receipt":
        what = msgspec.json.encode([action, order], order="deterministic")
        return cls(hashlib.sha256(order.id.encode()).hexdigest()[:32], hashlib.sha256(what).hexdigest()[:16])


class TournamentLog(Log):
    """Use `state` only after `refresh`."""

    PREFIX = "tournament/"

    state: Tournament

    def __init__(self, id: str, runtime: Runtime) -> None:
        super().__init__(id, runtime)
        self._may_be_behind = True
        self._digests: dict[str, str | None] = {}  # by receipt: a repeated draw must be known before it opens tables
        self._viewed: tuple[Tournament, TournamentView] | None = None

    async def begin(self, founded: Founded) -> None:
        """Raises Conflict if it is there already."""
        logged = Logged(founded, self._runtime.clock())
        await self._runtime.store.append([Entry(self.name, 1, logged.kind, msgspec.json.encode(logged))])

    async def change(self, decide: Decide, receipt: Receipt | None = None) -> None:
        """Logs what `decide` makes of the tournament, and tells its tables in the same commit."""

        async def commit() -> Commit | None:
            if receipt and receipt.name in self._digests:
                if self._digests[receipt.name] != receipt.digest:
                    raise MovedOn("id-reused")
                return None
            if (event := await decide(self.state)) is None and not receipt:
                return None
            logged = Logged(event or Unchanged(), self._runtime.clock(), receipt and receipt.digest)
            _require_room(self.state, logged)
            entry = Entry(
                self.name, self.version + 1, logged.kind, msgspec.json.encode(logged), receipt and receipt.name
            )
            return Commit([entry], _for_the_tables(self.state, logged))

        self.fall_behind()
        await self._commit(commit)
        await self.refresh()

    async def view(self) -> tuple[Tournament, TournamentView]:
        """The state, and its view: a whole room asks for the same one."""
        async with self._turns:
            if not self._viewed or self._viewed[0] is not self.state:
                self._viewed = self.state, await self._runtime.run_slow(partial(view_of, self.state))
            return self._viewed

    async def _fold(self, entries: Sequence[Entry], afresh: bool) -> None:
        job = partial(tournament_after, None if afresh else self.state, entries)
        self.state, digests = job() if len(entries) <= _QUICK_TO_FOLD else await self._runtime.run_slow(job)
        self._digests = digests if afresh else self._digests | digests

    def _unknown(self) -> Unknown:
        return Unknown("no-such-tournament")

    def _damaged(self, cause: Exception) -> Damaged:
        return Damaged("tournament-damaged")


def tournament_after(state: Tournament | None, entries: Sequence[Entry]) -> tuple[Tournament, dict[str, str | None]]:
    digests = {}
    for entry in entries:
        logged = _decode(entry.body)
        state = fold.after(state, logged) if state else fold.founded(logged)
        if entry.receipt:
            digests[entry.receipt] = logged.digest
    assert state
    return state, digests


def _require_room(state: Tournament, logged: Logged) -> None:
    after = fold.after(state, logged)
    if len(after.traces) > max(MAX_CORRECTIONS, len(state.traces)):
        raise TooMany("too-many-corrections", most=MAX_CORRECTIONS)


def _for_the_tables(state: Tournament, logged: Logged) -> list[LinkedEntry]:
    news = ((code, TableLogged(event, logged.at)) for code, event in for_tables(state, logged.event))
    return [LinkedEntry(TableLog.PREFIX + code, each.kind, msgspec.json.encode(each)) for code, each in news]
