"""All tournaments: founding, finding and deleting them, and opening the tables of a draw."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from dicecup.errors import Damaged, Unknown
from dicecup.service.keys import hashed
from dicecup.service.log_cache import LogCache
from dicecup.service.runtime import Runtime
from dicecup.service.tables.all_tables import Tables
from dicecup.service.tournaments.links import table_key
from dicecup.service.tournaments.tournament_log import TournamentLog
from dicecup.store import Conflict
from dicecup.table.fixture import Fixture
from dicecup.table.score_card import table_for
from dicecup.table.settings import Settings
from dicecup.tournament.draw import next_round
from dicecup.tournament.events import Drawn, Founded
from dicecup.tournament.state import Heat, Tournament

_ID = re.compile(r"[0-9a-f]{16}")
_OPENED_AT_ONCE = 32  # One commit takes them together, and other tables' moves go between two such.


class Tournaments:
    def __init__(self, runtime: Runtime, tables: Tables) -> None:
        self._runtime, self._tables = runtime, tables
        self._cache = LogCache(lambda id: TournamentLog(id, runtime))

    async def found(self, founded: Founded, request: bytes) -> str:
        """Gives its id, which follows from the `request` with its key, so that a repeated one founds no second."""
        log = TournamentLog(hashed(request.decode())[:16], self._runtime)
        with suppress(Conflict):
            await log.begin(founded)
        return log.id

    async def open(self, id: str) -> TournamentLog:
        if not _ID.fullmatch(id):
            raise Unknown("no-such-tournament")
        return await self._cache.open(id)

    async def names(self) -> dict[str, str]:
        """By id, but for damaged ones."""
        names = {}
        for name in await self._runtime.store.logs(TournamentLog.PREFIX):
            log = TournamentLog(name.removeprefix(TournamentLog.PREFIX), self._runtime)
            with suppress(Unknown, Damaged):
                await log.refresh()
                names[log.id] = log.state.name
        return names

    async def draw(self, log: TournamentLog, state: Tournament, key: str, pay: Callable[[int], None]) -> Drawn:
        """Opens the next round's tables, for `pay` to be told how many.

        That comes before the draw is stored, and until then nobody knows their codes. After a crash between the two,
        the seed gives the same draw again, which finds the same tables.
        """
        drawn = await self._runtime.run_slow(partial(next_round, state, self._runtime.clock()))
        pay(len(drawn.heats))
        number = len(state.rounds) + 1

        async def opened(table: int, heat: Heat) -> Heat:
            fixture = Fixture(log.name, state.name, drawn.stage, number, table, heat.goal)
            names = [state.players[player].name for player in heat.players]
            host = table_key(state.table_secret or key, log.name, number, table)
            return replace(heat, code=await self._open_table(state.settings, host, names, fixture))

        heats: list[Heat] = []
        while rest := drawn.heats[len(heats) : len(heats) + _OPENED_AT_ONCE]:
            heats += await asyncio.gather(*(opened(table, heat) for table, heat in enumerate(rest, len(heats) + 1)))
        return Drawn(replace(drawn, heats=tuple(heats)))

    async def delete(self, log: TournamentLog) -> int:
        """Counts its tables. It goes last itself, so that after a failure half way its link still works."""
        deleted = 0
        for code in [heat.code for _, _, heat in log.state.tables]:
            with suppress(Unknown, Damaged):
                fixture = (await self._tables.open(code)).state.table.fixture
                if fixture and fixture.log == log.name:
                    await self._tables.delete(code)
                    deleted += 1
        await log.delete()
        self._cache.forget(log.id)
        return deleted

    def forget_the_idle(self, idle_seconds: float) -> None:
        self._cache.forget_the_idle(idle_seconds)

    async def _open_table(self, settings: Settings, key: str, names: list[str], fixture: Fixture) -> str:
        request, seed = msgspec.json.encode([key, names, fixture]), self._runtime.new_seed()
        return await self._tables.begin(
            request, lambda code: table_for(code, settings, hashed(key), seed, names, fixture)
        )
