"""Who may do what."""

from typing import TypeVar

from dicecup.errors import DicecupError, Forbidden, MovedOn, Stranger, Unknown
from dicecup.table.commands import Command, Sender
from dicecup.table.state import Match, Seat, State, Table

Value = TypeVar("Value")


def require_known(table: Table, sender: Sender) -> None:
    if not table.knows(sender.key):
        raise Forbidden("not-at-this-table") if sender.key else Stranger("key-needed")


def require_host(table: Table, sender: Sender) -> None:
    require_known(table, sender)
    if sender.key != table.host:
        raise Forbidden("host-only")


def require_seated(table: Table, seat_id: int | None) -> Seat:
    seat = table.seat(require_field(seat_id, "seat"))
    if seat.left:
        raise Unknown("no-such-seat")
    return seat


def require_own_or_host(table: Table, seat_id: int | None, sender: Sender) -> Seat:
    seat = require_seated(table, seat_id)
    if sender.key not in (seat.key, table.host):
        raise Forbidden("not-your-seat", name=seat.name)
    return seat


def require_scorekeeper(table: Table, match: Match, sender: Sender) -> None:
    """At a tournament's table, whoever has the phone goes on scoring after their last life."""
    playing = any(seat.id in match.deal.seats or table.fixture for seat in table.seats_of(sender.key))
    if not playing and sender.key != table.host:
        raise Forbidden("players-only")
    require_trusted_at_a_club(table, sender)


def require_trusted_at_a_club(table: Table, sender: Sender) -> None:
    """Anyone with the code can sit down, or take a regular's name. That alone must put no result into the club."""
    if table.counts_for and not table.trusts(sender.key):
        raise Forbidden("club-newcomer")


def require_current(state: State, command: Command) -> None:
    moved_version = state.match.moved_version if state.match else 0
    if not moved_version <= require_field(command.version, "version") <= state.version:
        raise MovedOn("moved-on")


def require_field(value: Value | None, field: str) -> Value:
    if value is None:
        raise DicecupError("field-needed", field=field)
    return value
