"""Taking the place of a phone that has died, or whose owner has walked off.

Silence proves nothing: a phone in a pocket is silent too. So only those can ask whom the table knows, by having played
with them or by its club's link. Anyone else carries on at a copy (copying.py), which takes nothing from the table.
"""

from msgspec.structs import replace

from dicecup.errors import DicecupError, Forbidden, MovedOn
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Amended
from dicecup.table.people import PATIENCE
from dicecup.table.rights import require_known, require_seated
from dicecup.table.state import SLEEPS_AFTER, Claim, Place, State, Table


def take_over(state: State, command: Command, sender: Sender) -> Amended:
    return ask(state, None, sender) or Amended()


def ask(state: State, seat_id: int | None, sender: Sender, keeps_the_club: bool = False) -> Amended | None:
    """For the place of the phone that holds a seat, or else for the host's role. Asking again changes nothing."""
    table, key = state.table, sender.key
    assert key
    if place := table.former_place(key, sender.now):
        return _taken_back(table, place)
    if seat_id is not None:
        return _for_a_seat(table, seat_id, key, sender.now, keeps_the_club)
    require_known(table, sender)
    if key == table.host:
        return None
    if keeps_the_club:
        return _replacing(table, table.host, (), key, sender.now)
    seat = next((seat for seat in table.seats_of(key) if seat.may_host), None)
    if not seat:
        raise Forbidden("club-link-needed" if table.counts_for else "play-first")
    if table.claim and table.claim.seat != seat.id:
        raise MovedOn("claim-pending")
    return None if table.claim else Amended(claim=Claim(seat.id, sender.now + PATIENCE * sender.pace))


def granted(state: State, sender: Sender) -> Amended:
    table = state.table
    assert table.claim
    heir = table.seat(table.claim.seat).key
    assert heir
    return _replacing(table, table.host, (), heir, sender.now)


def require_settled(table: Table, sender: Sender) -> None:
    """Before what a host who comes back could not undo."""
    if any(place.host and sender.now < place.until for place in table.replaced):
        raise Forbidden("host-may-return")


def _for_a_seat(table: Table, seat_id: int, key: str, now: float, keeps_the_club: bool) -> Amended | None:
    seat = require_seated(table, seat_id)
    if not seat.key:
        raise DicecupError("seat-is-a-bot", name=seat.name)
    if seat.key == key:
        return None
    if not keeps_the_club:
        raise Forbidden("club-link-needed" if table.counts_for else "seat-link-needed")
    return _replacing(table, seat.key, tuple(each.id for each in table.seats_of(seat.key)), key, now)


def _replacing(table: Table, holder: str, seats: tuple[int, ...], heir: str, now: float) -> Amended:
    place = Place(holder, seats, holder == table.host, now + SLEEPS_AFTER)
    others = tuple(each for each in table.replaced if now < each.until)
    return _given(table, place, heir, replaced=(*others, place))


def _taken_back(table: Table, place: Place) -> Amended:
    """Whoever has had some of it since has nothing to take back."""
    at = table.replaced.index(place)
    since = table.replaced[at:]
    apart = (each for each in since if not (each.host and place.host) and set(each.seats).isdisjoint(place.seats))
    return _given(table, place, place.key, replaced=(*table.replaced[:at], *apart))


def _given(table: Table, place: Place, key: str, replaced: tuple[Place, ...]) -> Amended:
    seats = (replace(seat, key=key, ticket=None, stand_in=False) for seat in table.seated if seat.id in place.seats)
    return Amended(tuple(seats), host=key if place.host else None, claim=None, replaced=replaced)
