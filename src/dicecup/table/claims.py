"""Carrying on without a phone that has died, or whose owner has walked off.

No server can tell such a phone from one in a pocket, nor a player's new phone from a stranger's. So whoever wants its
place asks in the log, and gets it if nobody answers in time. The phone that was replaced can take its place back.
"""

from msgspec.structs import replace

from dicecup.errors import DicecupError, Forbidden, MovedOn
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Amended
from dicecup.table.people import PATIENCE
from dicecup.table.rights import require_known, require_seated
from dicecup.table.state import SLEEPS_AFTER, Claim, Place, Seat, State, Table

# Seconds that the table has to answer anyone but its own players.
NEWCOMERS_WAIT = 120.0
LOCKED_OUT_WAIT = 900.0


def take_over(state: State, command: Command, sender: Sender) -> Amended:
    if sender.key != state.table.host and not any(seat.may_host for seat in state.table.seats_of(sender.key)):
        raise Forbidden("play-first")
    return ask(state, None, sender) or Amended()


def ask(state: State, seat_id: int | None, sender: Sender, keeps_the_club: bool = False) -> Amended | None:
    """For the place of the phone that holds a seat, or else for the host's role. Asking again changes nothing."""
    table = state.table
    if place := table.former_place(sender.key, sender.now):
        return _taken_back(table, place)
    seat = _own_seat(table, sender) if seat_id is None else require_seated(table, seat_id)
    if seat is None or (seat_id is not None and seat.key == sender.key):
        return None
    if seat.bot:
        raise DicecupError("seat-is-a-bot", name=seat.name)
    key = None if seat_id is None and seat.may_host else sender.key
    if key and not keeps_the_club:
        if table.counts_for:
            raise Forbidden("club-link-needed")
        if sender.now >= state.sleeps_at and not table.knows(key):
            raise Forbidden("table-asleep")
    if table.claim and (table.claim.seat, table.claim.key) == (seat.id, key):
        return None
    # A player's claim answers a newcomer's, so that no stranger can hold it up.
    if table.claim and (key or not table.claim.key):
        raise MovedOn("claim-pending")
    return Amended(claim=Claim(seat.id, sender.now + wait_for(key, table) * sender.pace, key))


def wait_for(key: str | None, table: Table) -> float:
    """`key` is the claim's."""
    if key is None:
        return PATIENCE
    return LOCKED_OUT_WAIT if table.settings.locked and not table.knows(key) else NEWCOMERS_WAIT


def granted(state: State, sender: Sender) -> Amended:
    table, claim = state.table, state.table.claim
    assert claim
    holder, until = table.seat(claim.seat).key, sender.now + SLEEPS_AFTER
    assert holder
    if claim.key in (None, holder):
        heir, place = holder, Place(table.host, (), True, until)
    else:
        seats = tuple(seat.id for seat in table.seats_of(holder))
        heir, place = claim.key or holder, Place(holder, seats, holder == table.host, until)
    others = tuple(each for each in table.replaced if sender.now < each.until)
    return _given(table, place, heir, replaced=(*others, place))


def require_settled(table: Table, sender: Sender) -> None:
    """Before what a host who comes back could not undo."""
    if any(place.host and sender.now < place.until for place in table.replaced):
        raise Forbidden("host-may-return")


def _own_seat(table: Table, sender: Sender) -> Seat | None:
    """Under whose name the sender would host; none if they do already."""
    require_known(table, sender)
    return None if sender.key == table.host else max(table.seats_of(sender.key), key=lambda seat: seat.may_host)


def _taken_back(table: Table, place: Place) -> Amended:
    """Whoever has had some of it since has nothing to take back."""
    at = table.replaced.index(place)
    since = table.replaced[at:]
    apart = (each for each in since if not (each.host and place.host) and set(each.seats).isdisjoint(place.seats))
    return _given(table, place, place.key, replaced=(*table.replaced[:at], *apart))


def _given(table: Table, place: Place, key: str, replaced: tuple[Place, ...]) -> Amended:
    seats = (replace(seat, key=key, ticket=None, stand_in=False) for seat in table.seated if seat.id in place.seats)
    return Amended(tuple(seats), host=key if place.host else None, claim=None, replaced=replaced)
