"""A table's live link over plain HTTP, for a phone whose socket cannot open. Its commands go by `POST …/moves`."""

import asyncio
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from dicecup.server.bodies import read_bytes
from dicecup.server.connections import MAX_UNREAD, Connections
from dicecup.server.translation import SERVICE, bearer, client, language, response
from dicecup.service.call import Reply
from dicecup.service.messages import FromServer, parse
from dicecup.service.operation import Signature
from dicecup.service.tables.connection import Connection

ANSWER_WITHIN = 20.0
GONE_AFTER = 10.0  # seconds without a poll


class Poll(Struct, forbid_unknown_fields=True):
    """`id` is random text for this link, and `count` is how many answers it has had."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    count: int = 0


class Polled(Struct):
    messages: list[FromServer]


SIGNATURE = Signature(
    "POST",
    "/api/tables/{code}/poll",
    "What a socket would have been sent, as soon as there is any. An unknown id or count starts with the whole view.",
    body=Poll,
    answer=Polled,
)

_Name = tuple[str, str | None, str]  # the table's code, the key and the link's id


class _Poller:
    """What waits for one phone's next poll. It is its connection's `Outlet`."""

    def __init__(self, request: web.Request) -> None:
        self.client = client(request)
        self.connection = Connection(
            request.app[SERVICE], request.match_info["code"], self, self.client, language(request)
        )
        self.next_count: int | None = None  # None while a poll waits, or once messages were dropped
        self.expiry: asyncio.TimerHandle | None = None
        self.news = asyncio.Event()
        self._unread: list[bytes] = []
        self._size = 0
        self._refusal: Reply | None = None

    def write(self, message: bytes) -> None:
        self._size += len(message)
        if self._size > MAX_UNREAD:
            self._unread, self.next_count = [], None
        self._unread.append(message)
        self.news.set()

    def close(self, status: int) -> None:
        self._refusal = Reply(self._unread[-1], status=status)

    async def reply(self) -> Reply:
        with suppress(TimeoutError):
            async with asyncio.timeout(ANSWER_WITHIN):
                await self.news.wait()
        self.news.clear()
        messages, self._unread, self._size = self._unread, [], 0
        return self._refusal or Reply(msgspec.json.encode({"messages": list(map(msgspec.Raw, messages))}))


class Pollers:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._open: dict[_Name, _Poller] = {}

    async def handle(self, request: web.Request) -> web.Response:
        poll, key = parse(await read_bytes(request), Poll), bearer(request)
        name = request.match_info["code"], key, poll.id
        poller = self._open.get(name)
        if poller and poller.next_count == poll.count:
            poller.next_count = None
        else:
            poller = await self._begin(name, request)
        if poller.expiry:
            poller.expiry.cancel()
        reply = await poller.reply()
        if reply.status == web.HTTPOk.status_code and self._open.get(name) is poller:
            poller.next_count = poll.count + 1
            poller.expiry = asyncio.get_running_loop().call_later(GONE_AFTER, self._end, name, poller)
        else:
            self._end(name, poller)
        return response(reply)

    def close(self) -> None:
        for name, poller in list(self._open.items()):
            self._end(name, poller)

    async def _begin(self, name: _Name, request: web.Request) -> _Poller:
        poller = _Poller(request)
        self._connections.open(poller.client)
        await poller.connection.greet(bearer(request))
        # The new one comes before the old one goes, so that the table never sees this phone away.
        if earlier := self._open.get(name):
            self._end(name, earlier)
        self._open[name] = poller
        return poller

    def _end(self, name: _Name, poller: _Poller) -> None:
        if self._open.get(name) is poller:
            del self._open[name]
            self._connections.close(poller.client)
            poller.connection.end()
            poller.news.set()
