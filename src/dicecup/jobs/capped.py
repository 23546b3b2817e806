"""Runs a job in a process of its own, which is ended if it takes too much time or memory."""

import asyncio
import faulthandler
import multiprocessing
import os
import pickle
import signal
import socket
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar, cast

import psutil

from dicecup.errors import DicecupError, TooLarge

Value = TypeVar("Value")

_LOOK_EVERY = 0.02
# By the clock, and far above the CPU's allowance, so that a busy machine refuses no good file.
_LONGEST_LIFE = 450


class Caps(NamedTuple):
    """The defaults are above what the largest file that a club may import needs."""

    cpu_seconds: float = 90
    megabytes: int = 1_000


_USUAL = Caps()


class OverCap(TooLarge):
    """A job was ended for what it took."""


async def run_capped(job: Callable[[], Value], caps: Caps = _USUAL) -> Value:
    """What the job returns or raises; all three must pickle. Cancelling the call ends the process."""
    # Spawned, since a fork would copy the store's threads and every open socket.
    context = multiprocessing.get_context("spawn")
    try:
        with ExitStack() as stack:
            ours, theirs = socket.socketpair()
            with theirs:
                process = context.Process(target=_work, args=(theirs, caps), daemon=True)
                process.start()
            stack.callback(_end, process)
            answer = asyncio.ensure_future(asyncio.to_thread(_ask, ours, job))
            stack.callback(answer.cancel)
            while not answer.done():
                _check(process.pid, caps)
                await asyncio.wait([answer], timeout=_LOOK_EVERY)
            outcome = answer.result()
    except (OSError, EOFError, pickle.UnpicklingError):
        raise DicecupError("file-reader-failed") from None
    if isinstance(outcome, _Raised):
        raise outcome.error
    return cast(Value, outcome)


class _Raised(NamedTuple):
    error: Exception


def _ask(pipe: socket.socket, job: Callable[[], object]) -> object:
    with pipe:
        _send(pipe, job)
        return _receive(pipe)


def _send(pipe: socket.socket, value: object) -> None:
    """Streamed, so that neither end holds a long file twice."""
    with pipe.makefile("wb") as stream:
        pickle.dump(value, stream)


def _receive(pipe: socket.socket) -> Any:
    with pipe.makefile("rb") as stream:
        return pickle.load(stream)


def _end(process: BaseProcess) -> None:
    process.kill()
    asyncio.get_running_loop().run_in_executor(None, process.join)


def _check(pid: int | None, caps: Caps) -> None:
    """Watched from outside, as only Linux enforces a process's own limit on its memory."""
    with suppress(psutil.NoSuchProcess):  # It has just ended, and the pipe says how.
        process = psutil.Process(pid)
        if process.memory_info().rss > caps.megabytes * 1_000_000:
            raise OverCap("file-needs-memory", megabytes=caps.megabytes)
        used = process.cpu_times()
        if used.user + used.system > caps.cpu_seconds:
            raise OverCap("file-needs-time", limit=caps.cpu_seconds)


def _work(pipe: socket.socket, caps: Caps) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to handle.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(5)
    # A caller that is killed cannot end us. This timer needs no interpreter lock, so it fires inside C code too.
    faulthandler.dump_traceback_later(_LONGEST_LIFE, exit=True, file=os.open(os.devnull, os.O_WRONLY))
    try:
        outcome = _receive(pipe)()
    except MemoryError:
        outcome = _Raised(OverCap("file-needs-memory", megabytes=caps.megabytes))
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback does not pickle.
        outcome = _Raised(error)
    with suppress(OSError):  # The caller has gone.
        _send(pipe, outcome)
