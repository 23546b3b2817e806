"""Slow work, in Web Workers of its own, so that it never holds up a move."""

import asyncio
import pickle
import traceback
from collections.abc import Callable
from typing import TypeVar, cast

from dicecup.app.phone.browser import Browser
from dicecup.errors import DicecupError, TooLarge, Unavailable

Value = TypeVar("Value")

MOST_FILE_SECONDS = 120  # as in web/app/jobs.js


class JobWorker:
    def __init__(self, browser: Browser, name: str) -> None:
        self._browser, self._name = browser, name
        self._turns = asyncio.Lock()

    async def run(self, job: Callable[[], Value], charge: Callable[[float], None] | None = None) -> Value:
        """What the job returns or raises. One that is cancelled while it waits its turn is never started."""
        await self._turns.acquire()
        running = asyncio.ensure_future(self._send(job))
        running.add_done_callback(lambda _: self._turns.release())
        outcome = await asyncio.shield(running)
        if outcome == "not-fetched":
            raise Unavailable("app-not-fetched")
        if outcome == "too-long":
            raise TooLarge("file-needs-time", limit=MOST_FILE_SECONDS)
        if isinstance(outcome, str):
            raise Unavailable("app-job-failed")
        value, error = pickle.loads(outcome)
        if error:
            raise error
        return cast(Value, value)

    async def _send(self, job: Callable[[], object]) -> bytes | str:
        return await self._browser.run_job(self._name, pickle.dumps(job))


def work(job: bytes) -> bytes:
    """The worker's end."""
    try:
        return pickle.dumps((pickle.loads(job)(), None))
    except DicecupError as error:
        return pickle.dumps((None, error))
    except Exception:
        traceback.print_exc()
        return pickle.dumps((None, Unavailable("app-job-failed")))


async def run_here(browser: Browser, job: Callable[[], Value]) -> Value:
    """For work on what is in memory, which may turn out to need the libraries for spreadsheets and QR codes."""
    try:
        return job()
    except ModuleNotFoundError:
        if not await browser.add_libraries("sheets"):
            raise Unavailable("app-not-fetched") from None
    return job()
