"""Puts aiohttp in front of the service."""

import asyncio
from functools import cache

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from dicecup.club.sheets.grid import MAX_FILE_BYTES
from dicecup.errors import DicecupError, Unknown
from dicecup.jobs.capped import run_capped
from dicecup.jobs.solver_process import SolverProcess
from dicecup.jobs.threads import run_in_thread
from dicecup.server import polling, sharing, websocket
from dicecup.server.connections import Connections
from dicecup.server.openapi import openapi_document
from dicecup.server.options import Options
from dicecup.server.pages import add_pages, page_meant
from dicecup.server.translation import OPTIONS, SERVICE, UPLOADS, client, handler_for, language, response
from dicecup.server.uploads import Uploads
from dicecup.service.limits import REQUESTS
from dicecup.service.operations import OPERATIONS
from dicecup.service.operations.call import Reply
from dicecup.service.operations.operation import refused
from dicecup.service.runtime import Runtime, SolverWorkers
from dicecup.service.service import Service
from dicecup.service.tasks import spawn
from dicecup.store import Store

CONNECTIONS = web.AppKey("connections", Connections)
_REST_EVERY = 60.0
_SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def make_app(store: Store, options: Options) -> web.Application:
    app = web.Application(middlewares=[_guard])
    app[OPTIONS], app[UPLOADS] = options, Uploads(MAX_FILE_BYTES)
    _add_service(app, store, options)
    _add_live_links(app, options)
    for operation in (*OPERATIONS, *sharing.operations):
        app.add_routes([web.route(operation.signature.method, operation.signature.path, handler_for(operation))])
    app.router.add_get(sharing.SIGNATURE.path, sharing.server_info)
    app.router.add_get("/api/openapi.json", _openapi)
    add_pages(app)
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


def _add_live_links(app: web.Application, options: Options) -> None:
    connections = app[CONNECTIONS] = Connections(options.rate_limit)
    sockets, pollers = websocket.Sockets(connections), polling.Pollers(connections)
    app.router.add_get(websocket.SIGNATURE.path, sockets.handle)
    app.router.add_post(polling.SIGNATURE.path, pollers.handle)

    async def stop(app: web.Application) -> None:
        connections.accepting = False
        pollers.close()
        await sockets.close()

    app.on_shutdown.append(stop)


@cache
def _document() -> bytes:
    return msgspec.json.encode(openapi_document())


async def _openapi(request: web.Request) -> web.Response:
    return response(Reply(await run_in_thread(_document)))


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Counts the request, and gives every refusal one form."""
    try:
        request.app[SERVICE].limits.spend(REQUESTS, client(request))
        answer = await handler(request)
    except DicecupError as error:
        answer = response(refused(error, language(request)))
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as error:
        answer = _no_such_route(request, error.status)
    if not answer.prepared:
        answer.headers.update(_SAFETY_HEADERS)
        answer.headers.setdefault("Cache-Control", "no-store")
    return answer


def _no_such_route(request: web.Request, status: int) -> web.Response:
    """A person is sent on to a page, and a program is told what is wrong."""
    if request.method == "GET" and not request.path.startswith(("/api/", "/static/", "/words/")):
        page = page_meant(request.path)
        if page != "/" or "text/html" in request.headers.get("Accept", ""):
            return web.Response(status=302, headers={"Location": page})
    return response(refused(Unknown("no-such-route"), language(request))._replace(status=status))
