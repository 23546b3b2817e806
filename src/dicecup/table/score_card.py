"""A tournament's table: how its score card follows its games, and what nobody there may change."""

from msgspec.structs import replace

from dicecup.errors import DicecupError, Forbidden, MovedOn
from dicecup.table.events import (
    Amended,
    Checkpoint,
    Event,
    Excused,
    Logged,
    Overruled,
    Rebooked,
    RoundEnded,
    SlotsSwapped,
    Tallied,
    Undone,
)
from dicecup.table.fixture import Fixture, Line, place_of, seat_at
from dicecup.table.settings import Settings
from dicecup.table.state import Match, Seat, State, Table


def table_for(code: str, settings: Settings, host: str, seed: str, names: list[str], fixture: Fixture) -> Checkpoint:
    """The host holds every seat until its player's phone claims it."""
    seats = tuple(Seat(seat_at(place), name, host, unclaimed=True) for place, name in enumerate(names))
    return Checkpoint(Table(code, settings, host, seed, seats=seats, seats_made=len(seats), fixture=fixture))


def with_next_slot(table: Table) -> Table:
    """As a game starts."""
    fixture = table.fixture
    return replace(table, fixture=replace(fixture, slot=fixture.goal.next_slot(fixture.losers))) if fixture else table


def rehosted(table: Table, host: str) -> Table:
    """Tickets end too, as the former host may have made them."""
    seats = (replace(seat, key=host if seat.key == table.host else seat.key, ticket=None) for seat in table.seats)
    return replace(table, host=host, seats=tuple(seats))


def is_done(table: Table) -> bool:
    """Whether it starts no more games: also while all but one have dropped out."""
    return bool(table.fixture and (table.fixture.done or len(table.seats) - len(table.fixture.absent) < 2))


def followed(before: State, logged: Logged, after: State) -> State:
    """`after` with its card brought up to the entry. Whoever has no life left, or has dropped out, sits out."""
    assert after.table.fixture
    fixture = _card_after(after.table.fixture, before.match, logged, after.match)
    if fixture is after.table.fixture:
        return after
    out, match = {*fixture.goal.out(fixture.losers), *fixture.absent}, after.match
    seats = tuple(replace(seat, sitting_out=place_of(seat.id) in out) for seat in after.table.seats)
    table = replace(after.table, seats=seats, fixture=fixture)
    if match and isinstance(logged.event, Overruled | SlotsSwapped | RoundEnded | Rebooked):
        # No undo reaches back past the organiser's word, and a game for which the card has no room is over.
        match = replace(match, earlier=None, corrected=not match.running)
        has_wrong_players = fixture.goal.lives and not _deals_all(table, match)
        if match.running and (fixture.done or fixture.slot in fixture.losers or has_wrong_players):
            match = replace(match, abandoned=True, undone=None, moved_version=after.version, moved_at=logged.at)
    return replace(after, table=table, match=match)


def _card_after(fixture: Fixture, before: Match | None, logged: Logged, match: Match | None) -> Fixture:
    event, lines = logged.event, fixture.lines
    if isinstance(event, RoundEnded):
        return replace(fixture, closed=True)
    if isinstance(event, Excused):
        others = tuple(place for place in fixture.absent if place != event.place)
        return replace(fixture, absent=(*others, event.place) if event.absent else others)
    if isinstance(event, Overruled):
        written = () if event.loser is None else (Line(event.slot, event.loser),)
        return replace(fixture, lines=(*(line for line in lines if line.slot != event.slot), *written))
    if isinstance(event, SlotsSwapped):
        moves = dict(zip(event.slots, reversed(event.slots), strict=True))
        moved = (line if line.struck else replace(line, slot=moves.get(line.slot, line.slot)) for line in lines)
        return replace(fixture, lines=tuple(moved))
    if isinstance(event, Rebooked) and logged.key:
        marked = (replace(line, struck=event.struck) if line.number == event.number else line for line in lines)
        return replace(fixture, lines=tuple(marked))
    if isinstance(event, Undone) and before and not before.running and not _is_late_feat(before):
        undone = next(line for line in lines if line.number == before.deal.number)
        return replace(fixture, lines=tuple(line for line in lines if line is not undone), slot=undone.slot)
    if before and before.running and match and match.loser is not None and not isinstance(event, Undone):
        line = Line(fixture.slot, place_of(match.deal.seats[match.loser]), match.deal.number)
        return replace(fixture, lines=(*lines, line))
    return fixture


def _is_late_feat(ended: Match) -> bool:
    """Whether its last entry is one."""
    return bool(ended.tally and ended.tally.entries[-1].move == "feat")


def require_open(table: Table) -> None:
    if table.fixture and table.fixture.closed:
        raise MovedOn("round-ended")


def require_games_left(table: Table) -> None:
    require_open(table)
    if is_done(table):
        raise MovedOn("table-done")


def require_fit(before: State, event: Event, after: State) -> None:
    """Judges what an event comes to, not the command, so that it holds for every way of making that change."""
    if isinstance(event, Amended):
        _require_as_drawn(before.table, after.table)
    elif isinstance(event, Checkpoint) and after.match:
        if _roster(after.table) != _roster(before.table):
            raise Forbidden("tournament-seats")
    elif isinstance(event, Rebooked):
        _require_room_on_the_card(event, after.table)
    elif isinstance(event, Tallied) and before.running:
        _require_present(event, before.running, before.table)


def _require_present(event: Tallied, match: Match, table: Table) -> None:
    """Only someone who lost a half before they dropped out can still lose that game."""
    seat = table.seat(match.deal.seats[event.entry.seat])
    if seat.sitting_out and event.entry.move == "lost" and match.tally and event.entry not in match.tally.entries:
        raise MovedOn("had-dropped-out", name=seat.name)


def _require_as_drawn(before: Table, after: Table) -> None:
    if after.seats_made != before.seats_made:
        raise Forbidden("not-drawn-here", names=[seat.name for seat in before.seats])
    if _roster(after) != _roster(before):
        raise Forbidden("tournament-seats")
    if any(seat.unclaimed and not after.seat(seat.id).unclaimed for seat in before.seats):
        require_open(before)  # A seat leads on to its player's next table.
    if after.host != before.host or after.claim:
        raise Forbidden("tournament-host")
    was, now = before.settings, after.settings
    if now is not was and (now.in_force, now.dice, now.coach) != (was.in_force, was.dice, was.coach):
        raise Forbidden("tournament-rules")


def _require_room_on_the_card(event: Rebooked, table: Table) -> None:
    """Only the host strikes games, and that is the organiser, who may do so after the round too."""
    fixture = table.fixture
    assert fixture
    if not any(line.number == event.number for line in fixture.lines):
        raise DicecupError("corrected-by-the-organiser")
    counted = sum(not line.struck for line in fixture.lines)
    if counted > len(fixture.losers) or not fixture.goal.allows(fixture.losers):
        raise MovedOn("game-replayed")


def _roster(table: Table) -> set[tuple[int, str, bool, bool]]:
    return {(seat.id, seat.name, seat.left, seat.sitting_out) for seat in table.seats}


def _deals_all(table: Table, match: Match) -> bool:
    return set(match.deal.seats) == {seat.id for seat in table.seats if not seat.sitting_out}
