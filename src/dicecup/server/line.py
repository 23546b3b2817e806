"""A WebSocket that aiohttp has routed and then let go of. Its frames are left to the library websockets.

Left with aiohttp, a socket holds its request, a parser and a stack of coroutines: 17 KB, and most of a table's memory.
Here it is a few fields, and has a task only while a message is being answered.
"""

import asyncio
import base64
import hashlib
import socket
import typing
from contextlib import suppress
from time import monotonic

from aiohttp import hdrs, web
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from dicecup.server.limits import MAX_BODY, MAX_UNREAD
from dicecup.server.refusals import log

PING_AFTER, DEAD_AFTER = 30.0, 45.0  # seconds of silence
CLOSE_WITHIN = 2.0
_SYSTEM_BUFFER = 64 * 1024  # Left to itself, it grows to megabytes for a phone that has stopped reading.
_MOUTHFUL = 2048  # bytes read before other phones have their turn
_KEY_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
# No extension is agreed to: compression would cost about 200 KB a socket, to shrink messages of 1 KB.
_ACCEPTED = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n"
)


def frame(text: bytes) -> bytes:
    """A server's frames are not masked, so one serves the whole table."""
    if 126 <= len(text) < 2**16:  # Every view, and the library's way would add a twentieth to the cost of a move.
        return b"\x81\x7e" + len(text).to_bytes(2) + text
    return Frame(Opcode.TEXT, text).serialize(mask=False)


class Listener(typing.Protocol):
    async def heard(self, message: bytes) -> None:
        """Messages come one at a time, in order."""

    def ended(self) -> None:
        """Called once, after the last message."""


class Line(asyncio.Protocol):
    """Sending never waits, so a phone that has stopped reading holds up nobody."""

    __slots__ = (
        "_answering",
        "_begun",
        "_closing",
        "_heard_at",
        "_listener",
        "_lost",
        "_transport",
        "_unread",
        "_wire",
    )

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._wire = Protocol(Side.SERVER, max_size=MAX_BODY)
        self._listener: Listener | None = None
        self._unread = b""
        self._begun = b""  # the fragments of a message so far
        self._heard_at = monotonic()
        self._answering: asyncio.Task[None] | None = None
        self._lost = False
        self._closing: asyncio.TimerHandle | None = None

    def accept(self, request: web.Request, listener: Listener) -> None:
        """Takes the connection of a valid upgrade request. To aiohttp it looks as if the client had gone."""
        self._listener = listener
        request.protocol.transport = None  # Else it would close the connection.
        request.protocol.connection_lost(None)
        self._transport.set_protocol(self)
        self._transport.set_write_buffer_limits(MAX_UNREAD)
        self._transport.resume_reading()
        with suppress(OSError):
            self._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)
        key = request.headers[hdrs.SEC_WEBSOCKET_KEY].encode("utf-8", "replace")
        self.write(_ACCEPTED % base64.b64encode(hashlib.sha1(key + _KEY_SUFFIX, usedforsecurity=False).digest()))

    def write(self, data: bytes) -> None:
        if not (self._closing or self._transport.is_closing()):
            self._transport.write(data)

    def pause_writing(self) -> None:
        self._transport.abort()  # It gets the whole view when it connects again, so nothing is lost.

    def close(self, code: int) -> None:
        if self._wire.state is State.OPEN:
            self._wire.send_close(code)
        self._flush()

    def check_on(self) -> None:
        """Call this every few seconds, to find a socket that is dead but looks open."""
        silence = monotonic() - self._heard_at
        if silence > DEAD_AFTER:
            self._transport.abort()
        elif silence > PING_AFTER and self._wire.state is State.OPEN:
            self._wire.send_ping(b"")
            self._flush()

    def data_received(self, data: bytes) -> None:
        self._heard_at = monotonic()
        self._unread += data
        if len(self._unread) > MAX_BODY:
            self._transport.pause_reading()
        if not self._answering:
            self._answering = asyncio.get_running_loop().create_task(self._answer())

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        if self._closing:
            self._closing.cancel()
        if not self._answering:
            self._end()

    async def _answer(self) -> None:
        try:
            while self._unread:
                self._wire.receive_data(self._unread[:_MOUTHFUL])
                self._unread = self._unread[_MOUTHFUL:]
                for event in self._wire.events_received():
                    if isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                        self._begun += event.data
                        if event.fin:
                            message, self._begun = self._begun, b""
                            if self._listener and not self._closing:
                                await self._listener.heard(message)
                self._flush()
                if self._unread:
                    await asyncio.sleep(0)
        except Exception:
            log.exception("A message could not be answered.")
            self.close(CloseCode.INTERNAL_ERROR)
        finally:
            self._answering = None
            if self._lost:
                self._end()
            elif not self._transport.is_closing():
                self._transport.resume_reading()

    def _flush(self) -> None:
        """Sends the protocol's own frames. After a goodbye, hanging up unanswered could lose what was sent last."""
        wire = self._wire
        for data in wire.data_to_send():
            self.write(data)
        if wire.state is not State.OPEN and not self._lost:
            self._closing = self._closing or asyncio.get_running_loop().call_later(CLOSE_WITHIN, self._transport.abort)
            if wire.close_rcvd:
                self._transport.close()

    def _end(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.ended()
