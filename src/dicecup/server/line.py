"""A WebSocket that aiohttp has routed and then let go of.

Left with aiohttp, a socket holds its request, a parser and a stack of coroutines: 17 KB, and most of a table's memory.
Here it is a few fields, and has a task only while a message is being answered.
"""

import asyncio
import base64
import hashlib
import socket
from contextlib import suppress
from time import monotonic
from typing import Protocol

from aiohttp import WSCloseCode, hdrs, web

from dicecup.server.frames import BINARY, CLOSE, PING, PONG, TEXT, BadFrame, Reader, frame
from dicecup.server.limits import MAX_BODY, MAX_UNREAD
from dicecup.server.refusals import log
from dicecup.server.tasks import spawn

PING_AFTER, DEAD_AFTER = 30.0, 45.0  # seconds of silence
CLOSE_WITHIN = 2.0
_SYSTEM_BUFFER = 64 * 1024  # Left to itself, it grows to megabytes for a phone that has stopped reading.
_KEY_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
# No extension is agreed to: compression would cost about 200 KB a socket, to shrink messages of 1 KB.
_ACCEPTED = (
    b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n"
)


class Listener(Protocol):
    async def heard(self, message: bytes) -> None:
        """Messages come one at a time, in order."""

    def ended(self) -> None:
        """Called once, after the last message."""


class Line(asyncio.Protocol):
    """Sending never waits, so a phone that has stopped reading holds up nobody."""

    __slots__ = ("_answering", "_closing", "_heard_at", "_listener", "_lost", "_reader", "_transport")

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._reader: Reader | None = Reader(MAX_BODY)
        self._listener: Listener | None = None
        self._heard_at = monotonic()
        self._answering = self._lost = False
        self._closing: asyncio.TimerHandle | None = None

    def accept(self, request: web.Request, listener: Listener) -> None:
        """Takes the connection of a valid upgrade request. To aiohttp it looks as if the client had gone."""
        self._listener = listener
        request.protocol.transport = None  # Else it would close the connection.
        request.protocol.connection_lost(None)
        self._transport.set_protocol(self)
        with suppress(OSError):
            self._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)
        self._transport.resume_reading()
        key = request.headers[hdrs.SEC_WEBSOCKET_KEY].encode()
        self.write(_ACCEPTED % base64.b64encode(hashlib.sha1(key + _KEY_SUFFIX, usedforsecurity=False).digest()))

    def write(self, data: bytes) -> None:
        transport = self._transport
        if self._closing or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNREAD:
            transport.abort()  # It gets the whole view when it connects again, so nothing is lost.
        else:
            transport.write(data)

    def close(self, code: int) -> None:
        """Says goodbye, and waits a moment for the answer: hanging up at once could lose what was sent last."""
        if not self._closing and not self._lost:
            self.write(frame(code.to_bytes(2), CLOSE))
            self._closing = asyncio.get_running_loop().call_later(CLOSE_WITHIN, self._transport.abort)

    def check_on(self) -> None:
        """Call this every few seconds, to find a socket that is dead but looks open."""
        silence = monotonic() - self._heard_at
        if silence > DEAD_AFTER:
            self._transport.abort()
        elif silence > PING_AFTER:
            self.write(frame(b"", PING))

    def data_received(self, data: bytes) -> None:
        if not self._reader:
            return
        self._heard_at = monotonic()
        self._reader.unread += data
        if len(self._reader.unread) > 2 * MAX_BODY:
            self._transport.pause_reading()
        if not self._answering:
            self._answering = True
            spawn(self._answer(self._reader))

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        if self._closing:
            self._closing.cancel()
        if not self._answering:
            self._end()

    async def _answer(self, reader: Reader) -> None:
        try:
            while taken := reader.take():
                opcode, payload = taken
                if opcode in (TEXT, BINARY) and self._listener and not self._closing:
                    await self._listener.heard(payload)
                elif opcode == PING:
                    self.write(frame(payload, PONG))
                elif opcode == CLOSE:
                    self.close(WSCloseCode.OK)
                    self._transport.close()
                    break
                if reader.unread:
                    await asyncio.sleep(0)  # One phone's flood must not keep the others waiting.
        except BadFrame as error:
            self._reader = None
            self.close(error.close_code)
        except Exception:
            log.exception("A message could not be answered.")
            self.close(WSCloseCode.INTERNAL_ERROR)
        finally:
            self._answering = False
            if self._lost:
                self._end()
            elif not self._transport.is_closing():
                self._transport.resume_reading()

    def _end(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.ended()
