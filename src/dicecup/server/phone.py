"""One open socket. Sending to it never waits, so a phone that has stopped reading holds up nobody."""

import asyncio
import struct

import msgspec
from aiohttp import web

from dicecup.games.errors import DicecupError
from dicecup.server.limits import MAX_UNREAD
from dicecup.server.messages import FromServer
from dicecup.server.refusals import refusal
from dicecup.server.tasks import spawn

_FINAL_TEXT_FRAME = 0x81
_CLOSE_CODES_OF_OUR_OWN = 4000


def frame(message: FromServer) -> bytes:
    """A message as a WebSocket frame. A server's frames are not masked, so one serves the whole table."""
    text = msgspec.json.encode(message)
    if len(text) < 126:
        return struct.pack("!BB", _FINAL_TEXT_FRAME, len(text)) + text
    if len(text) < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT_FRAME, 126, len(text)) + text
    return struct.pack("!BBQ", _FINAL_TEXT_FRAME, 127, len(text)) + text


class Phone:
    __slots__ = ("_socket", "_transport", "client", "holds", "key", "language")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, client: str, language: str) -> None:
        self._socket = socket
        self._transport = transport
        self.client = client
        self.language = language
        self.key: str | None = None
        self.holds: tuple[list[int], bool] | None = None  # the seats and the host's role, as it was last told

    def send(self, message: FromServer) -> None:
        self.write(frame(message))

    def write(self, data: bytes) -> None:
        if self._socket.closed or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > MAX_UNREAD:
            # It gets the whole view when it connects again, so nothing is lost.
            self._transport.abort()
        else:
            self._transport.write(data)

    def turn_away(self, error: DicecupError) -> asyncio.Task[bool]:
        status, problem = refusal(error, self.language)
        self.send(FromServer(error=problem))
        return spawn(self._socket.close(code=_CLOSE_CODES_OF_OUR_OWN + status, drain=False))
