"""The moves of a table that referees itself, and enters only results."""

from msgspec.structs import replace

from dicecup.errors import DicecupError, IllegalMove
from dicecup.games.tally import Entry
from dicecup.table import fold, play
from dicecup.table.commands import Command, Sender
from dicecup.table.events import Earlier, Event, Logged, Tallied
from dicecup.table.rights import require_current, require_field, require_scorekeeper
from dicecup.table.state import Match, State

# Every view lists a game's entries, and so does the next game's checkpoint.
MAX_FEATS = 200
# Seconds after a game's end in which a feat is taken for the one that decided it.
JUST_ENDED = 30.0


def enter(state: State, command: Command, sender: Sender) -> tuple[Event, ...]:
    """An entry while no game is under way starts the next."""
    require_current(state, command)
    if (state.running or state.table).settings.dice != "tally":
        raise IllegalMove("tally-only")
    if state.running or (command.move == "feat" and _takes_a_late_feat(state, command, sender)):
        return (_entry(state, command, sender),)
    start = play.start(state, Command(command.id, "start", command.version), sender)
    start = replace(start, earlier=_to_go_back_to(state.match))
    return start, _entry(fold.opened(Logged(start, sender.now), state.version + 1), command, sender)


def _takes_a_late_feat(state: State, command: Command, sender: Sender) -> bool:
    """Players tap the loser first. A program needs no pause between games, so it must name the one that it means."""
    fixture, last = state.table.fixture, state.match
    if not (last and last.tally and last.can_undo) or command.seat not in last.deal.seats:
        return False
    has_just_ended = sender.now < last.moved_at + JUST_ENDED
    if fixture:  # There a feat ranks, and the next game may never end, or not be there to start.
        return not fixture.closed and (fixture.done or has_just_ended)
    return has_just_ended and command.number == last.deal.number


def _entry(state: State, command: Command, sender: Sender) -> Tallied:
    match = state.match
    assert match and match.tally
    require_scorekeeper(state.table, match, sender)
    seat, tally = state.table.seat(require_field(command.seat, "seat")), match.tally
    if seat.id not in match.deal.seats:
        raise DicecupError("not-in-the-game", name=seat.name)
    player = match.deal.seats.index(seat.id)
    if command.move == "lost":
        if player not in tally.playing:
            raise IllegalMove("not-in-the-final", name=seat.name)
        return Tallied(Entry("lost", player))
    # Someone who is safe may have a feat too: it is often entered after the half that it decided.
    if tally.feat is None:
        raise IllegalMove("game-has-no-feat")
    if sum(entry.move == "feat" for entry in tally.entries) >= MAX_FEATS:
        raise DicecupError("too-many-feats", most=MAX_FEATS)
    return Tallied(Entry("feat", player))


def _to_go_back_to(match: Match | None) -> Earlier | None:
    if not match or not match.tally or match.abandoned:
        return None
    booked = match.bought, match.struck, match.corrected
    return Earlier(match.deal, match.settings, match.tally.entries, *booked, house=match.house, loser=match.loser)
