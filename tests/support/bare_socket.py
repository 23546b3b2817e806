"""A WebSocket client with no manners: it sends the frames that it is given, and reads only when told to."""

import asyncio
import itertools
import json
import socket

from websockets.frames import Opcode

# The key and its answer are the example of RFC 6455.
HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: keep-alive, Upgrade\r\n"
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate\r\n\r\n"
)
ACCEPT = b"Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"


def client_frame(payload, opcode=Opcode.TEXT, final=True, mask=b"\x37\xfa\x21\x3d"):
    payload = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    size = len(payload)
    length = (
        bytes([128 + size])
        if size < 126
        else b"\xfe" + size.to_bytes(2)
        if size < 2**16
        else b"\xff" + size.to_bytes(8)
    )
    return bytes([128 * final + opcode]) + length + mask + bytes(a ^ b for a, b in zip(payload, itertools.cycle(mask)))


class BareSocket(socket.socket):
    @classmethod
    async def open(cls, server, code, hello=None):
        self = cls()
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        self.setblocking(False)
        await asyncio.get_running_loop().sock_connect(self, ("127.0.0.1", server.port))
        await self.say(HANDSHAKE.format(path=f"/api/tables/{code}/live").encode())
        answer = b""
        while not answer.endswith(b"\r\n\r\n"):
            answer += await self._exactly(1)
        assert answer.startswith(b"HTTP/1.1 101 ")
        assert ACCEPT in answer
        assert b"deflate" not in answer
        if hello is not None:
            await self.say(client_frame(hello))
            assert [list(json.loads((await self.hear())[1])) for _ in range(2)] == [["view", "you"], ["present"]]
        return self

    async def say(self, data):
        await asyncio.get_running_loop().sock_sendall(self, data)

    async def hear(self):
        """The next frame's opcode and payload."""
        first, length = await self._exactly(2)
        if length > 125:
            length = int.from_bytes(await self._exactly(2 if length == 126 else 8))
        return first - 128, await self._exactly(length)

    async def _exactly(self, count):
        data = b""
        while len(data) < count:
            if not (more := await asyncio.get_running_loop().sock_recv(self, count - len(data))):
                raise ConnectionResetError
            data += more
        return data
