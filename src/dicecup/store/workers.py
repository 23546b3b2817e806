"""Threads that make blocking calls for the event loop, and give up on a call that hangs."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from time import monotonic
from typing import Any, TypeVar

from dicecup.store.database import Database
from dicecup.store.entries import StoreError

T = TypeVar("T")


@dataclass(slots=True)
class _Job:
    call: Callable[[], Any]
    answer: asyncio.Future[Any]
    patience: float
    since: float
    started: bool = False
    timer: asyncio.TimerHandle | None = None


class Workers:
    """Not an executor, whose threads would keep the process from ending while a disk or a socket hangs."""

    def __init__(self, database: Database, count: int = 1) -> None:
        self._database = database
        self._count = count
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._last_success = 0.0
        self._stopped = False
        for _ in range(count):
            threading.Thread(target=self._work, name="dicecup-store", daemon=True).start()

    def run(self, call: Callable[[], T], extra_seconds: float = 0.0) -> asyncio.Future[T]:
        if self._stopped:
            raise StoreError("store-closed", db=self._database.name)
        job = _Job(call, self._loop.create_future(), self._database.patience + extra_seconds, monotonic())
        job.timer = self._loop.call_later(job.patience, self._check_on, job)
        self._jobs.put(job)
        return job.answer

    def stop(self) -> None:
        self._stopped = True
        for _ in range(self._count):
            self._jobs.put(None)

    def _check_on(self, job: _Job) -> None:
        # Time spent in a queue that moves is load, not a hang.
        since = job.since if job.started else max(job.since, self._last_success)
        if (left := since + job.patience - monotonic()) > 0:
            job.timer = self._loop.call_later(left + 0.01, self._check_on, job)
            return
        if job.started:
            self._database.interrupt()
        self._answer(job, None, StoreError("store-silent", db=self._database.name))

    def _work(self) -> None:
        while job := self._jobs.get():
            result = failure = None
            if not job.answer.done():
                job.since = max(job.since, self._last_success)
                job.started = True
                try:
                    result = job.call()
                    self._last_success = monotonic()
                except Exception as error:
                    failure = error
            with suppress(RuntimeError):  # The loop has closed, so nobody waits.
                self._loop.call_soon_threadsafe(self._answer, job, result, failure)
            del job, result, failure

    @staticmethod
    def _answer(job: _Job, result: object, failure: Exception | None) -> None:
        if job.timer:
            job.timer.cancel()
            job.timer = None
        if job.answer.done():
            return
        if failure:
            job.answer.set_exception(failure)
        else:
            job.answer.set_result(result)
