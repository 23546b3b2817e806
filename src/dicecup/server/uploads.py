"""Files on their way in, and the memory that they may take together."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from dicecup.errors import Unavailable
from dicecup.server.bodies import read_bytes

# In files of the largest size. One client cannot take all the room.
_ROOM = 2
_ROOM_A_CLIENT = 1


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
            yield await read_bytes(request, most or self._largest, take)
        finally:
            self.bytes_held -= taken
            self._held[client] -= taken
            if not self._held[client]:
                del self._held[client]
