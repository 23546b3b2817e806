"""Routes declared with their message types, which check each body and make the OpenAPI document."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from dicecup.games.errors import DicecupError
from dicecup.server.limits import MAX_BODY
from dicecup.server.refusals import TooLarge, TooSlow

Message = TypeVar("Message")

# A body may pause this long. In all it has that long, and the time that the largest would take on a slow line.
LONGEST_PAUSE = 20.0
_SLOW_LINE = 100_000  # bytes a second


class Route(NamedTuple):
    method: str
    path: str
    handler: Handler
    body: Any  # a message type, a media type such as "text/csv", or None
    answer: Any


class Routes:
    """Handlers by method and path. A handler's docstring describes it in the OpenAPI document."""

    def __init__(self) -> None:
        self._routes: list[Route] = []

    def add(self, method: str, path: str, *, body: Any = None, answer: Any = None) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self._routes.append(Route(method, path, handler, body, answer))
            return handler

        return register

    def __iter__(self) -> Iterator[Route]:
        return iter(self._routes)


def parse(data: bytes | str, kind: type[Message]) -> Message:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DicecupError("bad-message", detail=str(error)) from None


async def read_bytes(request: web.Request, most: int = MAX_BODY, take: Callable[[int], None] | None = None) -> bytes:
    """The body, if it comes whole and in time. `take` is told the size of each piece, and may refuse it."""
    data = bytearray()
    clock = asyncio.get_running_loop().time
    deadline = clock() + LONGEST_PAUSE + most / _SLOW_LINE
    try:
        while (request.content_length or 0) <= most:
            async with asyncio.timeout_at(min(deadline, clock() + LONGEST_PAUSE)):
                chunk = await request.content.readany()
            if not chunk:
                return bytes(data)
            if len(data) + len(chunk) > most:
                break
            if take:
                take(len(chunk))
            data += chunk
    except TimeoutError:
        raise TooSlow("too-slow") from None
    except (web.RequestPayloadError, ConnectionError):
        raise DicecupError("bad-message", detail="the body cannot be read") from None
    finally:
        data.clear()  # An error's traceback would keep it.
    raise TooLarge("too-large", kilobytes=most // 1024)


async def read_json(request: web.Request, kind: type[Message], most: int = MAX_BODY) -> Message:
    return parse(await read_bytes(request, most), kind)


def answer(message: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(message), status=status, content_type="application/json")
