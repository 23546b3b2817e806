"""Routes declared with their message types, which check each body and make the OpenAPI document."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from dicecup.games.errors import DicecupError
from dicecup.server.limits import MAX_BODY
from dicecup.server.refusals import TooLarge

Message = TypeVar("Message")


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


async def read_bytes(request: web.Request, most: int = MAX_BODY) -> bytes:
    data = bytearray()
    try:
        while len(data) <= most and (request.content_length or 0) <= most:
            if not (chunk := await request.content.readany()):
                return bytes(data)
            data += chunk
    except (web.RequestPayloadError, ConnectionError):
        raise DicecupError("bad-message", detail="the body cannot be read") from None
    raise TooLarge("too-large", kilobytes=most // 1024)


async def read_json(request: web.Request, kind: type[Message], most: int = MAX_BODY) -> Message:
    return parse(await read_bytes(request, most), kind)


def answer(message: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(message), status=status, content_type="application/json")
