"""When Python looks for garbage. Every thread stands still meanwhile, for as long as the objects looked at take."""

import asyncio
import gc
import sys

# One grouped commit holds more objects than Python's default, and collecting during each costs a tenth of the CPU.
_NEW_OBJECTS_A_COLLECTION = 10_000
_NEVER = 2**31 - 1
FULL_COLLECTION_EVERY = 600.0
_GROWTH = 1.25


async def collect_garbage() -> None:
    """Runs until cancelled, and keeps Python's own collections to young objects, which take milliseconds.

    Python would look at all objects whenever they have grown by a quarter, and so several times during one large
    request. Here that has to last: what a request made is gone again by then.
    """
    usual = gc.get_threshold()
    gc.freeze()  # What start-up has made lives for ever.
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION, 1, _NEVER)
    try:
        least = sys.getallocatedblocks()
        while True:
            await asyncio.sleep(FULL_COLLECTION_EVERY)
            if sys.getallocatedblocks() > _GROWTH * least:
                gc.collect()
                least = sys.getallocatedblocks()
            least = min(least, sys.getallocatedblocks())
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()
