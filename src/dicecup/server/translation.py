"""Between HTTP and the service: a request in, a reply out."""

from contextlib import AsyncExitStack
from email.utils import formatdate

from aiohttp import web
from aiohttp.typedefs import Handler

from dicecup.server.addresses import client_of
from dicecup.server.bodies import MAX_BODY, read_bytes
from dicecup.server.options import Options
from dicecup.server.uploads import Uploads
from dicecup.service.call import JSON, Reply, Request
from dicecup.service.operation import ANY_FILE, Operation
from dicecup.service.service import Service
from dicecup.words import DEFAULT_LANGUAGE, LANGUAGES

SERVICE = web.AppKey("service", Service)
OPTIONS = web.AppKey("options", Options)
UPLOADS = web.AppKey("uploads", Uploads)
# A page's first load has the games, and a whole hall asks for its tournament. No stranger can put text into either,
# so their size betrays no secret.
_COMPRESSED = ("/api/games", "/api/tournaments/{id}")


def handler_for(operation: Operation) -> Handler:
    signature = operation.signature

    async def handle(request: web.Request) -> web.Response:
        async with AsyncExitStack() as held:

            async def read_body() -> bytes:
                if signature.body == ANY_FILE:
                    upload = request.app[UPLOADS].received(request, client(request), signature.largest_body)
                    return await held.enter_async_context(upload)
                return await read_bytes(request, signature.largest_body or MAX_BODY)

            asked = Request(
                request.match_info,
                request.query,
                read_body,
                bearer(request),
                client(request),
                language(request),
                request.headers.get("If-None-Match", ""),
            )
            reply = await operation.perform(request.app[SERVICE], asked)
            answer = response(reply)
            if reply.status == 304:  # It has no body to tell the time, which a round's clock needs.
                answer.headers["Date"] = formatdate(request.app[SERVICE].runtime.clock(), usegmt=True)
            elif signature.path.startswith(_COMPRESSED) and reply.media_type == JSON:
                answer.enable_compression()
            return answer

    return handle


def response(reply: Reply) -> web.Response:
    headers = {"Content-Type": reply.media_type}
    if reply.file_name:
        headers["Content-Disposition"] = f'attachment; filename="{reply.file_name}"'
    if reply.etag:
        headers["ETag"] = reply.etag
    if reply.retry_after is not None:
        headers["Retry-After"] = str(reply.retry_after)
    return web.Response(body=reply.body, status=reply.status, headers=headers)


def client(request: web.Request) -> str:
    return client_of(request, request.app[OPTIONS])


def language(request: web.Request) -> str:
    wanted = (part.strip()[:2].lower() for part in request.headers.get("Accept-Language", "").split(","))
    return next((each for each in wanted if each in LANGUAGES), DEFAULT_LANGUAGE)


def bearer(request: web.Request) -> str | None:
    """Another scheme is no key: a proxy in front may ask for a password of its own."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else None
