"""WebSocket frames (RFC 6455) as a server writes and reads them, without extensions."""

import struct

from aiohttp import WSCloseCode

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
_FINAL, _MASKED = 0x80, 0x80
_LONGEST_SHORT = 125
_LENGTH_BYTES = {126: 2, 127: 8}


class BadFrame(Exception):
    def __init__(self, close_code: WSCloseCode) -> None:
        self.close_code = close_code


def frame(payload: bytes, opcode: int = TEXT) -> bytes:
    """A server's frames are not masked, so one serves the whole table."""
    if len(payload) <= _LONGEST_SHORT:
        return struct.pack("!BB", _FINAL | opcode, len(payload)) + payload
    if len(payload) < 2**16:
        return struct.pack("!BBH", _FINAL | opcode, 126, len(payload)) + payload
    return struct.pack("!BBQ", _FINAL | opcode, 127, len(payload)) + payload


class Reader:
    """Add what arrives to `unread`, and `take` the messages out. The JSON reader checks their UTF-8."""

    __slots__ = ("_begun", "_longest", "unread")

    def __init__(self, longest: int) -> None:
        self.unread = bytearray()
        self._longest = longest
        self._begun: tuple[int, bytes] | None = None  # a message whose last fragment is still to come

    def take(self) -> tuple[int, bytes] | None:
        """The opcode and payload of the next frame, if it is all here. A fragment but the last gives CONTINUATION."""
        unread = self.unread
        if len(unread) < 2:
            return None
        final, opcode, length = unread[0] & _FINAL, unread[0] & ~_FINAL, unread[1] & ~_MASKED
        self._check(final, opcode, length, masked=unread[1] & _MASKED)
        mask_at = 2 + _LENGTH_BYTES.get(length, 0)
        if length > _LONGEST_SHORT:
            length = int.from_bytes(unread[2:mask_at])  # Never too high, should part of it be missing yet.
        so_far = self._begun[1] if self._begun and opcode == CONTINUATION else b""
        if len(so_far) + length > self._longest:
            raise BadFrame(WSCloseCode.MESSAGE_TOO_BIG)
        start = mask_at + 4
        if len(unread) < start + length:
            return None
        payload = so_far + _unmasked(unread[start : start + length], unread[mask_at:start])
        del unread[: start + length]
        if self._begun and opcode == CONTINUATION:
            opcode, self._begun = self._begun[0], None
        if final:
            return opcode, payload
        self._begun = opcode, payload
        return CONTINUATION, b""

    def _check(self, final: int, opcode: int, length: int, masked: int) -> None:
        """`opcode` includes the reserved bits, which no frame may set."""
        if opcode in (CLOSE, PING, PONG):
            allowed = bool(final) and length <= _LONGEST_SHORT
        else:
            allowed = opcode == CONTINUATION if self._begun else opcode in (TEXT, BINARY)
        if not (allowed and masked):
            raise BadFrame(WSCloseCode.PROTOCOL_ERROR)


def _unmasked(payload: bytearray, mask: bytearray) -> bytes:
    length = len(payload)
    return (int.from_bytes(payload) ^ int.from_bytes((mask * (length // 4 + 1))[:length])).to_bytes(length)
