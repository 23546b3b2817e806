"""Clubs on the server: their logs, their reviews and their routes."""

from contextlib import suppress

from aiohttp import web

from dicecup.server.api import Route
from dicecup.server.clubs import book_routes, club_routes, sheet_routes
from dicecup.server.clubs.clubhouse import CLUBHOUSE, Clubhouse
from dicecup.server.room import Directory
from dicecup.server.services import SERVICES
from dicecup.table.errors import Unknown


def setup(app: web.Application) -> list[Route]:
    clubhouse = app[CLUBHOUSE] = Clubhouse(app[SERVICES])

    async def directory_of(log: str | None) -> Directory:
        if log:
            with suppress(Unknown):
                return await clubhouse.ledgers.directory(log)
        return lambda name: None

    app[SERVICES].tables.directory_of = directory_of

    async def close(_: web.Application) -> None:
        clubhouse.close()

    app.on_shutdown.append(close)
    return [*club_routes.routes, *book_routes.routes, *sheet_routes.routes]
