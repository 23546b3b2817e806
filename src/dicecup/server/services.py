"""What a request's handler works with."""

from dataclasses import dataclass

from aiohttp import web

from dicecup.server.addresses import client_of
from dicecup.server.limits import WRONG_CODES, Limits, Rate, TooMany
from dicecup.server.options import Options
from dicecup.server.room import Room
from dicecup.server.solvers import Solvers
from dicecup.server.tables import Tables
from dicecup.store import Store
from dicecup.table.errors import Unknown


@dataclass(frozen=True, slots=True)
class Services:
    options: Options
    store: Store
    limits: Limits
    solvers: Solvers
    tables: Tables

    def client(self, request: web.Request) -> str:
        return client_of(request, self.options)

    def spend(self, rate: Rate, request: web.Request) -> None:
        self.limits.spend(rate, self.client(request))

    async def room(self, request: web.Request, key: str | None, refresh: bool = True) -> Room:
        """The table of the request's path.

        A client that has guessed too much learns nothing more, right or wrong. A table's own keys still get in, so
        that one prankster cannot end the night for the whole pub.
        """
        client = self.client(request)
        try:
            self.limits.check(WRONG_CODES, client)
            barred = None
        except TooMany as error:
            barred = error
        try:
            room = await self.tables.open(request.match_info["code"], refresh or bool(barred))
        except Unknown:
            if barred:
                raise barred from None
            self.limits.charge(WRONG_CODES, client)
            raise
        if room.state.table.knows(key):
            room.client = client
        elif barred:
            raise barred
        return room


SERVICES = web.AppKey("services", Services)
