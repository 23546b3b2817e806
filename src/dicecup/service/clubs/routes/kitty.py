"""A club's kitty: its accounts, bookings, and who was there on a night."""

from datetime import date
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, structs

from dicecup.club.events import MAX_CENTS, BookingKind
from dicecup.club.kitty import kitty_changes
from dicecup.club.kitty.accounts import LINES_A_PAGE, Accounts, Attendance, Statement, accounts, attendance, statement
from dicecup.club.nights import read_night
from dicecup.club.views import BookingView, booking_view
from dicecup.service.clubs.routes.club_call import CLUB, ClubCall, Nights, may_keep, may_look
from dicecup.service.operation import Operations
from dicecup.table.settings import Word

_NIGHT = CLUB + "/nights/{date}"

operations = Operations()


class NewBooking(Struct, forbid_unknown_fields=True):
    """`id` is the sender's own text: sent again, it is booked once. Without a `night` it is tonight's."""

    id: Word
    name: str
    kind: BookingKind
    cents: Annotated[int, Meta(ge=1, le=MAX_CENTS, description="In the currency's smallest unit.")]
    night: date | None = None
    reason: str = ""


class BookingChange(Struct, forbid_unknown_fields=True):
    struck: bool


class Excuse(Struct, forbid_unknown_fields=True):
    name: str
    excused: bool = True


class WhichLines(Nights):
    name: str | None = None
    skip: Annotated[int, Meta(ge=0, le=10**9)] = 0
    count: Annotated[int, Meta(ge=1, le=1_000)] = LINES_A_PAGE


@operations.add("GET", CLUB + "/kitty", may_look)
async def view_kitty(call: ClubCall, query: Nights) -> Accounts:
    """What each person was charged, has paid and owes."""
    return await call.club.read(lambda club: accounts(club, query.period))


@operations.add("GET", CLUB + "/kitty/lines", may_look)
async def view_statement(call: ClubCall, query: WhichLines) -> Statement:
    """The charges and payments of one person or of all, newest first."""
    return await call.club.read(lambda club: statement(club, query.period, query.name, query.skip, query.count))


@operations.add("POST", CLUB + "/bookings", may_keep)
async def book(call: ClubCall, body: NewBooking) -> BookingView:
    """Books a fine or a payment."""
    await call.change(partial(kitty_changes.book, now=call.now, **structs.asdict(body)))
    return await call.club.read(lambda club: booking_view(club.kitty.sent[None, body.id]))


@operations.add("PATCH", CLUB + "/bookings/{booking:[0-9]+}", may_keep)
async def strike_booking(call: ClubCall, body: BookingChange) -> BookingView:
    """Takes a booking back, or lets it count again."""
    number = call.number_in_path("booking")
    await call.change(lambda club: kitty_changes.strike(club, call.now, number, body.struck))
    return await call.club.read(lambda club: booking_view(kitty_changes.find_booking(club, number)))


@operations.add("GET", _NIGHT, may_look)
async def view_night(call: ClubCall) -> Attendance:
    """Who played, who was absent or excused, and what being absent costs."""
    return await call.club.read(partial(attendance, night=_night(call)))


@operations.add("POST", _NIGHT + "/close", may_keep)
async def close_night(call: ClubCall) -> Attendance:
    """Charges each regular who was not there. Sent again, it charges nothing more."""
    await call.change(partial(kitty_changes.close_night, now=call.now, night=_night(call)))
    return await view_night(call)


@operations.add("POST", _NIGHT + "/reopen", may_keep)
async def reopen_night(call: ClubCall) -> Attendance:
    """Takes back what closing the night has charged."""
    await call.change(partial(kitty_changes.reopen_night, now=call.now, night=_night(call)))
    return await view_night(call)


@operations.add("POST", _NIGHT + "/excuse", may_keep)
async def excuse(call: ClubCall, body: Excuse) -> Attendance:
    """Spares someone the charge for being absent, before the night is closed or after."""
    await call.change(partial(kitty_changes.excuse, now=call.now, night=_night(call), **structs.asdict(body)))
    return await view_night(call)


def _night(call: ClubCall) -> date:
    return read_night(call.request.path["date"])
