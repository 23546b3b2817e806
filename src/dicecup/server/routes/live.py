"""A table's socket: a hello, then commands and pings one way, and views the other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import WSCloseCode, web
from msgspec import UNSET, UnsetType

from dicecup.games.errors import DicecupError
from dicecup.server.api import Routes, parse
from dicecup.server.keys import hashed
from dicecup.server.limits import REQUESTS
from dicecup.server.line import CLOSE_WITHIN
from dicecup.server.messages import FromServer, Hello, Ping
from dicecup.server.phone import Phone
from dicecup.server.refusals import Unavailable, language_of, refusal
from dicecup.server.room import Room
from dicecup.server.services import SERVICES
from dicecup.server.tasks import spawn
from dicecup.table.commands import Command

routes = Routes()

_HELLO_WITHIN = 10.0
_CHECK_EVERY = 5.0


class _Sockets:
    """All that are open."""

    def __init__(self) -> None:
        self.phones: set[Phone] = set()
        self.accepting = True

    async def watching(self, app: web.Application) -> AsyncIterator[None]:
        task = spawn(self._watch())
        yield
        task.cancel()

    async def close(self, app: web.Application) -> None:
        self.accepting = False
        for phone in self.phones:
            phone.close(WSCloseCode.SERVICE_RESTART)
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * CLOSE_WITHIN):
                while self.phones:
                    await asyncio.sleep(0.01)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_EVERY)
            for phone in list(self.phones):
                phone.check_on()


_SOCKETS = web.AppKey("sockets", _Sockets)


def setup(app: web.Application) -> None:
    sockets = app[_SOCKETS] = _Sockets()
    app.cleanup_ctx.append(sockets.watching)
    app.on_shutdown.append(sockets.close)


@routes.add("GET", "/api/tables/{code}/live")
async def live(request: web.Request) -> web.StreamResponse:
    """A WebSocket. The client sends a Hello, then any number of Command and Ping; the server sends FromServer."""
    transport = request.transport
    if not _asks_for_a_socket(request) or transport is None or transport.is_closing():
        raise DicecupError("socket-expected")
    if not request.app[_SOCKETS].accepting:
        raise Unavailable("store-unavailable")
    phone = Phone(transport, request.app[SERVICES].client(request), language_of(request))
    phone.accept(request, _Visit(request, phone))
    return web.Response()  # It goes nowhere: the connection is no longer aiohttp's.


def _asks_for_a_socket(request: web.Request) -> bool:
    try:
        return request.method == "GET" and web.WebSocketResponse(compress=False).can_prepare(request).ok
    except ValueError:  # a key that is not even ASCII
        return False


class _Visit:
    """One socket, from its handshake to its end."""

    __slots__ = ("_awaiting_hello", "_phone", "_room", "_services", "_sockets")

    def __init__(self, request: web.Request, phone: Phone) -> None:
        self._phone, self._services, self._sockets = phone, request.app[SERVICES], request.app[_SOCKETS]
        self._services.limits.open_socket(phone.client)
        self._sockets.phones.add(phone)
        self._room: Room | None = None
        timer = asyncio.get_running_loop().call_later(_HELLO_WITHIN, phone.turn_away, DicecupError("hello-expected"))
        self._awaiting_hello: tuple[web.Request, asyncio.TimerHandle] | None = request, timer

    async def heard(self, message: bytes) -> None:
        if not self._room:
            await self._hello(message)
            return
        phone = self._phone
        try:
            self._services.limits.spend(REQUESTS, phone.client)
            asked = _read(message)
            if isinstance(asked, Ping):
                phone.send(FromServer(pong=asked.ping))
            elif not await self._room.submit(asked, phone.key, (phone, asked.id)):
                phone.send(FromServer(ack=asked.id))
        except DicecupError as error:
            phone.send(FromServer(ack=_id_in(message), error=refusal(error, phone.language)[1]))

    def ended(self) -> None:
        self._stop_awaiting_hello()
        self._sockets.phones.remove(self._phone)
        self._services.limits.close_socket(self._phone.client)
        if self._room:
            self._room.audience.dismiss(self._phone, self._room.state)

    async def _hello(self, message: bytes) -> None:
        phone, request = self._phone, self._stop_awaiting_hello()
        if request is None:  # It has been turned away, and went on talking.
            return
        try:
            key = parse(message, Hello).key
            phone.key = hashed(key) if key else None
            room = await self._services.room(request, phone.key)
            room.audience.admit(phone, room.state)
        except DicecupError as error:
            phone.turn_away(error)
        else:
            self._room = room
            self._services.tables.wake(room)

    def _stop_awaiting_hello(self) -> web.Request | None:
        if not self._awaiting_hello:
            return None
        (request, timer), self._awaiting_hello = self._awaiting_hello, None
        timer.cancel()
        return request


def _read(message: bytes) -> Command | Ping:
    try:
        return parse(message, Command)
    except DicecupError:
        if "ping" in parse(message, dict):
            return parse(message, Ping)
        raise


def _id_in(message: bytes) -> str | UnsetType:
    """Even a message that is no command is answered under its id, if it has one."""
    with suppress(DicecupError):
        if isinstance(found := parse(message, dict).get("id"), str):
            return found
    return UNSET
