"""A tournament is its log: each entry turns one state into the next."""

from typing import TypeVar

from msgspec.structs import replace

from dicecup.tournament import events
from dicecup.tournament.events import Event, Logged
from dicecup.tournament.state import Player, Score, Tournament, Trace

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
            return replace(tournament, players=_put(players, len(players) if player is None else player, Player(name)))
        case events.Left(player):
            gone = Player(players[player].name, len(rounds), tournament.version)
            return replace(tournament, players=_put(players, player, gone))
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
        case events.Played() | events.Unplayed() | events.Struck():
            return _told(tournament, event, at)
    raise ValueError("a tournament is founded once")


def _written(tournament: Tournament, event: events.Written, at: float) -> Tournament:
    """A game that is merely entered in its own time is no correction, and leaves no trace."""
    round_ = tournament.rounds[event.round - 1]
    heat = round_.heats[event.table - 1]
    before, late = heat.score_in(event.slot), event.round < len(tournament.rounds)
    if before or round_.ended:
        trace = Trace(at, event.round, event.table, event.slot, before, event.score, late, event.better, event.worse)
        tournament = replace(tournament, traces=(*tournament.traces, trace))
    others = [score for score in heat.scores if score.slot != event.slot]
    return _with_scores(tournament, event.round, event.table, [*others, event.score] if event.score else others)


def _told(tournament: Tournament, news: events.TableNews, at: float) -> Tournament:
    """A table is closed in the commit that ends its round, so only those of the present round have news."""
    round_ = len(tournament.rounds)
    heats = tournament.rounds[-1].heats if round_ else ()
    table = next((number for number, heat in enumerate(heats, 1) if heat.code == news.code), None)
    if table is None:  # It was opened for a draw that was never stored.
        return tournament
    scores = heats[table - 1].scores
    if isinstance(news, events.Played):
        return _with_scores(tournament, round_, table, [*scores, news.score])
    others = [score for score in scores if score.number != news.number]
    meant = next((score for score in scores if score.number == news.number), None)
    if isinstance(news, events.Struck) and meant:
        others.append(replace(meant, struck=news.struck))
        if meant.struck != news.struck:
            trace = Trace(at, round_, table, meant.slot, *((meant, None) if news.struck else (None, others[-1])))
            tournament = replace(tournament, traces=(*tournament.traces, trace))
    return _with_scores(tournament, round_, table, others)


def _with_scores(tournament: Tournament, round_: int, table: int, scores: list[Score]) -> Tournament:
    before = tournament.rounds[round_ - 1]
    heats = _put(before.heats, table - 1, replace(before.heats[table - 1], scores=tuple(scores)))
    return replace(tournament, rounds=_put(tournament.rounds, round_ - 1, replace(before, heats=heats)))


def _put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
