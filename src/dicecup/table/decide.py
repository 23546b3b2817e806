"""The one path for every command: who may do it, what comes of it, and the entry that records that."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from dicecup.games.errors import DicecupError
from dicecup.games.game import MAX_PLAYERS
from dicecup.table import fold, people, play
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Abandoned, Checkpoint, Event, Logged
from dicecup.table.results import result_of
from dicecup.table.rights import require_known
from dicecup.table.state import State

# Bounds what loading a table costs. The longest games, of 32 players, take a few thousand.
MAX_ENTRIES_A_GAME = 20_000

TABLE_MOVES: dict[str, Callable[[State, Command, Sender], Event]] = {
    "start": play.start,
    "undo": play.undo,
    "abandon": play.abandon,
    "shake": play.shake,
    "bought": play.tick,
    "not-bought": play.tick,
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
    # The host has a few entries more, to remove whoever has used them all up.
    most = MAX_ENTRIES_A_GAME + (MAX_PLAYERS if sender.key == state.table.host else 0)
    if state.version - state.checkpoint >= most and not isinstance(event, Checkpoint | Abandoned):
        raise DicecupError("game-too-long", most=MAX_ENTRIES_A_GAME)
    logged = Logged(event, sender.now, sender.key, digest)
    after = fold.after(state, logged)
    if state.match and after.match and state.match.deal is after.match.deal:
        if state.match.running and not after.match.running:
            logged = replace(logged, result=result_of(after.match, after.table.settings.stake))
        elif after.match.running and not state.match.running:
            logged = replace(logged, takes_back=after.match.deal.number)
    return Change(logged, after)
