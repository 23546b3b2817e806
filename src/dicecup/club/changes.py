"""The changes that someone keeping score may ask for: each is checked against the club, and gives the events to log."""

from collections.abc import Hashable, Sequence
from datetime import date

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.history import Import, Merge
from dicecup.club.money import checked_currency
from dicecup.club.nights import YEARS, check_zone
from dicecup.club.people import evened, key_of, tidy
from dicecup.club.results import Result
from dicecup.club.settings import Fines, Settings
from dicecup.errors import DicecupError, MovedOn, Unknown
from dicecup.games.catalogue import departures, resolve_rules, rulebook

MAX_CLUB_NAME = 48
MAX_STAKE = 40
MAX_NOTE = 200
MAX_LISTED_FINES = 50
MAX_FINE_NAME = 40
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


def check_room(club: Club, names: Sequence[str]) -> None:
    club.people.check_room(sum(club.people.find(name) is None for name in names))


def list_person(club: Club, now: float, name: str, regular: bool, since: date | None = None) -> list[Event]:
    """Adds a regular, or says of someone whether they are one. If they are that already, `since` mends its date."""
    name, since = tidy(name), since and checked_night(club, now, since)
    person = club.people.called(name) if regular else club.people.get(name)
    joined = club.regulars.turns(person)[::2][-1:] if person else []
    if since and not regular and joined and since < joined[0]:
        raise DicecupError("person-left-early", name=name, left=since.isoformat(), joined=joined[0].isoformat())
    if person is None:
        club.people.check_room(1)
    elif (person in club.regulars) == regular:
        began = club.regulars.turns(person)[-1:]
        if since is None or began in ([], [since]):
            return []
        not_before = [events.Listed(person.name, not regular, began[0])] if began[0] < since else []
        return [*not_before, events.Listed(person.name, regular, since)]
    return [events.Listed(person.name if person else name, regular, since or club.usual_since(now, regular))]


def rename(club: Club, name: str, to: str) -> list[Event]:
    person, to = club.people.get(name), tidy(to)
    holder = club.people.called(to)
    if holder and holder is not person and club.belongs(holder):
        raise DicecupError("person-exists", name=holder.name)
    check_room(club, [to])
    return [] if to == person.name else [events.Renamed(person.name, to)]


def merge(club: Club, name: str, into: str, now: float | None = None) -> list[Event]:
    person, other = club.people.get(name), club.people.get(into)
    if person is other:
        return []
    for result in club.results:
        players = result.now.players
        if person in players and other in players and not result.struck:
            night = result.now.night.isoformat()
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
    waited: float = 0,
) -> list[Event]:
    if id in club.entered:
        earlier = club.results[club.entered[id]]
        was = earlier.original
        same_people = [*was.players, was.loser, *was.halves] == _people(club, [*players, loser, *halves])
        if not same_people or night not in (None, was.night) or game not in (None, earlier.game):
            raise DicecupError("result-id-reused", result=earlier.id, loser=was.loser.name, night=was.night.isoformat())
        return []
    if game is not None:
        rulebook(game)
    players, loser = _checked_game(club, players, loser)
    check_room(club, players)
    halves = _checked_halves(club, players, loser, halves)
    at = now - waited
    return [
        events.Entered(
            id, checked_night(club, now, night or club.tonight(at)), players, loser, game, halves, at, at < now
        )
    ]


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
    was = result.now
    names = [person.name for person in was.players]
    players, loser = _checked_game(club, names if players is None else players, loser or was.loser.name)
    night = was.night if night in (None, was.night) else checked_night(club, now, night)
    struck = result.struck if struck is None else struck
    halves = None if halves is None else _checked_halves(club, players, loser, halves)
    same_game = (night, {*players}, loser, struck) == (was.night, {*names}, was.loser.name, result.struck)
    if same_game and halves in (None, [person.name for person in was.halves]):
        return []
    if revision not in (None, result.revision):
        raise MovedOn("result-changed")
    check_room(club, players)
    note = tidy(note, MAX_NOTE) if note.strip() else ""
    corrected = events.Corrected(now, number, night, players, loser, struck, note, halves, by=club.origin)
    return [corrected, *(event for each in sorted({was.night, night}) for event in _closed_anew(club, now, each))]


def _closed_anew(club: Club, now: float, night: date) -> list[Event]:
    """A night whose absences release 1.1.0 listed keeps them only until one of its games is corrected."""
    closing, listed = club.closing(night), [each for each in club.bookings.on(night) if each.now.kind == "absent"]
    if not (closing and closing.listed):
        return []
    last_listed = {person: booking for booking in listed for person in booking.now.people}
    closed_at = club.closings.on(night)[0].stamp.at
    let_off = [person for person, booking in last_listed.items() if booking.struck and booking.stamp.at > closed_at]
    waivers = [events.Excused(now, night, person.name, "absent-waived") for person in let_off]
    return [events.NightReopened(now, night), events.NightClosed(now, night, closing.cents or 0), *waivers]


def find_result(club: Club, number: int) -> Result:
    if not (result := club.results.get(number)):
        raise Unknown("result-not-found")
    return result


def find_undoable(club: Club, number: int) -> Import | Merge:
    if not 1 <= number <= len(club.history):
        raise Unknown("deed-not-found")
    return club.history[number - 1]


def undo(club: Club, now: float, number: int) -> list[Event]:
    done = find_undoable(club, number)
    if done.undone is not None:
        return []
    for later in reversed(club.history[number:] if isinstance(done, Merge) else []):
        if isinstance(later, Merge) and later.undone is None and later.people[0] is done.people[1]:
            raise DicecupError("deed-merged-since", name=later.name, into=later.into)
    return [events.TakenBack(now, number)]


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
    tonight = club.tonight(now)
    # In the small hours the calendar is a day ahead of the night.
    if night and (night.year not in YEARS or (night - tonight).days > 1):
        raise DicecupError("result-night", night=night.isoformat())
    return night or tonight
