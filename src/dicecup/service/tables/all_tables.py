"""All tables: opening, finding and deleting them, and the one way for a command to reach one."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from dicecup.errors import Damaged, TooMany, Unknown
from dicecup.service.keys import hashed
from dicecup.service.limits import WRONG_CODES, Limits
from dicecup.service.log_cache import LogCache
from dicecup.service.refusals import report
from dicecup.service.runtime import Runtime
from dicecup.service.solving import Solving
from dicecup.service.tables.autoplay import Autoplay
from dicecup.service.tables.coach import Coach
from dicecup.service.tables.codes import candidate_codes, read_code
from dicecup.service.tables.subscribers import Asker
from dicecup.service.tables.table_log import Plan, Receipt, TableLog
from dicecup.service.tasks import spawn
from dicecup.store import Conflict, StoreError
from dicecup.table.commands import Command, Sender
from dicecup.table.copying import copied
from dicecup.table.decide import Events, decide
from dicecup.table.events import Checkpoint, Logged
from dicecup.table.seating import open_table
from dicecup.table.settings import Settings
from dicecup.table.state import State

DirectoryOf = Callable[[str | None], Awaitable[Callable[[str], str | None]]]
"""From the log of a table's club to the function that says who has a name there."""


class Tables:
    def __init__(self, runtime: Runtime, limits: Limits, solving: Solving, directory_of: DirectoryOf) -> None:
        self._runtime, self._limits, self._directory_of = runtime, limits, directory_of
        self._autoplay, self._coach = Autoplay(runtime, solving), Coach(solving)
        up_since = runtime.clock()
        self._cache = LogCache(lambda code: TableLog(code, runtime, up_since, self.wake))
        runtime.store.watch(self._on_news)

    def __len__(self) -> int:
        return len(self._cache)

    async def create(self, settings: Settings, key: str, regulars: Sequence[str] = (), club: str | None = None) -> str:
        """Opens a table and gives its code. The same request again gives the same table, while that is untouched."""
        runtime, directory = self._runtime, await self._directory_of(club)
        sender = Sender(hashed(key), runtime.clock(), runtime.new_seed, person_called=directory)
        request = msgspec.json.encode([key, settings, regulars, club])
        return await self.begin(request, lambda code: open_table(code, settings, sender, regulars, club))

    async def begin(self, request: bytes, opening: Callable[[str], Checkpoint]) -> str:
        """Stores the table that `opening` makes of a code. The code follows from the `request`, which holds a key."""
        codes, now = candidate_codes(request), self._runtime.clock()
        while True:
            table = TableLog(next(codes), self._runtime)
            checkpoint = opening(table.id)
            with suppress(Conflict):
                await table.begin(Logged(checkpoint, now, checkpoint.table.host))
                return table.id
            with suppress(Unknown, Damaged):
                await table.refresh()
                taken = table.state
                is_same = replace(taken.table, seed=checkpoint.table.seed) == checkpoint.table
                if is_same and taken.version == 1 and now < taken.sleeps_at:
                    return table.id

    async def copy(self, original: TableLog, seat: int | None, key: str) -> str:
        """Gives the copy's code. The same request again gives the same copy, until the original moves on."""
        state, sender = original.state, Sender(hashed(key), self._runtime.clock(), self._runtime.new_seed)
        codes = candidate_codes(msgspec.json.encode([key, seat, original.id, state.version]))
        while True:
            table = TableLog(next(codes), self._runtime)
            with suppress(Conflict):
                await table.begin_with(copied(await original.whole(state), state, table.id, seat, sender))
                return table.id
            with suppress(Unknown, Damaged):
                await table.refresh()
                if table.state.table.host == sender.key:
                    return table.id

    async def open(self, code: str, refresh: bool = True) -> TableLog:
        return await self._cache.open(read_code(code), refresh)

    async def open_for(self, code: str, key: str | None, client: str, refresh: bool = True) -> TableLog:
        """A client that has guessed too many codes learns nothing more, right or wrong.

        A table's own keys still get in, so that one prankster cannot end the night for the whole pub.
        """
        try:
            self._limits.check(WRONG_CODES, client)
            barred = None
        except TooMany as error:
            barred = error
        try:
            table = await self.open(code, refresh or bool(barred))
        except Unknown:
            if barred:
                raise barred from None
            self._limits.charge(WRONG_CODES, client)
            raise
        if table.state.table.knows(key):
            table.client = client
        elif barred:
            raise barred
        return table

    async def submit(self, table: TableLog, command: Command, key: str | None, asker: Asker | None = None) -> bool:
        """Carries a command out, and acknowledges it with the view; False if it had been carried out before."""
        if command.after is not None:
            command = replace(command, version=await table.version_after(key, command.after))

        def plan(state: State, sender: Sender) -> Events:
            return decide(state, command, sender)

        informed = await self.knowing_the_club(table, plan) if command.name is not None else plan
        # A game belongs to the night of its tap. To date anything else back would cut a timer or a claim short.
        waited = command.waited if command.move in ("lost", "feat", "undo") else 0
        return await table.commit(informed, key, Receipt.of(key, command), asker, waited)

    async def knowing_the_club(self, table: TableLog, plan: Plan) -> Plan:
        """A plan that gives someone a name has to know who has that name in the table's club."""
        directory = await self._directory_of(table.state.table.counts_for)
        return lambda state, sender: plan(state, replace(sender, person_called=directory))

    async def delete(self, code: str) -> None:
        table = self._cache.get(code) or TableLog(code, self._runtime)
        await table.delete()
        await self._look_again(table)

    async def unused_since(self, time: float) -> list[str]:
        """The codes of the tables that nobody has used since then, but for clubs', tournaments' and damaged ones."""
        codes = [name.removeprefix(TableLog.PREFIX) for name in await self._runtime.store.logs(TableLog.PREFIX)]
        return [code for code in codes if await self._is_unused(code, time)]

    async def prune(self, codes: Sequence[str], unused_since: float) -> int:
        """Deletes those that are still unused, and counts them."""
        deleted = 0
        for code in codes:
            if await self._is_unused(code, unused_since):
                await self.delete(code)
                deleted += 1
        return deleted

    def wake(self, table: TableLog) -> None:
        """Sets going whatever the table now does by itself."""
        self._autoplay.plan(table)
        self._coach.advise(table)

    def forget_the_idle(self, idle_seconds: float) -> None:
        for table in self._cache:
            if not table.subscribers:
                self._coach.forget(table)
        self._cache.forget_the_idle(
            idle_seconds, lambda table: bool(table.subscribers or self._autoplay.has_plans(table))
        )

    def close(self) -> None:
        self._autoplay.close()
        self._coach.close()

    async def _is_unused(self, code: str, since: float) -> bool:
        table = TableLog(code, self._runtime)
        try:
            await table.refresh()
        except (Unknown, Damaged):
            return False
        return table.state.touched < since and not (table.state.table.club or table.state.table.fixture)

    def _on_news(self, log: str | None) -> None:
        """Only a wake-up call: what has changed is read from the log."""
        for table in self._cache if log is None else [self._cache.get(log.removeprefix(TableLog.PREFIX))]:
            if table:
                table.fall_behind()
                spawn(self._look_again(table))

    async def _look_again(self, table: TableLog) -> None:
        try:
            with suppress(Unknown, Damaged):
                await table.refresh()
        except StoreError as error:
            report(error)  # The store calls again once it works.
