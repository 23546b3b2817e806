"""Puts aiohttp in front of the service."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from dicecup.errors import DicecupError, Unknown
from dicecup.jobs.capped import run_capped
from dicecup.jobs.solver_process import SolverProcess
from dicecup.jobs.threads import run_in_thread
from dicecup.server import notices, polling, sharing, websocket
from dicecup.server.addresses import came_safely
from dicecup.server.connections import Connections
from dicecup.server.openapi import openapi_document
from dicecup.server.options import Options
from dicecup.server.pages import page_meant, page_routes
from dicecup.server.translation import OPTIONS, SERVICE, UPLOADS, client, handler_for, language, response
from dicecup.server.uploads import Uploads
from dicecup.service.call import Reply
from dicecup.service.limits import MAX_UPLOAD_BYTES, REQUESTS
from dicecup.service.operation import refused
from dicecup.service.operations import OPERATIONS
from dicecup.service.runtime import Runtime, SolverWorkers
from dicecup.service.service import Service
from dicecup.service.tasks import spawn
from dicecup.store import Store

CONNECTIONS = web.AppKey("connections", Connections)
_REST_EVERY = 60.0
_SAFETY_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def make_app(store: Store, options: Options) -> web.Application:
    app = web.Application()
    app[OPTIONS], app[UPLOADS] = options, Uploads(MAX_UPLOAD_BYTES)
    _add_service(app, store, options)
    sockets, pollers = _add_live_links(app, options)
    operations = [(operation.signature, handler_for(operation)) for operation in OPERATIONS]
    routes = [
        *(web.route(signature.method, signature.path, handler) for signature, handler in operations),
        web.post(polling.SIGNATURE.path, pollers.handle),
        web.get(sharing.SIGNATURE.path, sharing.server_info),
        web.get("/api/openapi.json", _openapi),
        web.get("/legal", notices.legal_notice),
        *page_routes(options.site),
        web.route("*", "/{path:(?s:.*)}", _no_such_route),
    ]
    # A socket guards itself. With a middleware, each would hold its frames for as long as it is open.
    app.router.add_get(websocket.SIGNATURE.path, sockets.handle)
    app.add_routes(web.route(route.method, route.path, _guarded(route.handler)) for route in routes)
    app.on_response_prepare.append(_add_safety_headers)
    return app


def _add_service(app: web.Application, store: Store, options: Options) -> None:
    processes = [
        SolverProcess(niceness=1, rests_after=3600),
        SolverProcess(niceness=5, rests_after=3600),
        SolverProcess(niceness=10, rests_after=0),
    ]
    app[SERVICE] = Service(
        Runtime(
            store,
            SolverWorkers(*processes),
            run_slow=run_in_thread,
            run_capped=run_capped,
            rate_limit=options.rate_limit,
            pace=options.pace,
            clock=options.clock,
            new_seed=options.new_seed,
        )
    )

    async def rest_the_idle() -> None:
        while True:
            await asyncio.sleep(_REST_EVERY)
            for process in processes:
                process.rest_if_idle()

    resting = spawn(rest_the_idle())

    async def stop(app: web.Application) -> None:
        resting.cancel()
        app[SERVICE].close()
        for process in processes:
            process.close()

    app.on_shutdown.append(stop)


def _add_live_links(app: web.Application, options: Options) -> tuple[websocket.Sockets, polling.Pollers]:
    connections = app[CONNECTIONS] = Connections(options.rate_limit)
    sockets, pollers = websocket.Sockets(connections), polling.Pollers(connections)

    async def stop(app: web.Application) -> None:
        connections.accepting = False
        pollers.close()
        await sockets.close()

    app.on_shutdown.append(stop)
    return sockets, pollers


@cache
def _document() -> bytes:
    return msgspec.json.encode(openapi_document())


async def _openapi(request: web.Request) -> web.Response:
    return response(Reply(await run_in_thread(_document)))


def _guarded(handler: Callable[[web.Request], Awaitable[web.StreamResponse]]) -> Handler:
    """Turns away plain http from the internet, counts the request, and gives every refusal one form."""

    async def guard(request: web.Request) -> web.StreamResponse:
        if not came_safely(request, request.app[OPTIONS]):
            return notices.https_needed(request)
        try:
            request.app[SERVICE].limits.spend(REQUESTS, client(request))
            return await handler(request)
        except DicecupError as error:
            return response(refused(error, language(request)))

    return guard


async def _add_safety_headers(request: web.Request, answer: web.StreamResponse) -> None:
    if not isinstance(answer, web.WebSocketResponse):
        for name, value in _SAFETY_HEADERS.items():
            answer.headers.setdefault(name, value)


async def _no_such_route(request: web.Request) -> web.StreamResponse:
    """A person is sent on to a page, and a program is told what is wrong."""
    if request.method == "GET" and not request.path.startswith(("/api/", "/static", "/words/", "/packs/")):
        page = page_meant(request.path)
        if page != "/" or "text/html" in request.headers.get("Accept", ""):
            return web.Response(status=302, headers={"Location": page})
    takes_other_methods = any(operation.pattern.fullmatch(request.path) for operation in OPERATIONS)
    reply = refused(Unknown("no-such-route"), language(request))
    return response(reply._replace(status=405) if takes_other_methods else reply)
