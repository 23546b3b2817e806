"""A tournament is its log: each entry turns one state into the next."""

from typing import TypeVar

from msgspec.structs import replace

from dicecup.tournament import events
from dicecup.tournament.events import Event, Logged
from dicecup.tournament.ranking import change_of_cut
from dicecup.tournament.state import Heat, Link, Player, Tournament, Trace

Item = TypeVar("Item")


def founded(logged: Logged) -> Tournament:
    event = logged.event
    if not isinstance(event, events.Founded):
        raise ValueError("a tournament's log must begin with its founding")
    links, players = (Link(event.key, event.look_key),), tuple(map(Player, event.players))
    return Tournament(event.name, event.schedule, event.settings, event.seed, links, players)


def after(tournament: Tournament, logged: Logged) -> Tournament:
    return _changed(replace(tournament, version=tournament.version + 1), logged.event, logged.at)


def _changed(tournament: Tournament, event: Event, at: float) -> Tournament:
    players, rounds = tournament.players, tournament.rounds
    match event:
        case events.Keyed(link, revoke, table_secret, hosts):
            links, cut_off = ((), frozenset(hosts)) if revoke else (tournament.links, tournament.cut_off)
            return replace(tournament, links=(*links, link), table_secret=table_secret, cut_off=cut_off)
        case events.Rescheduled(name, schedule):
            return replace(tournament, name=name, schedule=schedule)
        case events.Arrived(name, player):
            return (
                replace(tournament, players=(*players, Player(name)))
                if player is None
                else _back(tournament, player, name)
            )
        case events.Left(player):
            return _left(tournament, player)
        case events.Renamed(player, name):
            return replace(tournament, players=_put(players, player, replace(players[player], name=name)))
        case events.Drawn(drawn):
            return replace(tournament, rounds=(*(replace(each, ended=True) for each in rounds), drawn))
        case events.Undrawn():
            return _undrawn(tournament)
        case events.ClockSet(ends_at):
            return replace(tournament, rounds=(*rounds[:-1], replace(rounds[-1], ends_at=ends_at)))
        case events.Ended():
            return replace(tournament, rounds=(*rounds[:-1], replace(rounds[-1], ended=True)))
        case events.Written():
            return _written(tournament, event, at)
        case events.Swapped():
            return _swapped(tournament, event, at)
        case events.Unchanged():
            return tournament
        case events.Played() | events.Unplayed() | events.Struck():
            return _told(tournament, event, at)
    raise ValueError("a tournament is founded once")


def _undrawn(tournament: Tournament) -> Tournament:
    """What has happened since the draw now happened before it. The round before stays ended."""
    *rounds, last = tournament.rounds
    drawn = len(rounds)
    players = (replace(each, left_after=drawn) if each.left_after == drawn + 1 else each for each in tournament.players)
    undrawn = replace(
        tournament, rounds=tuple(rounds), players=tuple(players), taken_back=(*tournament.taken_back, last)
    )
    traces = (
        replace(
            trace, late=trace.late and trace.round < drawn, settled=trace.settled and undrawn.is_settled(trace.round)
        )
        for trace in tournament.traces
        if trace.round <= drawn
    )
    return replace(undrawn, traces=tuple(traces))


def _left(tournament: Tournament, player: int) -> Tournament:
    gone = Player(tournament.players[player].name, len(tournament.rounds), tournament.version)
    tournament = replace(tournament, players=_put(tournament.players, player, gone))
    if seat := tournament.seat_of(player):
        table, heat, place = seat
        if heat.goal.games:
            missed = heat.missed if heat.goal.is_reached(heat.losers) else {place: len(heat.losers)} | heat.missed
            heat = replace(heat, missed=missed, absent=heat.absent | {place})
            return _with_heat(tournament, len(tournament.rounds), table, heat)
    return tournament


def _back(tournament: Tournament, player: int, name: str) -> Tournament:
    """Whoever is back before their table has finished another game has missed nothing."""
    tournament = replace(tournament, players=_put(tournament.players, player, Player(name)))
    if seat := tournament.seat_of(player):
        table, heat, place = seat
        missed = {each: games for each, games in heat.missed.items() if (each, games) != (place, len(heat.losers))}
        heat = replace(heat, missed=missed, absent=heat.absent - {place})
        return _with_heat(tournament, len(tournament.rounds), table, heat)
    return tournament


def _written(tournament: Tournament, event: events.Written, at: float) -> Tournament:
    """A game that is merely entered in its own time is no correction, and leaves no trace."""
    round_ = tournament.rounds[event.round - 1]
    heat = round_.heats[event.table - 1]
    before = heat.score_in(event.slot)
    if before or round_.ended:
        trace = Trace(at, event.round, event.table, event.slot, before, event.score)
        tournament = _traced(tournament, replace(trace, better=event.better, worse=event.worse))
    others = tuple(score for score in heat.scores if score.slot != event.slot)
    scores = (*others, event.score) if event.score else others
    return _with_heat(tournament, event.round, event.table, replace(heat, scores=scores))


def _swapped(tournament: Tournament, event: events.Swapped, at: float) -> Tournament:
    heat, (one, other) = tournament.rounds[event.round - 1].heats[event.table - 1], event.slots
    moves = {one: other, other: one}
    scores = (each if each.struck else replace(each, slot=moves.get(each.slot, each.slot)) for each in heat.scores)
    swapped = replace(heat, scores=tuple(scores))
    for slot in event.slots:
        trace = Trace(at, event.round, event.table, slot, heat.score_in(slot), swapped.score_in(slot))
        tournament = _traced(tournament, trace)
    return _with_heat(tournament, event.round, event.table, swapped)


def _traced(tournament: Tournament, trace: Trace) -> Tournament:
    trace = replace(trace, late=trace.round < len(tournament.rounds), settled=tournament.is_settled(trace.round))
    return replace(tournament, traces=(*tournament.traces, trace))


def _told(tournament: Tournament, news: events.TableNews, at: float) -> Tournament:
    if not (found := _table_called(tournament, news.code)):  # It was opened for a draw that does not stand.
        return tournament
    round_, table, heat = found
    others = tuple(score for score in heat.scores if score.number != news.number)
    if isinstance(news, events.Played):
        return _with_heat(tournament, round_, table, replace(heat, scores=(*others, news.score)))
    if isinstance(news, events.Unplayed):
        return _with_heat(tournament, round_, table, replace(heat, scores=others))
    meant = next((score for score in heat.scores if score.number == news.number), None)
    if meant is None or meant.struck == news.struck:
        return tournament
    marked = replace(meant, struck=news.struck)
    changed = _with_heat(tournament, round_, table, replace(heat, scores=(*others, marked)))
    was, now = (meant, None) if news.struck else (None, marked)
    better, worse = change_of_cut(tournament, changed, round_)
    return _traced(changed, Trace(at, round_, table, meant.slot, was, now, better=better, worse=worse))


def _table_called(tournament: Tournament, code: str) -> tuple[int, int, Heat] | None:
    for round_ in range(len(tournament.rounds), 0, -1):
        for table, heat in enumerate(tournament.rounds[round_ - 1].heats, 1):
            if heat.code == code:
                return round_, table, heat
    return None


def _with_heat(tournament: Tournament, round_: int, table: int, heat: Heat) -> Tournament:
    before = tournament.rounds[round_ - 1]
    old, filled = before.heats[table - 1], heat.losers.keys()
    known = {*old.vacant, *old.losers}
    heats = _put(before.heats, table - 1, replace(heat, vacant=() if filled - known else tuple(sorted(known - filled))))
    return replace(tournament, rounds=_put(tournament.rounds, round_ - 1, replace(before, heats=heats)))


def _put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
