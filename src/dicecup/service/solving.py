"""Odds and reviews from the solver's workers: who pays for them, and what is answered while a table is being solved."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from dicecup import solver
from dicecup.errors import DicecupError
from dicecup.games.game import Game
from dicecup.games.rules import Rules
from dicecup.service.limits import SOLVER_SECONDS, Limits
from dicecup.service.runtime import SolverWorker, SolverWorkers
from dicecup.service.tasks import spawn

Value = TypeVar("Value")

_MOST_SOLVES_WAITING = 8
_REVIEW_WAITS_FOR_A_SOLVE = 20.0
_REVIEWS_KEPT = 32
# No job costs a client more seconds than this: it is not their doing that the first one may have to compile the solver.
_DEAREST_JOB = 20.0


class Solving:
    def __init__(self, workers: SolverWorkers, limits: Limits) -> None:
        self._limits = limits
        self._advice, self._reviews, self._solves = workers
        self._solving: dict[tuple[Rules, int], asyncio.Task[None]] = {}
        self._reviewed: dict[Game, asyncio.Task[tuple[solver.Review, bool]]] = {}

    async def odds(self, game: Game, client: str) -> solver.Odds:
        """By estimate while the table is being solved."""
        odds, solved = await self._run(self._advice, partial(_odds, game), client)
        if not solved:
            self._solve(game, client)
        return odds

    async def review(self, game: Game, client: str) -> solver.Review:
        """A whole table opens the same review at once, so it is made once."""
        task = self._reviewed.get(game)
        if not task:
            task = self._reviewed[game] = asyncio.create_task(self._review(game, client))
            task.add_done_callback(partial(self._keep_if_final, game))
        return (await asyncio.shield(task))[0]

    async def openings(self, rules: Rules, client: str) -> solver.Openings:
        return await self._run(self._reviews, partial(solver.best_openings, rules), client)

    async def _review(self, game: Game, client: str) -> tuple[solver.Review, bool]:
        """Waits for a solve that is quick, and is an estimate where it is not."""
        solved = await self._run(self._reviews, partial(solver.is_solved, game.rules, len(game.players)), client)
        if not solved and (solving := self._solve(game, client)):
            await asyncio.wait([solving], timeout=_REVIEW_WAITS_FOR_A_SOLVE)
        review = await self._run(self._reviews, partial(solver.review, game, wait=False), client)
        return review, solved or review.method != "estimate"

    def _keep_if_final(self, game: Game, task: asyncio.Task[tuple[solver.Review, bool]]) -> None:
        if task.cancelled() or task.exception() or not task.result()[1]:
            self._reviewed.pop(game, None)
        for older in [each for each, kept in self._reviewed.items() if kept.done()][:-_REVIEWS_KEPT]:
            self._reviewed.pop(older)

    async def _run(self, worker: SolverWorker, job: Callable[[], Value], client: str) -> Value:
        self._limits.check(SOLVER_SECONDS, client)
        return await worker.run(job, lambda used: self._limits.charge(SOLVER_SECONDS, client, min(used, _DEAREST_JOB)))

    def _solve(self, game: Game, client: str) -> asyncio.Task[None] | None:
        table = game.rules, len(game.players)

        async def solve() -> None:
            try:
                with suppress(DicecupError):  # The next advice asks again.
                    await self._run(self._solves, partial(solver.solve, *table), client)
            finally:
                del self._solving[table]

        if table not in self._solving and len(self._solving) < _MOST_SOLVES_WAITING:
            self._solving[table] = spawn(solve())
        return self._solving.get(table)


def _odds(game: Game) -> tuple[solver.Odds, bool]:
    return solver.odds(game, wait=False), solver.is_solved(game.rules, len(game.players))
