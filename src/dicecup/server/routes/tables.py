"""Opening a table, sitting down at it, and moving."""

from aiohttp import web
from msgspec import Struct, structs

from dicecup.server.api import Routes, answer, read_json
from dicecup.server.keys import hashed, hashed_bearer, new_key, own_or_new_key
from dicecup.server.limits import NEW_TABLES
from dicecup.server.services import SERVICES
from dicecup.table import seating
from dicecup.table.commands import Command, Joining, Sender
from dicecup.table.events import Amended
from dicecup.table.rights import require_field, require_host
from dicecup.table.settings import SettingsChange, first_settings
from dicecup.table.state import State
from dicecup.table.view import View
from dicecup.table.viewing import view_of

routes = Routes()


class NewTable(SettingsChange, frozen=True):
    """`game` is needed; `rules` names a preset, and `house` overrides it."""

    key: str | None = None


class TableOpened(Struct):
    code: str
    key: str


class TableDeleted(Struct):
    code: str


class Seated(Struct):
    seat: int
    key: str


class TicketWanted(Struct, forbid_unknown_fields=True):
    seat: int


class TicketIssued(Struct):
    ticket: str
    until: float


@routes.add("POST", "/api/tables", body=NewTable, answer=TableOpened)
async def create_table(request: web.Request) -> web.Response:
    """Opens a table. The key is the host's, who need not sit."""
    services = request.app[SERVICES]
    wanted = await read_json(request, NewTable)
    require_field(wanted.game, "game")
    settings = first_settings(SettingsChange(*structs.astuple(wanted)[:-1]))
    key = own_or_new_key(request, wanted.key)
    services.spend(NEW_TABLES, request)
    return answer(TableOpened(await services.tables.create(settings, key), key))


@routes.add("GET", "/api/tables/{code}", answer=View)
async def view_table(request: web.Request) -> web.Response:
    """The view."""
    services = request.app[SERVICES]
    room = await services.room(request, hashed_bearer(request))
    return answer(view_of(room.state, services.options.pace))


@routes.add("DELETE", "/api/tables/{code}", answer=TableDeleted)
async def delete_table(request: web.Request) -> web.Response:
    """Deletes the table with its games and its tab; a club keeps its results. For the host's key."""
    services, key = request.app[SERVICES], hashed_bearer(request)
    room = await services.room(request, key)
    require_host(room.state.table, Sender(key, services.options.clock(), services.options.new_seed))
    await services.tables.delete(room.code)
    return answer(TableDeleted(room.code))


@routes.add("POST", "/api/tables/{code}/seats", body=Joining, answer=Seated)
async def take_seat(request: web.Request) -> web.Response:
    """Takes a seat by name or by ticket; with the host's key, seats a bot."""
    joining = await read_json(request, Joining)
    key = own_or_new_key(request, joining.key)
    room = await request.app[SERVICES].room(request, hashed(key), refresh=False)
    seat = 0

    def sit_down(state: State, sender: Sender) -> Amended | None:
        nonlocal seat
        if joining.ticket is not None:
            event = seating.redeem_ticket(state, hashed(joining.ticket), sender)
        elif joining.bot:
            event = Amended((seating.seat_bot(state, joining.name, joining.bot, sender),))
        else:
            event = Amended((seating.join(state, require_field(joining.name, "name"), sender),))
        seat = event.seats[0].id
        return None if event.seats[0] in state.table.seats else event

    await room.commit(await room.knowing_the_club(sit_down), hashed(key))
    return answer(Seated(seat, key))


@routes.add("POST", "/api/tables/{code}/tickets", body=TicketWanted, answer=TicketIssued)
async def issue_ticket(request: web.Request) -> web.Response:
    """A secret that moves a seat to another phone, once. For the seat's own key and the host's."""
    wanted, key, ticket = await read_json(request, TicketWanted), hashed_bearer(request), new_key()
    services = request.app[SERVICES]
    room = await services.room(request, key, refresh=False)
    until = services.options.clock() + seating.TICKET_LASTS
    await room.commit(lambda state, sender: seating.issue_ticket(state, wanted.seat, hashed(ticket), sender), key)
    return answer(TicketIssued(ticket, until))


@routes.add("POST", "/api/tables/{code}/moves", body=Command, answer=View)
async def make_move(request: web.Request) -> web.Response:
    """Makes a move, once for each id."""
    services = request.app[SERVICES]
    command, key = await read_json(request, Command), hashed_bearer(request)
    room = await services.room(request, key, refresh=False)
    await room.submit(command, key)
    return answer(view_of(room.state, services.options.pace))
