"""A process that runs the solver, started when first needed and again if it dies."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar

from dicecup.errors import Unavailable

Value = TypeVar("Value")

_MOST_WAITING = 200


class SolverProcess:
    def __init__(self, niceness: int, rests_after: float) -> None:
        """It ends, and frees its memory, once it has had no job for `rests_after` seconds."""
        self._niceness, self._rests_after = niceness, rests_after
        self._pool: ProcessPoolExecutor | None = None
        # Jobs wait here and not in the pool: if Python 3.11's breaks, it answers none behind a cancelled one.
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._last_used = 0.0
        self._closed = False

    async def run(self, job: Callable[[], Value], charge: Callable[[float], None]) -> Value:
        """The job's answer. `charge` is told its CPU seconds, even if nobody is waiting for it by then."""
        if self._closed or self._waiting >= _MOST_WAITING:
            raise Unavailable("solver-busy")
        self._waiting += 1
        try:
            await self._turn.acquire()
            running = self._begin(job, charge)
            await asyncio.wait([running])  # Unlike a plain await, this does not cancel it.
            return running.result()[0]
        except Exception as error:
            if not self._closed:
                logging.getLogger("dicecup").error("The solver failed.", exc_info=error)
            raise Unavailable("solver-busy") from None
        finally:
            self._waiting -= 1
            self._last_used = time.monotonic()

    def rest_if_idle(self) -> None:
        if not self._waiting and time.monotonic() - self._last_used > self._rests_after:
            self._stop()

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _begin(self, job: Callable[[], Value], charge: Callable[[float], None]) -> asyncio.Future[tuple[Value, float]]:
        """The next job's turn comes when this one ends, however it does."""
        try:
            running = asyncio.wrap_future(self._open_pool().submit(_timed, job))
        except Exception as error:
            running = asyncio.get_running_loop().create_future()
            running.set_exception(error)
        running.add_done_callback(partial(self._end, charge))
        return running

    def _end(self, charge: Callable[[float], None], job: asyncio.Future[tuple[Any, float]]) -> None:
        self._turn.release()
        if isinstance(job.exception(), BrokenProcessPool):
            self._stop()
        elif not job.exception():
            charge(job.result()[1])

    def _open_pool(self) -> ProcessPoolExecutor:
        if self._closed:
            raise Unavailable("solver-busy")
        if not self._pool:
            # Spawned, since a fork would copy the store's threads and every open socket.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, partial(_settle_in, self._niceness))
        return self._pool

    def _stop(self) -> None:
        if self._pool:
            # Before Python 3.14 a pool has no public way to end a job that is running.
            for process in list((self._pool._processes or {}).values()):
                process.kill()
            self._pool.shutdown(wait=False)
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
