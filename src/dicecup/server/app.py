"""Puts the server together."""

import asyncio
from collections.abc import AsyncIterator
from functools import cache

from aiohttp import web
from aiohttp.typedefs import Handler

from dicecup.games.errors import DicecupError
from dicecup.server import clubs
from dicecup.server.api import answer
from dicecup.server.limits import REQUESTS, Limits
from dicecup.server.openapi import openapi_document
from dicecup.server.options import Options
from dicecup.server.refusals import Refusal, language_of, refusal
from dicecup.server.routes import about, history, live, polling, tables
from dicecup.server.routes.pages import add_pages, page_meant
from dicecup.server.services import SERVICES, Services
from dicecup.server.solvers import Solvers
from dicecup.server.tables import Tables
from dicecup.server.tasks import spawn
from dicecup.store import Store

_TIDY_EVERY = 60.0
_SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def make_app(store: Store, options: Options) -> web.Application:
    limits = Limits(options.rate_limit)
    solvers = Solvers(limits)
    app = web.Application(middlewares=[_guard])
    app[SERVICES] = Services(options, store, limits, solvers, Tables(store, options, solvers))
    routes = [*tables.routes, *live.routes, *polling.routes, *history.routes, *about.routes, *clubs.setup(app)]
    app.add_routes(web.route(route.method, route.path, route.handler) for route in routes)
    document = cache(lambda: openapi_document(routes))

    async def openapi(request: web.Request) -> web.Response:
        return answer(document())

    app.router.add_get("/api/openapi.json", openapi)
    add_pages(app)
    app.on_shutdown.append(_stop_working)
    live.setup(app)
    app.on_shutdown.append(polling.close)
    app.cleanup_ctx.append(_tidying)
    return app


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Counts the request, and gives every refusal one form."""
    try:
        request.app[SERVICES].spend(REQUESTS, request)
        response = await handler(request)
    except DicecupError as error:
        status, problem = refusal(error, language_of(request))
        response = answer(Refusal(problem), status)
        if "seconds" in error.facts:
            response.headers["Retry-After"] = str(error.facts["seconds"])
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as error:
        response = _no_such_route(request, error.status)
    if not response.prepared:
        response.headers.update(_SAFETY_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
    return response


def _no_such_route(request: web.Request, status: int) -> web.Response:
    """A person is sent on to a page, and a program is told what is wrong."""
    if request.method == "GET" and not request.path.startswith(("/api/", "/static/", "/words/")):
        page = page_meant(request.path)
        if page != "/" or "text/html" in request.headers.get("Accept", ""):
            return web.Response(status=302, headers={"Location": page})
    return answer(Refusal(refusal(DicecupError("no-such-route"), language_of(request))[1]), status)


async def _stop_working(app: web.Application) -> None:
    app[SERVICES].tables.close()
    app[SERVICES].solvers.close()


async def _tidying(app: web.Application) -> AsyncIterator[None]:
    services = app[SERVICES]

    async def tidy() -> None:
        while True:
            await asyncio.sleep(_TIDY_EVERY)
            services.tables.forget_the_idle()
            services.limits.forget_the_quiet()
            services.solvers.rest_the_idle()

    task = spawn(tidy())
    yield
    task.cancel()
