"""A tournament is its log: each entry turns one state into the next."""

from typing import TypeVar

from msgspec.structs import replace

from dicecup.tournament import events
from dicecup.tournament.events import Event, Logged
from dicecup.tournament.ranking import change_of_cut
from dicecup.tournament.state import Heat, Player, Tournament, Trace

Item = TypeVar("Item")


def founded(logged: Logged) -> Tournament:
    event = logged.event
    if not isinstance(event, events.Founded):
        raise ValueError("a tournament's log must begin with its founding")
    players = tuple(map(Player, event.players))
    return Tournament(event.name, event.schedule, event.settings, event.seed, event.key, event.look_key, players)


def after(tournament: Tournament, logged: Logged) -> Tournament:
    return _changed(replace(tournament, version=tournament.version + 1), logged.event, logged.at)


def _changed(tournament: Tournament, event: Event, at: float) -> Tournament:
    players, rounds = tournament.players, tournament.rounds
    match event:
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
        case events.ClockSet(ends_at):
            return replace(tournament, rounds=(*rounds[:-1], replace(rounds[-1], ends_at=ends_at)))
        case events.Ended():
            return replace(tournament, rounds=(*rounds[:-1], replace(rounds[-1], ended=True)))
        case events.Written():
            return _written(tournament, event, at)
        case events.Unchanged():
            return tournament
        case events.Played() | events.Unplayed() | events.Struck():
            return _told(tournament, event, at)
    raise ValueError("a tournament is founded once")


def _left(tournament: Tournament, player: int) -> Tournament:
    gone = Player(tournament.players[player].name, len(tournament.rounds), tournament.version)
    tournament = replace(tournament, players=_put(tournament.players, player, gone))
    if seat := tournament.seat_of(player):
        table, heat, place = seat
        if heat.goal.games and not heat.goal.is_reached(heat.losers):
            missed = {place: len(heat.losers)} | heat.missed
            return _with_heat(tournament, len(tournament.rounds), table, replace(heat, missed=missed))
    return tournament


def _back(tournament: Tournament, player: int, name: str) -> Tournament:
    """Whoever is back before their table has finished another game has missed nothing."""
    tournament = replace(tournament, players=_put(tournament.players, player, Player(name)))
    if seat := tournament.seat_of(player):
        table, heat, place = seat
        missed = {each: games for each, games in heat.missed.items() if (each, games) != (place, len(heat.losers))}
        return _with_heat(tournament, len(tournament.rounds), table, replace(heat, missed=missed))
    return tournament


def _written(tournament: Tournament, event: events.Written, at: float) -> Tournament:
    """A game that is merely entered in its own time is no correction, and leaves no trace."""
    round_ = tournament.rounds[event.round - 1]
    heat = round_.heats[event.table - 1]
    before, late = heat.score_in(event.slot), event.round < len(tournament.rounds)
    if before or round_.ended:
        trace = Trace(at, event.round, event.table, event.slot, before, event.score, late, event.better, event.worse)
        tournament = replace(tournament, traces=(*tournament.traces, trace))
    others = tuple(score for score in heat.scores if score.slot != event.slot)
    scores = (*others, event.score) if event.score else others
    return _with_heat(tournament, event.round, event.table, replace(heat, scores=scores))


def _told(tournament: Tournament, news: events.TableNews, at: float) -> Tournament:
    if not (found := _table_called(tournament, news.code)):  # It was opened for a draw that was never stored.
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
    late = round_ < len(tournament.rounds)
    trace = Trace(at, round_, table, meant.slot, was, now, late, *change_of_cut(tournament, changed, round_))
    return replace(changed, traces=(*changed.traces, trace))


def _table_called(tournament: Tournament, code: str) -> tuple[int, int, Heat] | None:
    for round_ in range(len(tournament.rounds), 0, -1):
        for table, heat in enumerate(tournament.rounds[round_ - 1].heats, 1):
            if heat.code == code:
                return round_, table, heat
    return None


def _with_heat(tournament: Tournament, round_: int, table: int, heat: Heat) -> Tournament:
    before = tournament.rounds[round_ - 1]
    heats = _put(before.heats, table - 1, heat)
    return replace(tournament, rounds=_put(tournament.rounds, round_ - 1, replace(before, heats=heats)))


def _put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
