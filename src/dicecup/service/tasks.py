"""Work that goes on in the background."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from dicecup.service.refusals import logger

Value = TypeVar("Value")

# The event loop holds its tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, Value]) -> asyncio.Task[Value]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and task.exception():
        logger.error("A background task failed.", exc_info=task.exception())
