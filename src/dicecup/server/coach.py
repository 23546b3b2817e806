"""Live odds for the tables that have asked for them."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from dicecup.games.errors import DicecupError
from dicecup.games.game import Game
from dicecup.server.messages import FromServer, LiveOdds
from dicecup.server.room import Room
from dicecup.server.solvers import Solvers
from dicecup.server.tasks import spawn
from dicecup.solver import Odds


class _Asked(NamedTuple):
    game: Game
    answer: asyncio.Task[Odds | None]


class Coach:
    def __init__(self, solvers: Solvers) -> None:
        self._solvers = solvers
        self._asked: dict[Room, _Asked] = {}

    def advise(self, room: Room) -> None:
        """Tells the table its odds, now if they are known, otherwise when they are."""
        running, asked = room.state.running if room.state.table.settings.coach else None, self._asked.get(room)
        if not (running and room.audience.phones):
            self.forget(room)
        elif not asked or asked.game is not running.game:
            self.forget(room)
            self._asked[room] = _Asked(running.game, spawn(self._ask(room, running.game)))
        elif asked.answer.done() and not asked.answer.exception() and (odds := asked.answer.result()):
            _tell(room, odds)

    def forget(self, room: Room) -> None:
        if asked := self._asked.pop(room, None):
            asked.answer.cancel()

    def close(self) -> None:
        for room in list(self._asked):
            self.forget(room)

    async def _ask(self, room: Room, game: Game) -> Odds | None:
        # Past its limit the coach keeps quiet, and the game goes on.
        with suppress(DicecupError):
            odds = await self._solvers.odds(game, room.client)
            _tell(room, odds)
            return odds
        return None


def _tell(room: Room, odds: Odds) -> None:
    room.audience.tell(FromServer(odds=LiveOdds(room.state.version, odds.method, odds.lose, odds.moves)))
