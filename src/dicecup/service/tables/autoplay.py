"""Bots, stand-ins, turn timers and claims.

Every process that holds the table plans the same move for the same position, and the log takes only the first.
"""

import asyncio
from contextlib import suppress

from dicecup.errors import DicecupError
from dicecup.games.game import Game
from dicecup.service.refusals import report
from dicecup.service.runtime import Runtime
from dicecup.service.solving import Solving
from dicecup.service.tables.table_log import Plan, TableLog
from dicecup.service.tasks import spawn
from dicecup.solver import BOTS, has_solver
from dicecup.store import StoreError
from dicecup.table.claims import granted
from dicecup.table.commands import BotLevel, Sender
from dicecup.table.due import STAND_IN_LEVEL, DueMove, due_move
from dicecup.table.events import Event
from dicecup.table.play import thrown
from dicecup.table.state import Claim, Match, State


class Autoplay:
    def __init__(self, runtime: Runtime, solving: Solving) -> None:
        self._runtime = runtime
        self._solving = solving
        self._plans: dict[TableLog, list[asyncio.Task[None]]] = {}
        self._closed = False

    def has_plans(self, table: TableLog) -> bool:
        return any(not task.done() for task in self._plans.get(table, ()))

    def plan(self, table: TableLog) -> None:
        for task in self._plans.pop(table, ()):
            task.cancel()
        state, tasks = table.state, []
        if self._closed:
            return
        if state.match and (due := due_move(state, self._runtime.pace)):
            tasks.append(spawn(self._move(table, state.match, due)))
        if claim := state.table.claim:
            tasks.append(spawn(self._grant(table, claim)))
        if tasks:
            self._plans[table] = tasks

    def close(self) -> None:
        self._closed = True
        for table in list(self._plans):
            self.plan(table)

    async def _move(self, table: TableLog, match: Match, due: DueMove) -> None:
        move = await self._think(match.game, due.level, table.client)

        def if_still_due(state: State, sender: Sender) -> Event | None:
            now = state.match
            if now and now.moved_version == match.moved_version and due_move(state, sender.pace) == due:
                return thrown(now, move, due.by)
            return None

        await self._commit_at(due.at, table, if_still_due)

    async def _think(self, game: Game, level: BotLevel, client: str) -> str:
        if level != "best" or len(game.legal) == 1 or not has_solver(game.rules):
            return BOTS[level](game)
        with suppress(DicecupError, TimeoutError):
            async with asyncio.timeout(self._runtime.longest_thought):
                return (await self._solving.odds(game, client)).moves[0].move
        return BOTS[STAND_IN_LEVEL](game)

    async def _grant(self, table: TableLog, claim: Claim) -> None:
        def if_unanswered(state: State, sender: Sender) -> Event | None:
            return granted(state, sender) if state.table.claim == claim else None

        await self._commit_at(claim.at, table, if_unanswered)

    async def _commit_at(self, at: float, table: TableLog, plan: Plan) -> None:
        await asyncio.sleep(at - self._runtime.clock())
        # A task of its own, as the change cancels this one, and a commit must run to its end.
        await asyncio.shield(spawn(self._commit(table, plan)))

    async def _commit(self, table: TableLog, plan: Plan) -> None:
        try:
            await table.commit(plan)
        except StoreError as error:
            report(error)  # The table is planned for again once the store works.
        except DicecupError:
            self._plans.pop(table, None)  # The table is gone, or can take no more.
