"""A table's live link over aiohttp's WebSocket."""

import asyncio
import socket
from contextlib import suppress
from time import monotonic
from typing import Literal

from aiohttp import WSCloseCode, WSMsgType, web

from dicecup.errors import DicecupError, Forbidden
from dicecup.server import translation
from dicecup.server.addresses import came_safely
from dicecup.server.bodies import MAX_BODY
from dicecup.server.connections import MAX_UNREAD, Connections
from dicecup.server.translation import OPTIONS, SERVICE, client, language
from dicecup.service.limits import REQUESTS
from dicecup.service.operation import Signature, refused
from dicecup.service.tables.connection import Connection
from dicecup.service.tasks import spawn

_Response = web.WebSocketResponse[Literal[False]]  # one that leaves text as bytes

SIGNATURE = Signature(
    "GET",
    "/api/tables/{code}/live",
    "A WebSocket. The client sends a Hello, then any number of Command and Ping; the server sends FromServer.",
)
HELLO_WITHIN = 10.0
PING_AFTER, DEAD_AFTER = 30.0, 45.0  # seconds of silence
CLOSE_WITHIN = 2.0
CHECK_EVERY = 5.0
_CLOSE_CODES_OF_OUR_OWN = 4000
_SYSTEM_BUFFER = 64 * 1024  # Left to itself, it grows to megabytes for a phone that has stopped reading.
_OWN_BUFFER = MAX_UNREAD - 2 * _SYSTEM_BUFFER  # Linux gives a socket twice the buffer that it asks for.
_MESSAGES_A_TURN = 20  # of one phone, before others have theirs


class Sockets:
    """All that are open. One task writes to them all, and never waits for a phone."""

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._open: set[_Socket] = set()
        self._unsent: list[tuple[_Socket, bytes, WSMsgType]] = []
        self._sending: asyncio.Task[None] | None = None
        self._watching = spawn(self._watch())

    async def handle(self, request: web.Request) -> web.StreamResponse:
        # No compression: it would cost about 200 KB a socket, to shrink messages of 1 KB.
        response = _Response(
            timeout=CLOSE_WITHIN,
            autoclose=False,
            autoping=False,
            compress=False,
            max_msg_size=MAX_BODY + 1,
            decode_text=False,
        )
        try:
            if not came_safely(request, request.app[OPTIONS]):
                raise Forbidden("https-needed")
            request.app[SERVICE].limits.spend(REQUESTS, client(request))
            if not _can_upgrade(request, response) or request.transport is None:
                raise DicecupError("socket-expected")
            self._connections.open(client(request))
        except DicecupError as error:
            return translation.response(refused(error, language(request)))
        each = _Socket(self, request, request.transport, response)
        try:
            await response.prepare(request)
            response.headers.clear()  # They are sent, and would be held for as long as the socket is open.
            self._open.add(each)
            await each.listen()
            await response.close()
        except ConnectionError:
            pass
        finally:
            self._open.discard(each)
            self._connections.close(each.client)
            each.connection.end()
            _drop_tracebacks(response.exception())
        # aiohttp cannot finish a socket whose phone hung up before the handshake was answered.
        return response if response.prepared else web.Response()

    async def close(self) -> None:
        self._watching.cancel()
        for each in self._open:
            each.say_goodbye(WSCloseCode.SERVICE_RESTART)
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * CLOSE_WITHIN):
                while self._open:
                    await asyncio.sleep(0.01)

    def send(self, to: "_Socket", data: bytes, kind: WSMsgType) -> None:
        self._unsent.append((to, data, kind))
        if not self._sending:
            self._sending = spawn(self._send_all())

    async def sent(self) -> None:
        """Returns once all that was to be sent has been written."""
        if self._sending:
            await asyncio.wait([self._sending])

    async def _send_all(self) -> None:
        try:
            while self._unsent:
                batch, self._unsent = self._unsent, []
                for to, data, kind in batch:
                    if to.transport.get_write_buffer_size() > _OWN_BUFFER:
                        to.transport.abort()  # It gets the whole view when it connects again, so nothing is lost.
                        continue
                    try:  # noqa: SIM105 - for every message, and `suppress` is slower.
                        await to.response.send_frame(data, kind)
                    except ConnectionError:
                        pass
        finally:
            self._sending = None

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY)
            for each in list(self._open):
                each.check_on()


class _Socket:
    """One socket, from its handshake to its end. It is its connection's `Outlet`."""

    __slots__ = ("_closing", "_heard_at", "_sockets", "client", "connection", "response", "transport")

    def __init__(
        self, sockets: Sockets, request: web.Request, transport: asyncio.Transport, response: _Response
    ) -> None:
        self.client, self.transport, self.response = client(request), transport, response
        code = request.match_info["code"]
        self.connection = Connection(request.app[SERVICE], code, self, self.client, language(request))
        self._sockets = sockets
        self._heard_at = monotonic()
        self._closing = False
        # Far above what we let wait, so that aiohttp never makes a sender wait for this phone.
        transport.set_write_buffer_limits(16 * MAX_UNREAD)
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)

    async def listen(self) -> None:
        heard = 0
        while True:
            kind, data, _ = await self.response.receive()
            if kind is WSMsgType.TEXT or kind is WSMsgType.BINARY:
                if not self._closing:
                    await self.connection.hear(data)
            elif kind is WSMsgType.PING:
                self.write(bytes(data), WSMsgType.PONG)
            elif kind is WSMsgType.CLOSE:
                self.say_goodbye(data or WSCloseCode.OK)
                await self._sockets.sent()
                self.transport.close()
                return
            elif kind is not WSMsgType.PONG:
                return
            if self.connection.greeted:
                self._heard_at = monotonic()
            heard += 1
            if not heard % _MESSAGES_A_TURN:
                await asyncio.sleep(0)

    def write(self, message: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        if not self._closing:
            self._sockets.send(self, message, kind)

    def close(self, status: int) -> None:
        self.say_goodbye(_CLOSE_CODES_OF_OUR_OWN + status)

    def say_goodbye(self, code: int) -> None:
        """The phone has a moment to answer: hanging up at once could lose what was sent last."""
        if not self._closing:
            self.write(code.to_bytes(2), WSMsgType.CLOSE)
            self._closing = True
            asyncio.get_running_loop().call_later(CLOSE_WITHIN, self.transport.abort)

    def check_on(self) -> None:
        """Finds a socket that is dead but looks open."""
        silence = monotonic() - self._heard_at
        if silence > DEAD_AFTER:
            self.transport.abort()
        elif silence > HELLO_WITHIN and not self.connection.greeted:
            self.connection.turn_away(DicecupError("hello-expected"))
        elif silence > PING_AFTER:
            self.write(b"", WSMsgType.PING)


def _can_upgrade(request: web.Request, response: _Response) -> bool:
    try:
        return request.method == "GET" and response.can_prepare(request).ok
    except ValueError:  # a key that is not even ASCII
        return False


def _drop_tracebacks(error: BaseException | None) -> None:
    """aiohttp keeps the error that ended a socket, whose traceback keeps the socket: 9 KB until a full collection."""
    while error:
        error.__traceback__, error = None, error.__context__
