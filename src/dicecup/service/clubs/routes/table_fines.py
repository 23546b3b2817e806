"""The club's listed fines, booked at one of its tables.

A table's code is no secret in a bar, so its keys can do little to the kitty: no payments, no sums of their own, nobody
who does not sit there, and no look at anyone's debts.
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct, field

from dicecup.club.changes import PLAYERS
from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.kitty import changes
from dicecup.club.money import digits
from dicecup.club.views import BookingView, booking_view
from dicecup.errors import DicecupError, Unknown
from dicecup.service.call import ApiCall
from dicecup.service.clubs.routes.kitty import BookingChange
from dicecup.service.limits import CLUB_CHANGES, CLUB_LOOKS
from dicecup.service.operation import Operations
from dicecup.table.rights import require_host, require_known, require_own_or_host
from dicecup.table.settings import Word
from dicecup.table.state import State

_FINES = "/api/tables/{code}/fines"

operations = Operations()


class TableFine(Struct, forbid_unknown_fields=True):
    """For a `seat`, or each of `seats`. `reason` is a name in the club's list. Sent again, it is booked once."""

    id: Word
    reason: Word
    seat: int | None = None
    seats: Annotated[list[int], Meta(max_length=PLAYERS[-1])] = []


class TableFines(Struct, kw_only=True):
    """`list` is empty where no fines can be booked. `booked` are those of this table, newest first."""

    currency: str | None
    digits: int
    listed: dict[str, int] = field(name="list")
    booked: list[BookingView]


@operations.add("GET", _FINES)
async def view_fines(call: ApiCall) -> TableFines:
    """The club's list of fines, and those that were booked here. For the table's keys."""
    state = (await call.table()).state
    require_known(state.table, call.sender)
    call.spend(CLUB_LOOKS)

    def fines(club: Club) -> TableFines:
        prices, currency = club.settings.fines, club.currency
        booked = [booking_view(club.bookings[number]) for number in _booked_at(club, state)]
        listed = dict(prices.listed) if prices else {}
        return TableFines(currency=currency, digits=digits(currency), listed=listed, booked=booked[::-1])

    log = await call.service.clubs.of_table(state.table.counts_for)
    return await log.read(fines) if log else fines(Club())


@operations.add("POST", _FINES)
async def book_fine(call: ApiCall, body: TableFine) -> TableFines:
    """Books one of the listed fines: for one's own seat, or with the host's key for any."""
    state, sender = (await call.table()).state, call.sender
    require_known(state.table, sender)
    if (body.seat is None) == (not body.seats):
        raise DicecupError("booking-names")
    wanted = body.seats if body.seat is None else [body.seat]
    seats = [require_own_or_host(state.table, seat, sender) for seat in wanted]
    if any(seat.bot for seat in seats):
        raise DicecupError("kitty-bot")
    code, names = state.table.code, [seat.booked_as for seat in seats]
    await _change(call, state, lambda club: changes.fine_at_table(club, sender.now, code, body.id, names, body.reason))
    return await view_fines(call)


@operations.add("PATCH", _FINES + "/{booking:[0-9]+}")
async def strike_fine(call: ApiCall, body: BookingChange) -> TableFines:
    """Takes back a fine that was booked at this table, or lets it count again. For the host's key."""
    state, sender, number = (await call.table()).state, call.sender, call.number_in_path("booking")
    require_host(state.table, sender)

    def decide(club: Club) -> list[Event]:
        if number not in _booked_at(club, state):
            raise Unknown("booking-not-found")
        return changes.strike(club, sender.now, number, body.struck)

    await _change(call, state, decide)
    return await view_fines(call)


def _booked_at(club: Club, state: State) -> list[int]:
    return [number for (table, _), number in club.booked.items() if table == state.table.code]


async def _change(call: ApiCall, state: State, decide: Callable[[Club], Sequence[Event]]) -> None:
    def while_it_counts(club: Club) -> Sequence[Event]:
        if state.table.code not in club.open_tables:
            raise DicecupError("kitty-not-here")
        return decide(club)

    log = await call.service.clubs.of_table(state.table.counts_for)
    if log is None or call.now >= state.sleeps_at:
        raise DicecupError("kitty-not-here")
    call.spend(CLUB_CHANGES)
    await log.change(while_it_counts)
