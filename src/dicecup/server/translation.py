"""Between HTTP and the service: a request in, a reply out."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from aiohttp import web
from aiohttp.typedefs import Handler

from dicecup.server.addresses import client_of
from dicecup.server.bodies import MAX_BODY, read_bytes
from dicecup.server.options import Options
from dicecup.server.uploads import Uploads
from dicecup.service.call import Reply, Request
from dicecup.service.operation import ANY_FILE, Operation
from dicecup.service.service import Service
from dicecup.words import DEFAULT_LANGUAGE, LANGUAGES

SERVICE = web.AppKey("service", Service)
OPTIONS = web.AppKey("options", Options)
UPLOADS = web.AppKey("uploads", Uploads)
_AT_ONCE = 256 * 1024  # bytes
# A loop that never rests takes the interpreter's lock back too quickly for the store's thread to get it.
_PAUSE = 0.001
# What the games say of themselves is part of a page's first load, and holds no secret that its size could betray.
_COMPRESSED = "/api/games"


def handler_for(operation: Operation) -> Handler:
    async def handle(request: web.Request) -> web.Response:
        async with AsyncExitStack() as held:

            async def read_body() -> bytes:
                if operation.signature.body == ANY_FILE:
                    return await held.enter_async_context(request.app[UPLOADS].received(request, client(request)))
                return await read_bytes(request, operation.signature.largest_body or MAX_BODY)

            asked = Request(
                request.match_info, request.query, read_body, bearer(request), client(request), language(request)
            )
            answer = response(await operation.perform(request.app[SERVICE], asked))
            if operation.signature.path.startswith(_COMPRESSED):
                answer.enable_compression()
            return answer

    return handle


def response(reply: Reply) -> web.Response:
    headers = {"Content-Type": reply.media_type}
    if reply.file_name:
        headers["Content-Disposition"] = f'attachment; filename="{reply.file_name}"'
    if reply.retry_after is not None:
        headers["Retry-After"] = str(reply.retry_after)
    pieces = [reply.content] if isinstance(reply.content, bytes) else reply.content
    headers["Content-Length"] = str(size := sum(map(len, pieces)))
    body = reply.body if size <= _AT_ONCE else _bit_by_bit(pieces)
    return web.Response(body=body, status=reply.status, headers=headers)


async def _bit_by_bit(pieces: list[bytes]) -> AsyncIterator[bytes]:
    """Whole, a body would be copied and freed in one go, on the event loop."""
    while pieces:
        piece = pieces.pop(0)
        for start in range(0, len(piece), _AT_ONCE):
            yield piece[start : start + _AT_ONCE]
            await asyncio.sleep(_PAUSE)


def client(request: web.Request) -> str:
    return client_of(request, request.app[OPTIONS])


def language(request: web.Request) -> str:
    wanted = (part.strip()[:2].lower() for part in request.headers.get("Accept-Language", "").split(","))
    return next((each for each in wanted if each in LANGUAGES), DEFAULT_LANGUAGE)


def bearer(request: web.Request) -> str | None:
    """Another scheme is no key: a proxy in front may ask for a password of its own."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None
