"""The one path for every command: who may do it, what comes of it, and the entry that records that."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from dicecup.table import bar, claims, fold, people, play, score_card, tally
from dicecup.table.allowance import require_room
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Event, Logged, Undone
from dicecup.table.results import result_of
from dicecup.table.rights import require_known
from dicecup.table.state import State
from dicecup.table.together import BY_THE_TABLE, tables_move

# What comes of one command: an event, or several that are committed as one.
Events = Event | tuple[Event, ...]

TABLE_MOVES: dict[str, Callable[[State, Command, Sender], Events]] = {
    "start": play.start,
    "undo": play.undo,
    "abandon": play.abandon,
    "lost": tally.enter,
    "feat": tally.enter,
    "shake": play.shake,
    "bought": play.tick,
    "not-bought": play.tick,
    "strike": play.strike,
    "restore": play.strike,
    "extra": bar.charge,
    "extra-bought": bar.tick,
    "extra-not-bought": bar.tick,
    "strike-extra": bar.strike,
    "restore-extra": bar.strike,
    "for-the-house": bar.play_for,
    "not-for-the-house": bar.play_for,
    "set": people.change_settings,
    "rename": people.rename,
    "sit-out": people.sit_out,
    "sit-in": people.sit_in,
    "leave": people.leave,
    "reorder": people.reorder,
    "stand-in": people.stand_in,
    "hand-over": people.hand_over,
    "take-over": claims.take_over,
    "reopen": people.reopen,
}


class Change(Struct, frozen=True):
    """An entry to commit, and the state that holds once it is committed."""

    logged: Logged
    state: State


def decide(state: State, command: Command, sender: Sender) -> Events:
    require_known(state.table, sender)
    return TABLE_MOVES.get(command.move, play.move)(state, command, sender)


def enact_all(state: State, events: Events, sender: Sender, digest: str | None = None) -> list[Change]:
    """The events, and then the moves that the table makes itself. As they are one commit, each is made once."""
    changes = []
    for event in events if isinstance(events, tuple) else (events,):
        changes.append(enact(state, event, sender, digest))
        state = changes[-1].state
    while state.table.settings.together and state.match and (move := tables_move(state)):
        changes.append(enact(state, play.thrown(state.match, move, BY_THE_TABLE), replace(sender, key=None)))
        state = changes[-1].state
    return changes


def enact(state: State, event: Event, sender: Sender, digest: str | None = None) -> Change:
    logged = Logged(event, sender.now, sender.key, digest)
    after = fold.after(state, logged)
    require_room(state, logged, after.table)
    if state.table.fixture:
        score_card.require_fit(state, event, after)
    before, match = state.match, after.match
    if not before or not match:
        return Change(logged, after)
    has_ended = not match.running and match.deal.number == before.deal.number
    if has_ended and (before.running or match.tally is not before.tally):  # A late feat amends the result.
        logged = replace(logged, result=result_of(match))
    elif isinstance(event, Undone) and not before.running:
        logged = replace(logged, takes_back=before.deal.number)
    return Change(logged, after)
