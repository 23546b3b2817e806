"""The changes that someone keeping score may ask for: each is checked against the club, and gives the events to log."""

from collections.abc import Hashable, Sequence
from datetime import date

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.events import Event, Settings
from dicecup.club.nights import YEARS, check_zone, night_at
from dicecup.club.people import evened, key_of, tidy
from dicecup.club.results import Result
from dicecup.errors import DicecupError, Unknown
from dicecup.games.catalogue import departures, resolve_rules, rulebook

MAX_CLUB_NAME = 48
MAX_STAKE = 40
MAX_NOTE = 200
MAX_RESULTS = 500_000
PLAYERS = range(2, 33)


def checked_settings(settings: Settings) -> Settings:
    check_zone(settings.zone)
    rules = resolve_rules(settings.game, settings.rules, settings.house)
    stake = tidy(settings.stake, MAX_STAKE) if settings.stake.strip() else ""
    return replace(settings, name=tidy(settings.name, MAX_CLUB_NAME), house=dict(departures(rules)), stake=stake)


def check_players(names: Sequence[str], who: Sequence[Hashable], loser_name: str, loser: Hashable) -> None:
    """`who` tells the names apart, and `loser` is the same for the loser's name."""
    if len(names) == 1:
        raise DicecupError("result-one-player", name=evened(names[0]))
    if len(names) not in PLAYERS:
        raise DicecupError("result-players", count=len(names), fewest=PLAYERS[0], most=PLAYERS[-1])
    if len(set(who)) < len(who):
        twice = next(name for seat, name in enumerate(names) if who[seat] in who[:seat])
        raise DicecupError("result-player-twice", name=evened(twice))
    if loser not in who:
        raise DicecupError("result-loser-absent", name=evened(loser_name), players=list(map(evened, names)))


def check_room(club: Club, games: int, names: Sequence[str]) -> None:
    if games and len(club.results) + games > MAX_RESULTS:
        raise DicecupError("club-full", most=MAX_RESULTS)
    club.people.check_room(sum(club.people.find(name) is None for name in names))


def list_person(club: Club, name: str, regular: bool) -> list[Event]:
    """Adds a regular, or says of someone whether they are one."""
    name = tidy(name)
    person = club.people.called(name) if regular else club.people.get(name)
    if person is None:
        club.people.check_room(1)
    elif person.regular == regular:
        return []
    return [events.Listed(person.name if person else name, regular)]


def rename(club: Club, name: str, to: str) -> list[Event]:
    person, to = club.people.get(name), tidy(to)
    holder = club.people.called(to)
    if holder and holder is not person and holder.belongs:
        raise DicecupError("person-exists", name=holder.name)
    check_room(club, 0, [to])
    return [] if to == person.name else [events.Renamed(person.name, to)]


def merge(club: Club, name: str, into: str) -> list[Event]:
    person, other = club.people.get(name), club.people.get(into)
    if person is other:
        return []
    for result in club.results.values():
        players = result.outcome.players
        if person in players and other in players and not result.struck:
            night = result.outcome.night.isoformat()
            raise DicecupError("person-merge-met", name=person.name, other=other.name, night=night)
    return [events.Merged(person.name, other.name)]


def enter(
    club: Club, now: float, id: str, players: list[str], loser: str, night: date | None = None, game: str | None = None
) -> list[Event]:
    if earlier := club.entered.get(id):
        if [*earlier.original.players, earlier.original.loser] != _people(club, [*players, loser]):
            raise DicecupError("result-id-reused")
        return []
    if game is not None:
        rulebook(game)
    players, loser = _checked_game(club, players, loser)
    check_room(club, 1, players)
    return [events.Entered(id, _checked_night(club, now, night), players, loser, game)]


def correct(
    club: Club,
    now: float,
    number: int,
    *,
    night: date | None = None,
    players: list[str] | None = None,
    loser: str | None = None,
    struck: bool | None = None,
    note: str = "",
) -> list[Event]:
    """Whatever is not given stays as it is."""
    result = find_result(club, number)
    was = result.outcome
    names = [person.name for person in was.players]
    players, loser = _checked_game(club, names if players is None else players, loser or was.loser.name)
    night = was.night if night in (None, was.night) else _checked_night(club, now, night)
    struck = result.struck if struck is None else struck
    if (night, {*players}, loser, struck) == (was.night, {*names}, was.loser.name, result.struck):
        return []
    check_room(club, 0, players)
    return [events.Corrected(now, number, night, players, loser, struck, tidy(note, MAX_NOTE) if note.strip() else "")]


def find_result(club: Club, number: int) -> Result:
    if number not in club.results:
        raise Unknown("result-not-found")
    return club.results[number]


def _people(club: Club, names: list[str]) -> list[Hashable]:
    return [club.people.find(name) or key_of(name) for name in names]


def _checked_game(club: Club, players: list[str], loser: str) -> tuple[list[str], str]:
    """The players and the loser, under the names that the club has for them."""
    players, loser = [tidy(name) for name in players], tidy(loser)
    *who, losing = _people(club, [*players, loser])
    check_players(players, who, loser, losing)
    names = [person.name if (person := club.people.find(name)) else name for name in players]
    return names, names[who.index(losing)]


def _checked_night(club: Club, now: float, night: date | None) -> date:
    tonight = night_at(now, club.settings.zone)
    # In the small hours the calendar is a day ahead of the night.
    if night and (night.year not in YEARS or (night - tonight).days > 1):
        raise DicecupError("result-night", night=night.isoformat())
    return night or tonight
