"""The table's own moves for its people: coming and going, stand-ins, and the host's role."""

from msgspec.structs import replace

from dicecup.errors import DicecupError, Forbidden, MovedOn
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Amended
from dicecup.table.rights import require_field, require_host, require_own_or_host, require_seated
from dicecup.table.seating import renamed
from dicecup.table.settings import changed
from dicecup.table.state import Seat, State, Table

# Seconds that a player may think before anyone can call a stand-in, and that a missing host has to show up.
PATIENCE = 20.0


def rename(state: State, command: Command, sender: Sender) -> Amended:
    seat = require_own_or_host(state.table, command.seat, sender)
    return Amended((renamed(state, seat, require_field(command.name, "name"), sender),))


def sit_out(state: State, command: Command, sender: Sender) -> Amended:
    """From the next game on."""
    return Amended((replace(require_own_or_host(state.table, command.seat, sender), sitting_out=True),))


def sit_in(state: State, command: Command, sender: Sender) -> Amended:
    """Back at the table, from sitting out or from having a stand-in."""
    seat = require_own_or_host(state.table, command.seat, sender)
    return Amended((replace(seat, sitting_out=False, stand_in=False),))


def leave(state: State, command: Command, sender: Sender) -> Amended:
    """Leaving is no way out of a game: a stand-in or, with real dice, a friend finishes it. A loss is still theirs."""
    seat = require_own_or_host(state.table, command.seat, sender)
    host = _next_host(state.table, seat, sender)
    if not state.match or seat.id not in state.match.deal.seats:
        return Amended(order=tuple(other.id for other in state.table.seats if other is not seat), host=host)
    # Someone whom the host removed cannot let themselves back into the game.
    key = seat.key if seat.key == sender.key else None
    needs_bot = not (seat.bot or state.match.real_dice)
    return Amended((replace(seat, left=True, stand_in=needs_bot, key=key, ticket=None),), host=host)


def _next_host(table: Table, leaving: Seat, sender: Sender) -> str | None:
    """A host who gives up their last seat gives up the role too, if anyone is there to have it."""
    if leaving.unclaimed or table.seats_of(table.host) != [leaving]:
        return None
    others = [seat for seat in table.seated if seat.key not in (None, table.host)]
    others = [seat for seat in others if seat.may_host or not table.counts_for]
    return max(others, key=lambda seat: (seat.may_host, seat.key in sender.connected)).key if others else None


def reorder(state: State, command: Command, sender: Sender) -> Amended:
    """For the next game; the one under way keeps its order."""
    order = require_field(command.order, "order")
    if sorted(order) != sorted(seat.id for seat in state.table.seated):
        raise MovedOn("seats-changed")
    return Amended(order=(*order, *(seat.id for seat in state.table.seats if seat.left)))


def stand_in(state: State, command: Command, sender: Sender) -> Amended:
    seat, match = require_seated(state.table, command.seat), state.running
    if not match or seat.id not in match.deal.seats:
        raise DicecupError("not-in-the-game", name=seat.name)
    if seat.bot:
        raise DicecupError("seat-is-a-bot", name=seat.name)
    if match.real_dice:
        raise DicecupError("bots-need-virtual-dice")
    keeps_us_waiting = seat.id == match.seat_to_move and sender.now >= match.moved_at + PATIENCE * sender.pace
    if sender.key not in (seat.key, state.table.host) and not keeps_us_waiting:
        raise Forbidden("give-them-a-moment", name=seat.name, seconds=round(PATIENCE * sender.pace))
    return Amended((replace(seat, stand_in=True),))


def hand_over(state: State, command: Command, sender: Sender) -> Amended:
    require_host(state.table, sender)
    seat = require_seated(state.table, command.seat)
    if seat.bot:
        raise DicecupError("seat-is-a-bot", name=seat.name)
    return Amended(host=seat.key)


def reopen(state: State, command: Command, sender: Sender) -> Amended:
    """Changes nothing: any move of one of its own keys wakes a table, and the host's answers a claim."""
    return Amended()


def change_settings(state: State, command: Command, sender: Sender) -> Amended:
    require_host(state.table, sender)
    before = state.table.settings
    settings = changed(before, require_field(command.settings, "settings"))
    if state.running and (settings.in_force, settings.dice) != (before.in_force, before.dice):
        raise MovedOn("game-running")
    if settings.dice != "virtual" and any(seat.bot for seat in state.table.seated):
        raise DicecupError("bots-need-virtual-dice")
    return Amended(settings=settings)
