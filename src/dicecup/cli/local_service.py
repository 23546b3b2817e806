"""The service for a command, on the store itself: a server may be running on it or not."""

import asyncio
from collections.abc import Awaitable, Callable

from dicecup.jobs.capped import run_capped
from dicecup.service.runtime import Runtime
from dicecup.service.service import Service
from dicecup.store.address import open_store


def with_service(db: str | None, work: Callable[[Service], Awaitable[None]]) -> None:
    async def run() -> None:
        store = await open_store(db)
        service = Service(Runtime(store, run_capped=run_capped))
        try:
            await work(service)
        finally:
            service.close()
            await store.close()

    # asyncio.run would hold back the first Ctrl-C at a question until it was answered.
    loop = asyncio.new_event_loop()
    try:
        loop.run_until_complete(run())
    finally:
        loop.close()


def agrees(question: str) -> bool | None:
    """None if nobody is there to ask."""
    try:
        return input(question + " ").strip().lower() in ("y", "yes", "j", "ja")
    except EOFError:
        print()
        return None
