"""What a table's entries mean to its tournament, and the tournament's to its tables. Both go in the same commit."""

from collections.abc import Iterator

from dicecup.table import events as table_events
from dicecup.table.events import Excused, Overruled, Rebooked, Rehosted, RoundEnded, SlotsSwapped
from dicecup.table.fixture import place_of
from dicecup.table.state import State
from dicecup.tournament.events import (
    Arrived,
    Drawn,
    Ended,
    Event,
    Keyed,
    Left,
    Logged,
    Played,
    Struck,
    Swapped,
    Undrawn,
    Unplayed,
    Written,
)
from dicecup.tournament.state import Score, Tournament


def from_table(state: State, logged: table_events.Logged) -> Logged | None:
    """`state` is the table's after the entry. An abandoned game means nothing."""
    code, fixture, result, event = state.table.code, state.table.fixture, logged.result, logged.event
    if isinstance(event, Rebooked):
        return Logged(Struck(code, event.number, event.struck), logged.at)
    if logged.takes_back:
        return Logged(Unplayed(code, logged.takes_back), logged.at)
    if not fixture or not result or result.loser is None:
        return None
    places = tuple(map(place_of, result.seats))
    halves = tuple(places[player] for player in result.halves)
    feats = tuple(sorted(places[player] for player, _ in result.feats))
    slot = next(line.slot for line in fixture.lines if line.number == result.number)
    return Logged(Played(code, Score(slot, places[result.loser], halves, feats, result.number, places)), logged.at)


def for_tables(tournament: Tournament, event: Event) -> Iterator[tuple[str, table_events.Event]]:
    """Each with the code of its table. `tournament` is as it was before the event."""
    rounds = tournament.rounds
    if isinstance(event, Drawn | Undrawn | Ended) and rounds and not rounds[-1].ended:
        yield from ((heat.code, RoundEnded()) for heat in rounds[-1].heats)
    elif isinstance(event, Left | Arrived) and event.player is not None:
        seat = tournament.seat_of(event.player)
        if seat and rounds[-1].stage == "qualifying":
            _, heat, place = seat
            yield heat.code, Excused(place, absent=isinstance(event, Left))
    elif isinstance(event, Keyed):
        yield from ((code, Rehosted(host)) for code, host in event.hosts.items())
    elif isinstance(event, Swapped):
        yield rounds[event.round - 1].heats[event.table - 1].code, SlotsSwapped(event.slots)
    elif isinstance(event, Written):
        heat = rounds[event.round - 1].heats[event.table - 1]
        before, loser = heat.score_in(event.slot), event.score.loser if event.score else None
        if before and before.number:
            player = before.dealt.index(loser) if loser in before.dealt else None
            yield heat.code, Rebooked(before.number, struck=player is None, loser=player)
        yield heat.code, Overruled(event.slot, loser)
