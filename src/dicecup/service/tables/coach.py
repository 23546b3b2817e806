"""Live odds for the tables that have asked for them."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from dicecup.errors import DicecupError
from dicecup.games.game import Game
from dicecup.service.messages import FromServer, LiveOdds
from dicecup.service.solving import Solving
from dicecup.service.tables.table_log import TableLog
from dicecup.service.tasks import spawn
from dicecup.solver import Odds, has_solver


class _Asked(NamedTuple):
    game: Game
    answer: asyncio.Task[Odds | None]


class Coach:
    def __init__(self, solving: Solving) -> None:
        self._solving = solving
        self._asked: dict[TableLog, _Asked] = {}

    def advise(self, table: TableLog) -> None:
        """Tells the table its odds, now if they are known, otherwise when they are."""
        running, asked = table.state.running if table.state.table.settings.coach else None, self._asked.get(table)
        if not (running and not running.tally and table.subscribers and has_solver(running.game.rules)):
            self.forget(table)
        elif not asked or asked.game is not running.game:
            self.forget(table)
            self._asked[table] = _Asked(running.game, spawn(self._ask(table, running.game)))
        elif asked.answer.done() and not asked.answer.exception() and (odds := asked.answer.result()):
            _tell(table, odds)

    def forget(self, table: TableLog) -> None:
        if asked := self._asked.pop(table, None):
            asked.answer.cancel()

    def close(self) -> None:
        for table in list(self._asked):
            self.forget(table)

    async def _ask(self, table: TableLog, game: Game) -> Odds | None:
        # Past its limit the coach keeps quiet, and the game goes on.
        with suppress(DicecupError):
            odds = await self._solving.odds(game, table.client)
            _tell(table, odds)
            return odds
        return None


def _tell(table: TableLog, odds: Odds) -> None:
    table.subscribers.tell(FromServer(odds=LiveOdds(table.state.version, odds.method, odds.lose, odds.moves, odds.why)))
