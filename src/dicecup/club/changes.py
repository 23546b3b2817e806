"""The changes that someone keeping score may ask for: each is checked against the club, and gives the events to log."""

from collections.abc import Hashable, Sequence
from datetime import date

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.events import Event, Fines, Settings
from dicecup.club.kitty.money import checked_currency
from dicecup.club.nights import YEARS, check_zone, night_at
from dicecup.club.people import evened, key_of, tidy
from dicecup.club.results import Result
from dicecup.errors import DicecupError, MovedOn, Unknown
from dicecup.games.catalogue import departures, resolve_rules, rulebook

MAX_CLUB_NAME = 48
MAX_STAKE = 40
MAX_NOTE = 200
MAX_LISTED_FINES = 50
MAX_FINE_NAME = 40
MAX_RESULTS = 500_000
PLAYERS = range(2, 33)


def checked_settings(settings: Settings) -> Settings:
    check_zone(settings.zone)
    rules = resolve_rules(settings.game, settings.rules, settings.house)
    stake = tidy(settings.stake, MAX_STAKE) if settings.stake.strip() else ""
    name, fines = tidy(settings.name, MAX_CLUB_NAME), settings.fines and _checked_fines(settings.fines)
    return replace(settings, name=name, house=dict(departures(rules)), stake=stake, fines=fines)


def _checked_fines(fines: Fines) -> Fines:
    if len(fines.listed) > MAX_LISTED_FINES:
        raise DicecupError("kitty-list-long", most=MAX_LISTED_FINES)
    listed: dict[str, int] = {}
    for name, cents in fines.listed.items():
        name = checked_reason(name, MAX_FINE_NAME)
        if not name or key_of(name) in map(key_of, listed):
            raise DicecupError("kitty-list-names")
        listed[name] = cents
    return replace(fines, currency=checked_currency(fines.currency), listed=listed)


def checked_reason(reason: str, longest: int = MAX_NOTE) -> str:
    try:
        return tidy(reason, longest) if reason.strip() else ""
    except DicecupError:
        raise DicecupError("kitty-reason", longest=longest) from None


def check_halves(players: Sequence[str], loser: str, halves: Sequence[str]) -> None:
    """The names are all spelled in one way."""
    if len(halves) not in (0, 2):
        raise DicecupError("result-halves-count")
    for name in halves:
        if name not in players:
            raise DicecupError("result-half-absent", name=name, players=list(players))
    if halves and loser not in halves:
        raise DicecupError("result-halves-loser", name=loser)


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


def merge(club: Club, name: str, into: str, now: float | None = None) -> list[Event]:
    person, other = club.people.get(name), club.people.get(into)
    if person is other:
        return []
    for result in club.results.values():
        players = result.outcome.players
        if person in players and other in players and not result.struck:
            night = result.outcome.night.isoformat()
            raise DicecupError("person-merge-met", name=person.name, other=other.name, night=night)
    return [events.Merged(person.name, other.name, now)]


def enter(
    club: Club,
    now: float,
    id: str,
    players: list[str],
    loser: str,
    night: date | None = None,
    game: str | None = None,
    halves: Sequence[str] = (),
) -> list[Event]:
    if earlier := club.entered.get(id):
        was = earlier.original
        same_people = [*was.players, was.loser, *was.halves] == _people(club, [*players, loser, *halves])
        if not same_people or night not in (None, was.night) or game not in (None, earlier.game):
            raise DicecupError("result-id-reused", result=earlier.id, loser=was.loser.name, night=was.night.isoformat())
        return []
    if game is not None:
        rulebook(game)
    players, loser = _checked_game(club, players, loser)
    check_room(club, 1, players)
    halves = _checked_halves(club, players, loser, halves)
    return [events.Entered(id, checked_night(club, now, night), players, loser, game, halves)]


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
    halves: list[str] | None = None,
    revision: int | None = None,
) -> list[Event]:
    """Whatever is not given stays as it is, but for halves that no longer fit. `revision` is the one that was seen."""
    result = find_result(club, number)
    was = result.outcome
    names = [person.name for person in was.players]
    players, loser = _checked_game(club, names if players is None else players, loser or was.loser.name)
    night = was.night if night in (None, was.night) else checked_night(club, now, night)
    struck = result.struck if struck is None else struck
    halves = None if halves is None else _checked_halves(club, players, loser, halves)
    same_game = (night, {*players}, loser, struck) == (was.night, {*names}, was.loser.name, result.struck)
    if same_game and halves in (None, [person.name for person in was.halves]):
        return []
    if revision not in (None, len(result.trace)):
        raise MovedOn("result-changed")
    check_room(club, 0, players)
    note = tidy(note, MAX_NOTE) if note.strip() else ""
    return [events.Corrected(now, number, night, players, loser, struck, note, halves)]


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


def _checked_halves(club: Club, players: list[str], loser: str, halves: Sequence[str]) -> list[str]:
    spelled = dict(zip(_people(club, players), players, strict=True))
    halves = [tidy(name) for name in halves]
    halves = [spelled.get(who, name) for who, name in zip(_people(club, halves), halves, strict=True)]
    check_halves(players, loser, halves)
    return halves


def checked_night(club: Club, now: float, night: date | None) -> date:
    tonight = night_at(now, club.settings.zone)
    # In the small hours the calendar is a day ahead of the night.
    if night and (night.year not in YEARS or (night - tonight).days > 1):
        raise DicecupError("result-night", night=night.isoformat())
    return night or tonight
