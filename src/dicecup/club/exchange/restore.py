"""What another club's export would add to this one, and the events that do it. Nothing comes in twice."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.changes import check_players, check_room
from dicecup.club.club import Club
from dicecup.club.events import CarriedBooking, CarriedGame, Event, NamedOutcome
from dicecup.club.exchange.archive import booking_uid, result_uid
from dicecup.club.exchange.matching import Item, match
from dicecup.club.freeing import empty
from dicecup.club.importing.import_preview import SAMPLE_GAMES
from dicecup.club.kitty.accounts import lines
from dicecup.club.kitty.kitty_changes import check_room_to_book
from dicecup.club.kitty.money import digits
from dicecup.club.nights import Period
from dicecup.club.people import key_of, logged_key
from dicecup.club.results import Outcome, Result, table_uid
from dicecup.club.views import Archive, ArchivedResult, OutcomeView
from dicecup.errors import DicecupError


@dataclass(frozen=True, slots=True)
class Restoring:
    """`games` and `bookings` are new. Of the known ones, `updated` have a later correction in the file."""

    events: list[Event]
    games: int
    known: int
    updated: int
    bookings: int
    known_bookings: int
    first: date | None
    last: date | None
    new_people: list[str]
    settings: bool  # whether the club takes the file's
    sample: list[NamedOutcome]


def plan_restore(club: Club, archive: Archive, now: float, file: str = "") -> Restoring:
    arrival = _Arrival(club, archive)
    games, corrections = arrival.games()
    bookings, strikes = arrival.bookings()
    currency = _currency(club, archive, any(game.prices for game in games) or any(each.cents for each in bookings))
    settings = _settings(club, archive, currency)
    listed = {arrival.name(person.name): person.regular for person in archive.people}
    regulars = [name for name, regular in listed.items() if regular and not _belongs(club, name)]
    outcomes = [outcome for game in games for outcome in (game.outcome, *(step.before for step in game.trace))]
    named = [name for outcome in outcomes for name in outcome.players]
    named += [name for correction in corrections for name in correction.players]
    names = list(dict.fromkeys([*regulars, *named, *(each.name for each in bookings)]))
    former_names = arrival.former_names(names)
    nights = {game.outcome.night for game in games} | {each.night for each in bookings}
    # Only a night with news is closed, so one that was reopened here stays open when the same file comes again.
    closed = {
        night: archive.closed[night] for night in sorted(nights & archive.closed.keys() - club.kitty.closed.keys())
    }
    check_room(club, len(games), [*names, *former_names])
    check_room_to_book(club, len(bookings))
    new: list[Event] = []
    if names or strikes or settings or former_names:
        new = [events.Restored(now, file, settings, currency, names, regulars, former_names, bookings, closed)]
        new += [events.Carried(games), *corrections, *strikes]
    return Restoring(
        events=new,
        games=len(games),
        known=len(archive.results) - len(games),
        updated=len(corrections) + len(strikes),
        bookings=len(bookings),
        known_bookings=len(archive.bookings) - len(bookings),
        first=min(nights, default=None),
        last=max(nights, default=None),
        new_people=sorted((name for name in names if not club.people.find(name)), key=key_of),
        settings=settings is not None,
        sample=[game.outcome for game in games[:SAMPLE_GAMES]],
    )


def _belongs(club: Club, name: str) -> bool:
    person = club.people.find(name)
    return bool(person and person.belongs)


def _currency(club: Club, archive: Archive, brings_money: bool) -> str | None:
    """The file's, if its money comes in. Nothing is converted."""
    ours, theirs = club.kitty.currency, archive.currency
    in_use = club.holds_money() or (club.settings.fines and not _takes_settings(club, archive))
    if brings_money and in_use and (digits(ours) != digits(theirs) or (ours and theirs and ours != theirs)):
        raise DicecupError("archive-currency", ours=ours or "?", theirs=theirs or "?")
    return theirs if brings_money else None


def _takes_settings(club: Club, archive: Archive) -> bool:
    return archive.whole and not club.results and not club.kitty.bookings


def _settings(club: Club, archive: Archive, currency: str | None) -> events.Settings | None:
    """A club with nothing in it yet becomes the file's, under its own name. Any other keeps its settings."""
    if not _takes_settings(club, archive):
        return None
    ours = club.settings.fines
    fines = archive.settings.fines or (ours if ours and currency in (None, ours.currency) else None)
    settings = replace(archive.settings, name=club.settings.name, fines=fines)
    return None if settings == club.settings else settings


class _Arrival:
    """A file's contents, in the club's names."""

    def __init__(self, club: Club, archive: Archive) -> None:
        self._club, self._archive = club, archive
        # Someone who has been renamed over there is still known here by the old name.
        self._known_as = {
            name: person.name for former, name in archive.former_names.items() if (person := club.people.find(former))
        }
        self.name = cache(self._name)

    def former_names(self, arriving: list[str]) -> dict[str, str]:
        people, taken = self._club.people, set(map(logged_key, arriving))
        former_names = {former: self.name(name) for former, name in self._archive.former_names.items()}
        # Their new name finds them from now on, too.
        former_names |= {name: ours for name, ours in self._known_as.items() if self.name(name) == ours}
        return {
            former: name
            for former, name in former_names.items()
            if not people.find(former) and logged_key(former) not in taken and (name in arriving or people.find(name))
        }

    def games(self) -> tuple[list[CarriedGame], list[events.Corrected]]:
        club, results = self._club, list(self._club.results.values())
        games = [self._game(result) for result in self._archive.results]
        incoming = [
            Item(
                game.uid,
                game.anonymous,
                (_look(game.trace[0].before if game.trace else game.outcome), _look(game.outcome)),
            )
            for game in games
        ]
        held = [
            Item(result_uid(club, each), each.anonymous, (_own_look(each.original), _own_look(each.outcome)))
            for each in results
        ]
        known = match(incoming, held)
        empty(incoming, held)
        new = [game for place, game in enumerate(games) if place not in known]
        for game in new:
            if not game.struck:
                _check_nobody_plays_twice(game.outcome)
        corrections = [each for place, ours in known.items() for each in _correction(results[ours], games[place])]
        empty(games)
        return self._charged_once(new), corrections

    def bookings(self) -> tuple[list[CarriedBooking], list[events.BookingStruck]]:
        club, own = self._club, list(self._club.kitty.bookings.values())
        bookings = [replace(each, name=self.name(each.name)) for each in self._archive.bookings]
        held = [
            _item(booking_uid(club, b), b.anonymous, b.night, b.person.name, b.kind, b.cents, b.reason) for b in own
        ]
        # A kitty's sheet lists the charges for lost games too.
        held += [_item(None, False, c.night, c.name, c.kind, c.cents, "") for c in lines(club, Period()) if c.result]
        incoming = [_item(b.uid, b.anonymous, b.night, b.name, b.kind, b.cents, b.reason) for b in bookings]
        known = match(incoming, held)
        empty(incoming, held)
        pairs = [(bookings[place], own[ours]) for place, ours in known.items() if ours < len(own)]
        strikes = [
            events.BookingStruck(theirs.changed, ours.id, theirs.struck, imported=True)
            for theirs, ours in pairs
            if theirs.struck != ours.struck and theirs.changed and theirs.changed > (ours.changed or 0)
        ]
        return [each for place, each in enumerate(bookings) if place not in known], strikes

    def _name(self, name: str) -> str:
        person = self._club.people.find(name)
        return person.name if person else self._known_as.get(name, name)

    def _outcome(self, outcome: OutcomeView) -> NamedOutcome:
        players, halves = list(map(self.name, outcome.players)), list(map(self.name, outcome.halves))
        return NamedOutcome(outcome.night, players, self.name(outcome.loser), halves)

    def _game(self, result: ArchivedResult) -> CarriedGame:
        trace = [
            events.CarriedStep(step.at, step.action, self._outcome(step.before), step.note) for step in result.trace
        ]
        uid, anonymous, played = result.uid, result.anonymous, None
        if result.at is not None:
            record, review = self._archive.records.get(result.id, ""), self._archive.reviews.get(result.id, {})
            seats = (result.trace[0].before if result.trace else result).players
            reviewed = all(name in review for name in seats)
            shares = [events.Share(-review[n]["luck"], -review[n]["skill"]) for n in seats] if reviewed else None
            feats, thrown = [result.feats.get(name, {}) for name in seats], result.thrown if record else False
            played = events.CarriedPlay(result.at, record, thrown, feats, shares, result.estimate)
            uid, anonymous = uid or table_uid(result.at, record), False
        outcome = self._outcome(result)
        return CarriedGame(
            uid, anonymous, outcome, result.game, result.source, result.struck, trace, result.prices, played
        )

    def _charged_once(self, games: list[CarriedGame]) -> list[CarriedGame]:
        """Without their prices, where a kitty's sheet has brought their charges already."""
        booked = (each for each in self._club.kitty.bookings.values() if each.kind in ("game", "half"))
        stock = Counter[Hashable]((each.night, each.person.name, each.kind, each.cents) for each in booked)
        for place, game in enumerate(games):
            if stock and game.prices and not game.struck:
                night, loser, halves = game.outcome.night, game.outcome.loser, game.outcome.halves
                charges = [(loser, "game", game.prices.game), *((name, "half", game.prices.half) for name in halves)]
                wanted = Counter[Hashable]((night, *charge) for charge in charges if charge[-1])
                if wanted and all(stock[charge] >= times for charge, times in wanted.items()):
                    stock.subtract(wanted)
                    games[place] = replace(game, prices=None)
        return games


def _correction(ours: Result, theirs: CarriedGame) -> Iterator[events.Corrected]:
    """The file's word on a game that the club has, if that is the later one."""
    if not theirs.trace or (ours.trace and ours.trace[-1].at >= theirs.trace[-1].at):
        return
    step, new = theirs.trace[-1], theirs.outcome
    same_halves = new.halves in ([], [person.name for person in ours.outcome.halves])
    if (_look(new), theirs.struck) == (_own_look(ours.outcome), ours.struck) and same_halves:
        return
    if theirs.struck and len({*new.players}) < len(new.players):
        was = ours.outcome  # Two of its players were merged once it was struck.
        new = NamedOutcome(was.night, [person.name for person in was.players], was.loser.name, [])
    _check_nobody_plays_twice(new)
    halves = new.halves or None
    yield events.Corrected(step.at, ours.id, new.night, new.players, new.loser, theirs.struck, step.note, halves, True)


def _check_nobody_plays_twice(outcome: NamedOutcome) -> None:
    check_players(outcome.players, list(map(logged_key, outcome.players)), outcome.loser, logged_key(outcome.loser))


def _look(outcome: NamedOutcome) -> Hashable:
    return outcome.night, outcome.loser, frozenset(outcome.players)


def _own_look(outcome: Outcome) -> Hashable:
    return outcome.night, outcome.loser.name, frozenset([person.name for person in outcome.players])


def _item(uid: str | None, anonymous: bool, *look: Hashable) -> Item:
    return Item(uid, anonymous, (look, look))
