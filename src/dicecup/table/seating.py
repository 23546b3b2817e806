"""Opening a table and taking a seat at it."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from dicecup.errors import DicecupError, Forbidden
from dicecup.games.game import MAX_PLAYERS
from dicecup.names import clean_name, loose_key
from dicecup.table.commands import BotLevel, Sender
from dicecup.table.events import Amended, Checkpoint
from dicecup.table.rights import require_host, require_known, require_own_or_host
from dicecup.table.settings import Settings
from dicecup.table.state import Seat, State, Table, Ticket

TICKET_LASTS = 15 * 60
_BOT_NAMES = ("Lucky", "Ace", "Dutch", "Trixie", "Otto", "Rosie", "Fritz", "Mabel")


def open_table(
    code: str, settings: Settings, sender: Sender, regulars: Sequence[str] = (), club: str | None = None
) -> Checkpoint:
    assert sender.key
    table = Table(code, settings, host=sender.key, seed=sender.new_seed(), club=club)
    for name in regulars:
        seat = replace(
            _new_seat(table, _free_name(table, _as_known(name, sender), sender)), key=sender.key, unclaimed=True
        )
        table = replace(table, seats=(*table.seats, seat), seats_made=seat.id)
    return Checkpoint(table)


def renamed(state: State, seat: Seat, name: str, sender: Sender) -> Seat:
    """At a club's table a seat stays the person who took it. Only a newcomer who has yet to play can become another."""
    name = _free_name(state.table, name, sender, own=seat)
    has_played = bool(state.match and seat.id in state.match.deal.seats)
    person, meant = sender.person_called(seat.booked_as), sender.person_called(name)
    if not state.table.club or seat.bot or not (person or has_played):
        return replace(seat, name=name, person=meant)
    if meant and meant != person:
        raise Forbidden("name-is-another-person", name=meant)
    return replace(seat, name=name, person=person or seat.booked_as)


def join(state: State, name: str, sender: Sender) -> Seat:
    """The seat as it is once the sender holds it. Asking again gives the same seat."""
    table, name = state.table, _as_known(name, sender)
    seat = _namesake(table, name, sender)
    if seat and seat.key == sender.key and not (seat.left or seat.unclaimed) and name in (seat.name, seat.person):
        return seat
    if not table.knows(sender.key):
        if sender.now >= state.sleeps_at:
            raise Forbidden("table-asleep")
        if table.settings.locked:
            raise Forbidden("table-locked")
    if seat and seat.unclaimed and not seat.left:
        return replace(seat, key=sender.key, unclaimed=False, may_host=seat.may_host and seat.key == sender.key)
    if seat and seat.left and not seat.bot and (seat.key == sender.key or not state.running):
        _require_room(table)
        return Seat(seat.id, name, sender.key, may_host=seat.may_host and seat.key == sender.key, person=seat.person)
    return replace(_new_seat(table, _free_name(table, name, sender)), key=sender.key)


def seat_bot(state: State, name: str | None, level: BotLevel, sender: Sender) -> Seat:
    table = state.table
    require_host(table, sender)
    if table.settings.dice != "virtual":
        raise DicecupError("bots-need-virtual-dice")
    if name is None:
        names = (f"{name} {lap}" if lap > 1 else name for lap in count(1) for name in _BOT_NAMES)
        name = next(name for name in names if not _namesake(table, name, sender))
    seat = _namesake(table, clean_name(name), sender)
    if seat and seat.bot == level and not seat.left and seat.name == name.strip():
        return seat
    return replace(_new_seat(table, _free_name(table, name, sender)), bot=level)


def issue_ticket(state: State, seat_id: int, secret: str, sender: Sender) -> Amended:
    """Lets a seat move to another phone: its holder's own, or, from the host, that of a player whose key is lost."""
    table = state.table
    require_known(table, sender)
    seat = require_own_or_host(table, seat_id, sender)
    if seat.bot:
        raise DicecupError("seat-is-a-bot", name=seat.name)
    # A host who moves their only seat is changing phones, and the role goes with them.
    with_host = sender.key == table.host and table.seats_of(sender.key) == [seat] and not seat.unclaimed
    return Amended((replace(seat, ticket=Ticket(secret, sender.now + TICKET_LASTS, with_host)),))


def redeem_ticket(state: State, secret: str, sender: Sender) -> Amended:
    """A ticket works once; the phone that used it may ask again."""
    table = state.table
    for seat in table.seated:
        ticket = seat.ticket
        if ticket and ticket.secret == secret and (sender.now < ticket.until or seat.key == sender.key):
            moved = replace(seat, key=sender.key, ticket=Ticket(secret, until=0), stand_in=False, unclaimed=False)
            return Amended((moved,), host=sender.key if ticket.with_host and seat.key == table.host else None)
    raise Forbidden("ticket-used")


def _as_known(name: str, sender: Sender) -> str:
    name = clean_name(name)
    return sender.person_called(name) or name


def _free_name(table: Table, name: str, sender: Sender, own: Seat | None = None) -> str:
    name = clean_name(name)
    if namesake := _namesake(table, name, sender, but=own):
        raise DicecupError("name-taken", name=namesake.name)
    return name


def _namesake(table: Table, name: str, sender: Sender, but: Seat | None = None) -> Seat | None:
    """The seat that has this name, or else is the person whom it means."""

    def who(name: str) -> str:
        return sender.person_called(name) or loose_key(name)

    key, person, seats = loose_key(name), who(name), [seat for seat in table.seats if seat is not but]
    alike = (seat for seat in seats if loose_key(seat.name) == key or who(seat.booked_as) == person)
    # A stored table may seat both O'Neil and O’Neil.
    return max(alike, key=lambda seat: seat.name == name, default=None)


def _new_seat(table: Table, name: str) -> Seat:
    _require_room(table)
    return Seat(table.seats_made + 1, name)


def _require_room(table: Table) -> None:
    if len(table.seated) >= MAX_PLAYERS:
        raise DicecupError("table-full", most=MAX_PLAYERS)
