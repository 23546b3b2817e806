"""A table and its log. Every change takes one path: decide, commit, and only then tell anyone."""

import asyncio
import hashlib
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial

import msgspec

from dicecup.errors import Damaged, DicecupError, MovedOn, Unknown
from dicecup.service.log import Commit, Log
from dicecup.service.runtime import Runtime
from dicecup.service.tables.subscribers import Asker, Subscribers
from dicecup.store import Entry, LinkedEntry
from dicecup.table import fold
from dicecup.table.commands import Command, Sender
from dicecup.table.decide import Change, Events, enact_all
from dicecup.table.due import resumed
from dicecup.table.events import CHECKPOINT, TAB_KINDS, Logged
from dicecup.table.results import club_news
from dicecup.table.state import State
from dicecup.table.tab import History, read_history
from dicecup.tournament.news import from_table

_MOST_NEWS = 20  # Of a long run of changes made elsewhere or at once, phones are shown only the last few.
_QUICK_TO_FOLD = 50
_LONG_GAME = 2_000  # moves
_decode = msgspec.json.Decoder(Logged).decode

# What should be logged, if anything, given the table as it is now.
Plan = Callable[[State, Sender], Events | None]


class Receipt(msgspec.Struct, frozen=True):
    """Finds a command again by its key and id; the digest tells whether it is the same command."""

    name: str
    digest: str

    @classmethod
    def of(cls, key: str | None, command: Command) -> "Receipt":
        what = msgspec.json.encode(msgspec.structs.replace(command, version=None, waited=0), order="deterministic")
        return cls(_receipt_name(key, command.id), hashlib.sha256(what).hexdigest()[:16])


def _receipt_name(key: str | None, id: str) -> str:
    return hashlib.sha256(f"{key}:{id}".encode()).hexdigest()[:32]


class TableLog(Log):
    """Its `id` is the table's code. Use `state` only after `refresh`."""

    PREFIX = "table/"
    CHECKPOINT = CHECKPOINT

    state: State

    def __init__(
        self, code: str, runtime: Runtime, up_since: float = 0.0, on_change: Callable[["TableLog"], None] | None = None
    ) -> None:
        super().__init__(code, runtime)
        self.subscribers = Subscribers(runtime)
        self._history_turns = asyncio.Lock()
        self.client = ""  # who last asked for something, and so pays for the solver's work
        self._up_since = up_since
        self._on_change = on_change
        self._news: Sequence[State] = ()

    async def begin(self, logged: Logged) -> None:
        """Stores a new table. Raises Conflict if the code is taken."""
        await self._runtime.store.append(self._first_entries([logged]))

    async def begin_with(self, log: Iterable[Logged]) -> None:
        """The same for a log of any length."""
        await self._runtime.store.append(await self._runtime.run_slow(partial(self._first_entries, log)))

    async def whole(self, state: State) -> Iterable[Logged]:
        """Decoded only as it is gone through, which is slow work."""
        with self._reading():
            return (_decode(entry.body) for entry in await self._runtime.store.read(self.name, upto=state.version))

    def commit(
        self,
        plan: Plan,
        key: str | None = None,
        receipt: Receipt | None = None,
        asker: Asker | None = None,
        waited: float = 0,
    ) -> Awaitable[bool]:
        """Whether anything was logged; a command that had been carried out before is not."""
        decide = partial(self._decide, plan, key, receipt, asker, waited)
        return self._commit(decide, partial(self._was_done, receipt) if receipt else None)

    async def version_after(self, key: str | None, id: str) -> int:
        """The version in which a command left the table."""
        with self._reading():
            first = await self._runtime.store.find(self.name, _receipt_name(key, id))
            if first:  # A tally's entry that starts a game is two entries.
                both = await self._runtime.store.read(self.name, first.version - 1, first.version + 1)
                return max(each.version for each in both if _decode(each.body).digest == _decode(first.body).digest)
        raise MovedOn("earlier-did-not-count")

    async def history(self, state: State) -> History:
        async with self._history_turns:  # Each busy thread more makes every move wait longer for the interpreter.
            with self._reading():
                entries = await self._runtime.store.read(self.name, upto=state.version, kinds=TAB_KINDS)
                return await self._runtime.run_slow(lambda: read_history(_decode(entry.body) for entry in entries))

    def _first_entries(self, log: Iterable[Logged]) -> list[Entry]:
        return [Entry(self.name, version, each.kind, msgspec.json.encode(each)) for version, each in enumerate(log, 1)]

    async def _decide(
        self, plan: Plan, key: str | None, receipt: Receipt | None, asker: Asker | None, waited: float
    ) -> Commit | None:
        runtime, match = self._runtime, self.state.match
        now = runtime.clock()
        if waited and match:
            now = max(now - waited, min(match.moved_at, now))
        sender = Sender(key, now, runtime.new_seed, self.subscribers, runtime.pace)
        events = plan(self.state, sender)
        if events is None:
            return None
        if match and match.moves > _LONG_GAME:  # Any move may be the last, which writes the whole game's record.
            return await runtime.run_slow(partial(self._carry_out, events, sender, receipt, asker))
        return self._carry_out(events, sender, receipt, asker)

    def _carry_out(self, events: Events, sender: Sender, receipt: Receipt | None, asker: Asker | None) -> Commit:
        entries: list[Entry] = []
        linked, states = [], []
        for change in enact_all(self.state, events, sender, receipt.digest if receipt else None):
            logged, state = change.logged, change.state
            name = receipt.name if receipt and not entries else None
            entries.append(Entry(self.name, state.version, logged.kind, msgspec.json.encode(logged), name))
            states.append(state)
            if state.table.club or state.table.fixture:
                linked += _for_the_club(change) + _for_the_tournament(change)
        return Commit(entries, linked, partial(self._show, states[-_MOST_NEWS:], asker))

    async def _was_done(self, receipt: Receipt) -> bool:
        with self._reading():
            entry = await self._runtime.store.find(self.name, receipt.name)
            earlier = entry and _decode(entry.body)
        if earlier and earlier.digest != receipt.digest:
            raise MovedOn("id-reused")
        return earlier is not None

    async def _fold(self, entries: Sequence[Entry], afresh: bool) -> None:
        job = partial(table_states, None if afresh else (self._news or [self.state])[-1], entries)
        states = job() if len(entries) <= _QUICK_TO_FOLD else await self._runtime.run_slow(job)
        self._news = states[-1:] if afresh else [*self._news, *states][-_MOST_NEWS:]

    def _caught_up(self, after_failure: bool) -> None:
        news, self._news = self._news, ()
        if after_failure:
            self._up_since, news = self._runtime.clock(), news or [self.state]
        if news:
            self._show([*news[:-1], resumed(news[-1], self._up_since, self._runtime.pace)])

    def _show(self, states: Sequence[State], asker: Asker | None = None) -> None:
        for state in states:
            self.state = state
            self.subscribers.show(state, asker if state is states[-1] else None)
        if self._on_change:
            self._on_change(self)

    def _lost(self, error: DicecupError) -> None:
        self.subscribers.turn_away(error)

    def _unknown(self) -> Unknown:
        return Unknown("no-such-table")

    def _damaged(self, cause: Exception) -> Damaged:
        return Damaged("table-damaged")


def table_states(state: State | None, entries: Sequence[Entry]) -> list[State]:
    """The last few states that these entries make."""
    states: deque[State] = deque(maxlen=_MOST_NEWS)
    for entry in entries:
        logged = _decode(entry.body)
        states.append(state := fold.after(state, logged) if state else fold.opened(logged, entry.version))
    return list(states)


def _for_the_club(change: Change) -> list[LinkedEntry]:
    """A game's result reaches its club in the same commit as its last move, and so exactly once."""
    club = change.state.table.counts_for
    if not club:
        return []
    return [LinkedEntry(club, kind, msgspec.json.encode(body)) for kind, body in club_news(change.state, change.logged)]


def _for_the_tournament(change: Change) -> list[LinkedEntry]:
    fixture = change.state.table.fixture
    news = from_table(change.state, change.logged) if fixture else None
    return [LinkedEntry(fixture.log, news.kind, msgspec.json.encode(news))] if fixture and news else []
