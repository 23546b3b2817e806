"""Who may do what."""

from typing import TypeVar

from dicecup.errors import DicecupError, Forbidden, Stranger, Unknown
from dicecup.table.commands import Sender
from dicecup.table.state import Seat, Table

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


def require_field(value: Value | None, field: str) -> Value:
    if value is None:
        raise DicecupError("field-needed", field=field)
    return value
