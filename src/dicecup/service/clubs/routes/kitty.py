"""A club's kitty: its accounts, bookings, and who was there on a night."""

from datetime import date
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, structs

from dicecup.club.bookings import BookingKind
from dicecup.club.kitty import changes
from dicecup.club.kitty.accounts import LINES_A_PAGE, Accounts, Attendance, Statement, accounts, attendance, statement
from dicecup.club.nights import read_night
from dicecup.club.people import MAX_PEOPLE
from dicecup.club.settings import MAX_CENTS
from dicecup.club.views import BookingView, booking_view
from dicecup.errors import DicecupError
from dicecup.service.clubs.routes.club_call import CLUB, ClubCall, Nights, may_keep, may_look
from dicecup.service.operation import Operations
from dicecup.table.settings import Word

_NIGHT = CLUB + "/nights/{date}"

operations = Operations()


class NewBooking(Struct, forbid_unknown_fields=True):
    """`id` is the sender's own text: sent again, it is booked once. Without a `night` it is tonight's.

    A fine or a payment has a `name`. A fine can have `names`, who owe it each. An expense or income has a `reason`.
    """

    id: Word
    kind: BookingKind
    cents: Annotated[int, Meta(ge=1, le=MAX_CENTS, description="In the currency's smallest unit.")]
    name: str | None = None
    names: Annotated[list[str], Meta(max_length=MAX_PEOPLE)] = []
    night: date | None = None
    reason: str = ""


class BookingChange(Struct, forbid_unknown_fields=True):
    struck: bool


class Excuse(Struct, forbid_unknown_fields=True):
    name: str
    excused: bool = True


class WhichLines(Nights):
    """One person's by `name`, or only those of the `box`, which are nobody's."""

    name: str | None = None
    box: bool = False
    skip: Annotated[int, Meta(ge=0, le=10**9)] = 0
    count: Annotated[int, Meta(ge=1, le=1_000)] = LINES_A_PAGE


@operations.add("GET", CLUB + "/kitty", may_look)
async def view_kitty(call: ClubCall, query: Nights) -> Accounts:
    """What each person was charged, has paid and owes, and what should be in the box."""
    return await call.club.read(lambda club: accounts(club, query.period, club.tonight(call.now)))


@operations.add("GET", CLUB + "/kitty/lines", may_look)
async def view_statement(call: ClubCall, query: WhichLines) -> Statement:
    """The charges and payments of one person or of all, newest first."""
    which = query.name, query.box, query.skip, query.count
    return await call.club.read(lambda club: statement(club, query.period, club.tonight(call.now), *which))


@operations.add("POST", CLUB + "/bookings", may_keep)
async def book(call: ClubCall, body: NewBooking) -> BookingView:
    """Books a fine, a payment, an expense or other income."""
    if body.name is not None and body.names:
        raise DicecupError("booking-names")
    names = body.names if body.name is None else [body.name]
    await call.change(
        lambda club: changes.book(club, call.now, body.id, body.kind, body.cents, names, body.night, body.reason)
    )
    return await call.club.read(lambda club: booking_view(club.bookings[club.booked[None, body.id]]))


@operations.add("PATCH", CLUB + "/bookings/{booking:[0-9]+}", may_keep)
async def strike_booking(call: ClubCall, body: BookingChange) -> BookingView:
    """Takes a booking back, or lets someone off an absence or a month's dues; or lets that count again."""
    number = call.number_in_path("booking")
    await call.change(lambda club: changes.strike(club, call.now, number, body.struck))
    return await call.club.read(lambda club: changes.find_booking(club, call.now, number))


@operations.add("GET", _NIGHT, may_look)
async def view_night(call: ClubCall) -> Attendance:
    """Who played, who was absent or excused, and what being absent costs."""
    return await call.club.read(partial(attendance, night=_night(call)))


@operations.add("POST", _NIGHT + "/close", may_keep)
async def close_night(call: ClubCall) -> Attendance:
    """Charges each regular who was not there. Sent again, it charges nothing more."""
    await call.change(partial(changes.close_night, now=call.now, night=_night(call)))
    return await view_night(call)


@operations.add("POST", _NIGHT + "/reopen", may_keep)
async def reopen_night(call: ClubCall) -> Attendance:
    """Takes back what closing the night has charged."""
    await call.change(partial(changes.reopen_night, now=call.now, night=_night(call)))
    return await view_night(call)


@operations.add("POST", _NIGHT + "/excuse", may_keep)
async def excuse(call: ClubCall, body: Excuse) -> Attendance:
    """Spares someone the charge for being absent, before the night is closed or after."""
    await call.change(partial(changes.excuse, now=call.now, night=_night(call), **structs.asdict(body)))
    return await view_night(call)


def _night(call: ClubCall) -> date:
    return read_night(call.request.path["date"])
