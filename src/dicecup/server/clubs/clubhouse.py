"""What the clubs of one server share: the memory for their logs, and the work that is done on the side."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from aiohttp import web

from dicecup.club.sheets.grid import MAX_FILE_BYTES
from dicecup.games.errors import DicecupError
from dicecup.server.capped import OverCap, run_capped
from dicecup.server.clubs.ledger import Ledger, Ledgers
from dicecup.server.clubs.reviews import review_games
from dicecup.server.refusals import TooLarge, Unavailable
from dicecup.server.services import Services
from dicecup.server.tasks import spawn
from dicecup.server.uploads import Uploads

MAX_FILES_WAITING = 8

T = TypeVar("T")


class Clubhouse:
    def __init__(self, services: Services) -> None:
        self.ledgers = Ledgers(services.store)
        self.uploads = Uploads(MAX_FILE_BYTES)
        self._solvers = services.solvers
        self._reviewing: dict[str, asyncio.Task[None]] = {}
        self._file_work = asyncio.Lock()
        self._files_waiting = 0
        self._jobs: set[asyncio.Task[Any]] = set()
        self._closed = False

    async def in_turn(self, work: Callable[[], Awaitable[T]]) -> T:
        """Files are read and written one at a time, which bounds their memory and their share of the interpreter."""
        if self._files_waiting >= MAX_FILES_WAITING:
            raise Unavailable("club-busy")
        self._files_waiting += 1
        try:
            async with self._file_work:
                return await work()
        finally:
            self._files_waiting -= 1

    async def run_job(self, job: Callable[[], T]) -> T:
        """Runs work on a stranger's file where it can harm nobody, and not past the server's end."""
        if self._closed:
            raise Unavailable("club-busy")
        task = asyncio.create_task(run_capped(job))
        self._jobs.add(task)
        try:
            return await task
        except OverCap as error:
            raise TooLarge(error.code, **error.facts) from None
        except asyncio.CancelledError:
            if self._closed:
                raise Unavailable("club-busy") from None
            raise
        finally:
            self._jobs.remove(task)

    def review(self, ledger: Ledger) -> None:
        """Starts on the games that have no review yet. The club pays for the solver's time, not the pub's address."""

        async def work() -> None:
            try:
                with suppress(DicecupError):  # The next look at the standings starts again.
                    await review_games(ledger, partial(self._solvers.review, client=ledger.log))
            finally:
                del self._reviewing[ledger.id]

        if ledger.id not in self._reviewing:
            self._reviewing[ledger.id] = spawn(work())

    def close(self) -> None:
        self._closed = True
        for task in [*self._reviewing.values(), *self._jobs]:
            task.cancel()


CLUBHOUSE = web.AppKey("clubhouse", Clubhouse)
