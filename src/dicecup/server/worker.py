"""A process that runs the solver, started when first needed and again if it dies."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar

from dicecup.server.refusals import Unavailable

Value = TypeVar("Value")

_MOST_WAITING = 200


class Worker:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0
        self._last_used = 0.0
        self._closed = False

    async def run(self, job: Callable[[], Value]) -> tuple[Value, float]:
        """The job's answer, and the CPU seconds that it took."""
        if self._closed or self._waiting >= _MOST_WAITING:
            raise Unavailable("solver-busy")
        # Spawned, since a fork would copy the store's threads and every open socket.
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(1, context, partial(_settle_in, self._niceness))
        self._waiting += 1
        try:
            return await asyncio.wrap_future(pool.submit(_timed, job))
        except BrokenProcessPool:
            if self._pool is pool:
                self._stop()
            raise Unavailable("solver-busy") from None
        finally:
            self._waiting -= 1
            self._last_used = time.monotonic()

    def rest_if_idle(self, idle_seconds: float) -> None:
        if not self._waiting and time.monotonic() - self._last_used > idle_seconds:
            self._stop()

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        if self._pool:
            # Before Python 3.14 a pool has no public way to end a job that is running.
            for process in list((self._pool._processes or {}).values()):
                process.kill()
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _timed(job: Callable[[], Value]) -> tuple[Value, float]:
    began = time.process_time()
    return job(), time.process_time() - began


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """A server that is killed cannot end its workers."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
