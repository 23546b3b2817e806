"""Bots, stand-ins, turn timers and claims to the host's role.

Every process that holds the table plans the same move for the same position, and the log takes only the first.
"""

import asyncio
from contextlib import suppress

from dicecup.games.errors import DicecupError
from dicecup.games.game import Game
from dicecup.server.options import Options
from dicecup.server.refusals import report
from dicecup.server.room import Plan, Room
from dicecup.server.solvers import Solvers
from dicecup.server.tasks import spawn
from dicecup.solver import BOTS
from dicecup.store import StoreError
from dicecup.table.commands import BotLevel, Sender
from dicecup.table.due import STAND_IN_LEVEL, DueMove, due_move
from dicecup.table.events import Event
from dicecup.table.people import settle_claim
from dicecup.table.play import thrown
from dicecup.table.state import Match, State

# A table would rather see a rule of thumb than wait longer, as it might while the solver is first compiled.
_LONGEST_THOUGHT = 8.0


class Autoplay:
    def __init__(self, options: Options, solvers: Solvers) -> None:
        self._options = options
        self._solvers = solvers
        self._plans: dict[Room, list[asyncio.Task[None]]] = {}
        self._closed = False

    def has_plans(self, room: Room) -> bool:
        return any(not task.done() for task in self._plans.get(room, ()))

    def plan(self, room: Room) -> None:
        for task in self._plans.pop(room, ()):
            task.cancel()
        state, tasks = room.state, []
        if self._closed:
            return
        if state.match and (due := due_move(state, self._options.pace)):
            tasks.append(spawn(self._move(room, state.match, due)))
        if claim := state.table.claim:
            tasks.append(spawn(self._settle(room, 0 if state.table.host in room.audience else claim.at)))
        if tasks:
            self._plans[room] = tasks

    def close(self) -> None:
        self._closed = True
        for room in list(self._plans):
            self.plan(room)

    async def _move(self, room: Room, match: Match, due: DueMove) -> None:
        move = await self._think(match.game, due.level, room.client)

        def if_still_due(state: State, sender: Sender) -> Event | None:
            now = state.match
            if now and now.moved_version == match.moved_version and due_move(state, sender.pace) == due:
                return thrown(now, move, due.by)
            return None

        await self._commit_at(due.at, room, if_still_due)

    async def _think(self, game: Game, level: BotLevel, client: str) -> str:
        if level != "best" or len(game.legal) == 1:
            return BOTS[level](game)
        with suppress(DicecupError, TimeoutError):
            async with asyncio.timeout(_LONGEST_THOUGHT):
                return (await self._solvers.odds(game, client)).moves[0].move
        return BOTS[STAND_IN_LEVEL](game)

    async def _settle(self, room: Room, at: float) -> None:
        claim = room.state.table.claim

        def if_still_claimed(state: State, sender: Sender) -> Event | None:
            decided = claim and state.table.claim == claim and (state.table.host in sender.connected or at == claim.at)
            return settle_claim(state, sender) if decided else None

        await self._commit_at(at, room, if_still_claimed)

    async def _commit_at(self, at: float, room: Room, plan: Plan) -> None:
        await asyncio.sleep(at - self._options.clock())
        # A task of its own, as the change cancels this one, and a commit must run to its end.
        await asyncio.shield(spawn(self._commit(room, plan)))

    async def _commit(self, room: Room, plan: Plan) -> None:
        try:
            await room.commit(plan)
        except StoreError as error:
            report(error)  # The table is planned for again once the store works.
        except DicecupError:
            self._plans.pop(room, None)  # The table is gone, or can take no more.
