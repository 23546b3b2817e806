"""Python's own collections stay young, and old garbage still goes."""

import asyncio
import gc
import sys
import weakref
from contextlib import suppress

from dicecup.jobs import garbage


class Circle:
    def __init__(self):
        self.itself = self


async def test_old_garbage_goes_only_once_memory_has_stayed_grown(monkeypatch):
    monkeypatch.setattr(garbage, "FULL_COLLECTION_EVERY", 0)
    usual = gc.get_threshold()
    collecting = asyncio.create_task(garbage.collect_garbage())
    try:
        await asyncio.sleep(0)
        circle = Circle()
        gc.collect()  # It is old now.
        alive, circle = weakref.ref(circle), None
        await asyncio.sleep(0.01)
        assert alive()
        grown = [object() for _ in range(sys.getallocatedblocks() // 2)]
        for _ in range(3):
            await asyncio.sleep(0)
        assert grown
        assert not alive()
    finally:
        collecting.cancel()
        with suppress(asyncio.CancelledError):
            await collecting
    assert gc.get_threshold() == usual
