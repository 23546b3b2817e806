"""Runs a job on a thread."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")


async def run_in_thread(job: Callable[[], Value]) -> Value:
    """A thread cannot be stopped, so a cancelled call ends only with its job: the caller's lock must outlast that."""
    running = asyncio.get_running_loop().run_in_executor(None, job)
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.gather(running, return_exceptions=True)
        raise
