"""The bar's side of a table: a seat that plays for the house, and extra rounds on the tab."""

from msgspec.structs import replace

from dicecup.errors import DicecupError, Unknown
from dicecup.names import is_longer_than, is_printable
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Amended, Charged, ExtraMarked
from dicecup.table.rights import require_field, require_own_or_host, require_seated
from dicecup.table.state import Extra, State

MAX_EXTRAS = 2000
MAX_REASON_LENGTH = 60


def play_for(state: State, command: Command, sender: Sender) -> Amended:
    """What a seat loses while it plays for the house, the house buys."""
    seat = require_own_or_host(state.table, command.seat, sender)
    if seat.bot:
        raise DicecupError("seat-is-a-bot", name=seat.name)
    return Amended((replace(seat, house=command.move == "for-the-house"),))


def charge(state: State, command: Command, sender: Sender) -> Charged:
    table = state.table
    seat, reason = require_seated(table, command.seat), require_field(command.reason, "reason").strip()
    if not reason or is_longer_than(reason, MAX_REASON_LENGTH) or not is_printable(reason):
        raise DicecupError("bad-reason", longest=MAX_REASON_LENGTH)
    if table.extras >= MAX_EXTRAS:
        raise DicecupError("too-many-extras", most=MAX_EXTRAS)
    buys_for = sum(not other.sitting_out for other in table.seated)
    stake, per_head = table.settings.stake, table.settings.per_head
    return Charged(Extra(table.extras + 1, seat.id, seat.name, reason, stake, buys_for, seat.house, per_head))


def tick(state: State, command: Command, sender: Sender) -> ExtraMarked:
    return ExtraMarked(_require_extra(state, command), bought=command.move == "extra-bought")


def strike(state: State, command: Command, sender: Sender) -> ExtraMarked:
    return ExtraMarked(_require_extra(state, command), struck=command.move == "strike-extra")


def _require_extra(state: State, command: Command) -> int:
    number = require_field(command.number, "number")
    if not 1 <= number <= state.table.extras:
        raise Unknown("no-such-extra")
    return number
