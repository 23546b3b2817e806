"""A table's messages over plain HTTP, for a phone whose socket cannot open."""

import asyncio
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from dicecup.games.errors import DicecupError
from dicecup.server.api import Routes, answer, read_json
from dicecup.server.keys import hashed_bearer
from dicecup.server.limits import MAX_UNREAD
from dicecup.server.messages import FromServer
from dicecup.server.room import Room
from dicecup.server.services import SERVICES, Services

routes = Routes()
ANSWER_WITHIN, GONE_AFTER = 20.0, 10.0


class Poll(Struct, forbid_unknown_fields=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    count: int = 0


class Polled(Struct):
    messages: list[FromServer]


class _Poller:
    def __init__(self, name: tuple[str, str | None, str], room: Room, services: Services, client: str) -> None:
        self.name, self.room, self.key, self._services, self._client = name, room, name[1], services, client
        self.holds: tuple[list[int], bool] | None = None
        self.count = 0
        self.unread: list[bytes] = []
        self.error: DicecupError | None = None
        self.news = asyncio.Event()
        self.timer: asyncio.TimerHandle | None = None

    def deliver(self, text: bytes) -> None:
        if sum(map(len, self.unread)) < MAX_UNREAD:
            self.unread.append(text)
        else:
            self.count = -1
        self.news.set()

    def send(self, message: FromServer) -> None:
        self.deliver(msgspec.json.encode(message))

    def turn_away(self, error: DicecupError) -> None:
        self.error = error
        self.news.set()

    def end(self) -> None:
        if _POLLERS.get(self.name) is self:
            del _POLLERS[self.name]
            self._services.limits.close_socket(self._client)
            self.room.audience.dismiss(self, self.room.state)
            self.news.set()


_POLLERS: dict[tuple[str, str | None, str], _Poller] = {}


async def close(app: web.Application) -> None:
    for poller in list(_POLLERS.values()):
        if poller._services is app[SERVICES]:
            poller.end()


@routes.add("POST", "/api/tables/{code}/poll", body=Poll, answer=Polled)
async def poll(request: web.Request) -> web.Response:
    """What a socket would have been sent."""
    services, key, wanted = request.app[SERVICES], hashed_bearer(request), await read_json(request, Poll)
    room = await services.room(request, key)
    name = room.code, key, wanted.id
    poller = _POLLERS.get(name)
    if not poller or poller.count != wanted.count:
        if poller:
            poller.end()
        poller = _Poller(name, room, services, services.client(request))
        room.audience.admit(poller, room.state)
        services.limits.open_socket(services.client(request))
        _POLLERS[name] = poller
        services.tables.wake(room)
    poller.count = wanted.count + 1
    if poller.timer:
        poller.timer.cancel()
    with suppress(TimeoutError):
        async with asyncio.timeout(ANSWER_WITHIN):
            await poller.news.wait()
    poller.news.clear()
    poller.timer = asyncio.get_running_loop().call_later(GONE_AFTER, poller.end)
    if poller.error:
        raise poller.error
    messages, poller.unread = poller.unread, []
    return answer({"messages": [msgspec.Raw(text) for text in messages]})
