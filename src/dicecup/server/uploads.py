"""Files on their way in, and the memory that they may take together."""

import gc
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from aiohttp import web

from dicecup.errors import Unavailable
from dicecup.server.bodies import read_bytes

# In files of the largest size. One client cannot take all the room.
_ROOM = 2
_ROOM_A_CLIENT = 1
_NEVER = 2**31 - 1


class Uploads:
    def __init__(self, largest: int) -> None:
        self._largest = largest
        self._held: Counter[str] = Counter()
        self.bytes_held = 0

    @asynccontextmanager
    async def received(self, request: web.Request, client: str, most: int | None) -> AsyncIterator[bytes]:
        """The body, which takes up room until the block ends. Only bytes that came count, not those announced."""
        taken = 0

        def take(size: int) -> None:
            nonlocal taken
            held, held_by_client = self.bytes_held + size, self._held[client] + size
            if held > _ROOM * self._largest or held_by_client > _ROOM_A_CLIENT * self._largest:
                raise Unavailable("club-busy")
            self.bytes_held, self._held[client] = held, held_by_client
            taken += size

        try:
            body = await read_bytes(request, most or self._largest, take)
            with _no_full_collections():
                yield body
        finally:
            self.bytes_held -= taken
            self._held[client] -= taken
            if not self._held[client]:
                del self._held[client]


@contextmanager
def _no_full_collections() -> Iterator[None]:
    """Each would stop every table for half a second, to look at an import's objects, which go by themselves.

    Of imports that overlap, the first puts things back, so a queue of them cannot put off collecting for ever.
    """
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    try:
        yield
    finally:
        if old != _NEVER:
            gc.set_threshold(young, middle, old)
