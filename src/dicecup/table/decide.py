"""The one path for every command: who may do it, what comes of it, and the entry that records that."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from dicecup.table import fold, people, play
from dicecup.table.allowance import require_room
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Event, Logged
from dicecup.table.results import result_of
from dicecup.table.rights import require_known
from dicecup.table.state import State

TABLE_MOVES: dict[str, Callable[[State, Command, Sender], Event]] = {
    "start": play.start,
    "undo": play.undo,
    "abandon": play.abandon,
    "shake": play.shake,
    "bought": play.tick,
    "not-bought": play.tick,
    "strike": play.strike,
    "restore": play.strike,
    "set": people.change_settings,
    "rename": people.rename,
    "sit-out": people.sit_out,
    "sit-in": people.sit_in,
    "leave": people.leave,
    "reorder": people.reorder,
    "stand-in": people.stand_in,
    "hand-over": people.hand_over,
    "take-over": people.take_over,
    "reopen": people.reopen,
}


class Change(NamedTuple):
    """An entry to commit, and the state that holds once it is committed."""

    logged: Logged
    state: State


def decide(state: State, command: Command, sender: Sender) -> Event:
    require_known(state.table, sender)
    return TABLE_MOVES.get(command.move, play.move)(state, command, sender)


def enact(state: State, event: Event, sender: Sender, digest: str | None = None) -> Change:
    logged = Logged(event, sender.now, sender.key, digest)
    after = fold.after(state, logged)
    require_room(state, logged, after.table)
    if state.match and after.match and state.match.deal is after.match.deal:
        if state.match.running and not after.match.running:
            logged = replace(logged, result=result_of(after.match))
        elif after.match.running and not state.match.running:
            logged = replace(logged, takes_back=after.match.deal.number)
    return Change(logged, after)
