"""A table in memory. Every change takes one path: decide, commit, and only then tell anyone."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable

import msgspec

from dicecup.games.errors import DicecupError
from dicecup.server.audience import Asker, Audience
from dicecup.server.logbook import Logbook
from dicecup.server.options import Options
from dicecup.server.refusals import Damaged, Unavailable
from dicecup.store import Conflict, Store, StoreError
from dicecup.table.commands import Command, Sender
from dicecup.table.decide import decide, enact
from dicecup.table.due import resumed
from dicecup.table.errors import MovedOn, Unknown
from dicecup.table.events import Event
from dicecup.table.state import State

# Each lost race means that another process has won one, so a table that loses this many is being flooded.
_MOST_ATTEMPTS = 50

# What should be logged, if anything, given the table as it is now.
Plan = Callable[[State, Sender], Event | None]
Directory = Callable[[str], str | None]


class Receipt(msgspec.Struct, frozen=True):
    """Finds a command again by its key and id; the digest tells whether it is the same command."""

    name: str
    digest: str

    @classmethod
    def of(cls, key: str | None, command: Command) -> "Receipt":
        what = msgspec.json.encode(msgspec.structs.replace(command, version=None), order="deterministic")
        name = hashlib.sha256(f"{key}:{command.id}".encode()).hexdigest()[:32]
        return cls(name, hashlib.sha256(what).hexdigest()[:16])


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


class Room:
    """Use `state` only after `refresh`."""

    state: State

    def __init__(
        self,
        code: str,
        store: Store,
        options: Options,
        on_change: Callable[["Room"], None],
        directory_of: Callable[[str | None], Awaitable[Directory]],
        up_since: float,
    ) -> None:
        self._directory_of = directory_of
        self._up_since = up_since
        self.code = code
        self.logbook = Logbook(store, code)
        self.audience = Audience(options, alone=not store.shared)
        self.client = ""  # who last asked for something, and so pays for the solver's work
        self._options = options
        self._shared = store.shared
        self._on_change = on_change
        self._turns = _Turns()
        self._in_doubt = True  # memory may not be what the log says

    async def refresh(self, look: bool = False) -> None:
        """Makes `state` current. Where no other process writes, that costs nothing unless told to `look`."""
        if look or self._shared or self._in_doubt:
            async with self._turns:
                await self._catch_up()

    async def submit(self, command: Command, key: str | None, asker: Asker | None = None) -> bool:
        """Carries a command out, and acknowledges it with the view; False if it had been carried out before."""

        def plan(state: State, sender: Sender) -> Event:
            return decide(state, command, sender)

        checked = await self.knowing_the_club(plan) if command.move == "rename" else plan
        return await self.commit(checked, key, Receipt.of(key, command), asker)

    async def knowing_the_club(self, plan: Plan) -> Plan:
        directory = await self._directory_of(self.state.table.club)
        return lambda state, sender: plan(state, sender._replace(person_called=directory))

    async def commit(
        self, plan: Plan, key: str | None = None, receipt: Receipt | None = None, asker: Asker | None = None
    ) -> bool:
        async with self._turns:
            current = self._in_doubt
            if self._in_doubt:
                await self._catch_up()
            for _ in range(_MOST_ATTEMPTS):
                try:
                    if await self._attempt(plan, key, receipt, asker):
                        return True
                    if current or not self._shared:
                        return False
                except (StoreError, asyncio.CancelledError):
                    self._in_doubt = True  # The commit may land all the same.
                    raise
                except (Conflict, DicecupError) as refused:
                    # The store knows every id, so the usual move, which is new, costs no look-up.
                    if await self._was_done(receipt):
                        await self._catch_up()
                        return False
                    if isinstance(refused, DicecupError) and (current or not self._shared):
                        raise
                await self._catch_up()
                current = True
            raise Unavailable("table-busy")

    async def _attempt(self, plan: Plan, key: str | None, receipt: Receipt | None, asker: Asker | None) -> bool:
        options, state = self._options, self.state
        sender = Sender(key, options.clock(), options.new_seed, self.audience, options.pace)
        event = plan(state, sender)
        if event is None:
            return False
        change = enact(state, event, sender, receipt.digest if receipt else None)
        # Encoded now, while the new state is still in the processor's cache, but sent only after the commit.
        view = self.audience.encode(change.state) if self.audience.phones else None
        await self.logbook.append(change, receipt.name if receipt else None)
        self.state = change.state
        self.audience.show(self.state, asker, view)
        self._on_change(self)
        return True

    async def _was_done(self, receipt: Receipt | None) -> bool:
        try:
            earlier = receipt and await self.logbook.find(receipt.name)
        except StoreError:
            self._in_doubt = True  # A bot that waits fails with us, and is planned for again by catching up.
            raise
        if not receipt or not earlier:
            return False
        if earlier.digest != receipt.digest:
            raise MovedOn("id-reused")
        return True

    async def _catch_up(self) -> None:
        known: State | None = getattr(self, "state", None)
        doubted, self._in_doubt = self._in_doubt, True
        try:
            news = await self.logbook.news(known) if known else [await self.logbook.load()]
        except (Unknown, Damaged) as error:
            self.audience.turn_away(error)
            raise
        self._in_doubt = False
        if doubted:
            since = self._options.clock() if known else self._up_since
            latest = resumed(news.pop() if news else self.state, since, self._options.pace)
            news.append(latest)
        for state in news:
            self.state = state
            self.audience.show(state)
        if news:
            self._on_change(self)
