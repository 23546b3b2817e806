"""Opening a table, sitting down at it, moving, and deleting it."""

from msgspec import Struct

from dicecup.club.events import Closed
from dicecup.club.links import role_of
from dicecup.errors import Forbidden
from dicecup.service.call import ApiCall
from dicecup.service.keys import hashed, new_key
from dicecup.service.limits import NEW_TABLES
from dicecup.service.operation import Operations
from dicecup.table import claims, copying, seating
from dicecup.table.commands import Command, Joining, Sender
from dicecup.table.events import Amended
from dicecup.table.make_view import view_of
from dicecup.table.rights import require_field, require_host
from dicecup.table.settings import SettingsChange, first_settings
from dicecup.table.state import State
from dicecup.table.view import View

# A copy is paid for as one new table more for so many entries.
_ENTRIES_A_TABLE = 500

operations = Operations()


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


class ClaimWanted(Struct, forbid_unknown_fields=True):
    """`club_key` is the key that keeps score in the table's club."""

    seat: int | None = None
    key: str | None = None
    club_key: str = ""


class CopyWanted(Struct, forbid_unknown_fields=True):
    seat: int | None = None
    key: str | None = None


class Claimed(Struct):
    key: str


class TicketIssued(Struct):
    ticket: str
    until: float


@operations.add("POST", "/api/tables")
async def create_table(call: ApiCall, body: NewTable) -> TableOpened:
    """Opens a table. The key is the host's, who need not sit."""
    require_field(body.game, "game")
    settings = first_settings(body)
    key = call.own_or_new_key(body.key)
    call.spend(NEW_TABLES)
    return TableOpened(await call.service.tables.create(settings, key), key)


@operations.add("GET", "/api/tables/{code}")
async def view_table(call: ApiCall) -> View:
    """The view."""
    return view_of((await call.table()).state, call.service.runtime.pace)


@operations.add("DELETE", "/api/tables/{code}")
async def delete_table(call: ApiCall) -> TableDeleted:
    """Deletes the table with its games and its tab; a club keeps its results. For the host's key."""
    service, table = call.service, await call.table()
    require_host(table.state.table, call.sender)
    if table.state.table.fixture:
        raise Forbidden("tournament-table-stays")
    claims.require_settled(table.state.table, call.sender)
    if log := await service.clubs.of_table(table.state.table.club):
        await log.change(lambda club: [Closed([table.id], deleted=True)] if table.id in club.tables else [])
    await service.tables.delete(table.id)
    return TableDeleted(table.id)


@operations.add("POST", "/api/tables/{code}/seats")
async def take_seat(call: ApiCall, body: Joining) -> Seated:
    """Takes a seat by name or by ticket; with the host's key, seats a bot."""
    key = call.own_or_new_key(body.key)
    table = await call.table(hashed(key), refresh=False)
    seat = 0

    def sit_down(state: State, sender: Sender) -> Amended | None:
        nonlocal seat
        if body.ticket is not None:
            event = seating.redeem_ticket(state, hashed(body.ticket), sender)
        elif body.bot:
            event = Amended((seating.seat_bot(state, body.name, body.bot, sender),))
        else:
            event = Amended((seating.join(state, require_field(body.name, "name"), sender),))
        seat = event.seats[0].id
        return None if event.seats[0] in state.table.seats else event

    await table.commit(await call.service.tables.knowing_the_club(table, sit_down), hashed(key))
    return Seated(seat, key)


@operations.add("POST", "/api/tables/{code}/tickets")
async def issue_ticket(call: ApiCall, body: TicketWanted) -> TicketIssued:
    """A secret that moves a seat to another phone, once. For the seat's own key and the host's."""
    table, ticket = await call.table(refresh=False), new_key()
    until = call.now + seating.TICKET_LASTS
    await table.commit(
        lambda state, sender: seating.issue_ticket(state, body.seat, hashed(ticket), sender), call.hashed_key
    )
    return TicketIssued(ticket, until)


@operations.add("POST", "/api/tables/{code}/claims")
async def claim_place(call: ApiCall, body: ClaimWanted) -> Claimed:
    """Asks for the place of the phone that holds `seat`, or else for the host's role; or takes a place back."""
    key = call.own_or_new_key(body.key)
    table = await call.table(hashed(key))
    club = await call.service.clubs.of_table(table.state.table.counts_for if body.club_key else None)
    keeps_the_club = club is not None and role_of(await club.links(), body.club_key) == "keep"
    await table.commit(lambda state, sender: claims.ask(state, body.seat, sender, keeps_the_club), hashed(key))
    return Claimed(key)


@operations.add("POST", "/api/tables/{code}/copies")
async def copy_table(call: ApiCall, body: CopyWanted) -> TableOpened:
    """Opens a table with this one's names, tab and game. The key is its host's, and `seat` is the sender's own."""
    key = call.own_or_new_key(body.key)
    table = await call.table(hashed(key))
    copying.require_copyable(table.state)
    call.spend(NEW_TABLES)
    call.service.limits.charge(NEW_TABLES, call.request.client, table.state.version // _ENTRIES_A_TABLE)
    return TableOpened(await call.service.tables.copy(table, body.seat, key), key)


@operations.add("POST", "/api/tables/{code}/moves")
async def make_move(call: ApiCall, body: Command) -> View:
    """Makes a move, once for each id."""
    table = await call.table(refresh=False)
    await call.service.tables.submit(table, body, call.hashed_key)
    return view_of(table.state, call.service.runtime.pace)
