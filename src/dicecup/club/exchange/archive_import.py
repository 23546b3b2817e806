"""Another club's file, or a table's, as facts for the one merge."""

import hashlib
from typing import Any

import msgspec
from msgspec.structs import replace

from dicecup.club.bookings import Closing, Note
from dicecup.club.changes import check_players
from dicecup.club.club import Club
from dicecup.club.events import Adopted, Arrived
from dicecup.club.exchange.archive import Archive, ArchivedBooking, ArchivedNight, ArchivedResult, last_named
from dicecup.club.exchange.matching import match
from dicecup.club.exchange.merge import Parcel, Plan, plan
from dicecup.club.facts import OWN, About, Copy, Facts, Version
from dicecup.club.log.older_imports import booking_copy, states_of
from dicecup.club.people import logged_key
from dicecup.club.results import Outcome, Play, Share


def plan_archive(club: Club, archive: Archive, now: float, file: str = "") -> Plan:
    """`archive` is as `read_archive` gives it."""
    arrival = _Arrival(club, archive)
    games, known = arrival.games()
    adopted = arrival.adoption() if _becomes_the_files(club, archive, {*known.values()}) else None
    is_this_book = _is_this_book(club, archive, adopted)
    if not is_this_book:
        games = [replace(copy, about=replace(copy.about, native=False)) for copy in games]
    bookings = [arrival.booking(each) for each in archive.bookings if is_this_book or each.kind != "dues-waived"]
    # An export of 1.1.0's does not say whose it is. It may be this club's, and its free games must then stay free.
    says_all_prices = is_this_book or bool(archive.whole and archive.currency and not archive.origin)
    marks = [[(copy.ids, copy.versions[-1].stamp) for copy in copies] for copies in (games, bookings)]
    digest = hashlib.sha256(msgspec.json.encode([archive.origin, archive.whole, marks])).hexdigest()
    known_bookings = match(bookings, club.bookings)
    _keep_later_names(club, games, known, club.results)
    _keep_later_names(club, bookings, known_bookings, club.bookings)
    aliases, played = arrival.former_names(), {result.night for result in archive.results if not result.struck}
    parcel = Parcel(
        arrival=Arrived(now, file, digest, [], [], [], aliases, arrival.parted, archive.currency, adopted),
        games=games if says_all_prices else [_priced(club, copy) for copy in games],
        bookings=bookings,
        known_games=known,
        known_bookings=known_bookings,
        closings=[
            _closing(each, is_this_book or (each.listed and each.night not in played)) for each in archive.nights
        ],
        records=arrival.records,
        is_the_clubs=archive.origin == club.origin,
    )
    planned = plan(club, parcel)
    planned.summary.known -= len(archive.undone)
    return planned


def plan_own_games(club: Club, archive: Archive, now: float) -> Plan:
    """The games of a table that a phone kept for this club. They count as if the club had been there."""
    arrival = _Arrival(club, archive)
    games, known = arrival.games()
    own = [replace(game, about=_as_own(club, game.about)) for game in games]
    return plan(club, Parcel(Arrived(now, "", "", [], [], own=True), own, [], known, {}, records=arrival.records))


def _as_own(club: Club, about: About) -> About:
    return About(about.source, about.game, club.prices_at(about.written), written=about.written)


def _becomes_the_files(club: Club, archive: Archive, known: set[int]) -> bool:
    """A club that has nothing but what is in a whole club's file becomes that club, and follows its later files."""
    has_its_own = any(fact.is_own for facts in (club.results, club.bookings, club.closings) for fact in facts)
    if has_its_own or club.regulars.were_named_here or not archive.whole:
        return False
    set_ups = club.standing_set_ups()
    if set_ups and set_ups[-1].holder == OWN and any(each.holder != OWN for each in set_ups):
        return False
    if (followed := _followed(club)) and followed.origin:
        return archive.origin == followed.origin and archive.version > followed.version
    return all(result.id in known for result in club.results)


def _followed(club: Club) -> Adopted | None:
    """The club whose settings this one has, until they are changed here."""
    return next((each.adopted for each in reversed(club.standing_set_ups())), None)


def _is_this_book(club: Club, archive: Archive, adopted: Adopted | None) -> bool:
    """Whether the file says what was charged in this very club, here or before it moved."""
    followed = _followed(club)
    has_its_settings = adopted or (followed and archive.origin and followed.origin == archive.origin)
    keeps_own_prices = club.settings.fines and not archive.currency
    return archive.origin == club.origin or bool(has_its_settings and not keeps_own_prices)


def _keep_later_names(club: Club, copies: list[Copy[Any]], known: dict[int, int], facts: Facts[Any]) -> None:
    """A file from the time of a merge that was undone here since must not merge the two again."""
    for place, number in known.items():
        if 0 < (about := copies[place].about).named < last_named(club, facts[number]):
            copies[place] = replace(copies[place], about=replace(about, named=0))


def _priced(club: Club, game: Copy[Outcome[str]]) -> Copy[Outcome[str]]:
    """One that brings no prices gets the club's for its night. A sheet's row is history, and costs nothing."""
    about = game.about
    if about.prices or about.source == "imported":
        return game
    fines = club.fines_of(game.versions[0].content.night, about.written)
    return replace(game, about=replace(about, assumed=(fines and fines.prices) or about.assumed))


def _closing(night: ArchivedNight, as_it_is: bool) -> Copy[Closing]:
    """Another club's list of the absent is not this one's, and one with no price for absence leaves that to it."""
    closing = Closing(night.night, night.cents, night.listed) if as_it_is else Closing(night.night, night.cents or None)
    version = Version(night.stamp, closing, "counts" if night.closed else "struck")
    return Copy((version,), About(native=as_it_is), (night.night.isoformat(),))


def _check_nobody_plays_twice(outcome: Outcome[str]) -> None:
    check_players(outcome.players, list(map(logged_key, outcome.players)), outcome.loser, logged_key(outcome.loser))


class _Arrival:
    """A file's contents, in the club's names."""

    def __init__(self, club: Club, archive: Archive) -> None:
        self._club, self._archive = club, archive
        self.records: list[str] = []
        self.parted = self._parted()
        # Someone who has been renamed over there is still known here by the old name.
        self._known_as = {
            name: person.name for former, name in archive.former_names.items() if (person := club.people.find(former))
        }
        self._names: dict[str, str] = {}  # A cache of the method would make a cycle, which keeps the whole file.

    def former_names(self) -> dict[str, str]:
        people, taken = self._club.people, {logged_key(person.name) for person in self._archive.people}
        former_names = {
            former: self._name(name)
            for former, name in self._archive.former_names.items()
            if logged_key(former) not in taken
        }
        # Their new name finds them from now on, too.
        former_names |= {name: ours for name, ours in self._known_as.items() if self._name(name) == ours}
        return {former: name for former, name in former_names.items() if not people.find(former)}

    def games(self) -> tuple[list[Copy[Outcome[str]]], dict[int, int]]:
        """With the numbers of those that the club has, by their places."""
        archive, results = self._archive, self._club.results
        games = [*map(self._game, archive.results), *(self._game(each, gone=True) for each in archive.undone)]
        known = match(games, results)
        for place, copy in enumerate(games):
            last = copy.versions[-1]
            if last.state == "counts" and (place not in known or last.stamp > results[known[place]].stamp):
                _check_nobody_plays_twice(last.content)
        return games, known

    def _game(self, result: ArchivedResult, gone: bool = False) -> Copy[Outcome[str]]:
        outcomes = [
            Outcome(each.night, tuple(each.players), each.loser, tuple(each.halves)).renamed(self._name)
            for each in (*(step.before for step in result.trace), result)
        ]
        outcomes[0] = replace(outcomes[0], play=self._play(result))
        states = states_of(result.struck, [step.action for step in result.trace])
        states[-1] = "gone" if gone else states[-1]
        versions = tuple(map(Version, result.stamps, outcomes, states, ["", *(step.note for step in result.trace)]))
        prices = result.prices, result.assumed
        about = About(result.source, result.game, *prices, result.written, result.named, result.native)
        return Copy(versions, about, (result.uid, *result.also) if result.uid else (), result.anonymous)

    def booking(self, each: ArchivedBooking) -> Copy[Note[str]]:
        names = tuple(map(self._name, [each.name] if each.name else each.names))
        note = Note(each.night, names, each.kind, each.cents, each.reason)
        copy = booking_copy(note, each.uid, each.anonymous, each.at, each.struck, each.changed)
        *earlier, last = copy.versions
        versions = (*earlier, replace(last, stamp=each.stamp or last.stamp))
        return replace(copy, versions=versions, about=replace(copy.about, named=each.named))

    def _play(self, result: ArchivedResult) -> Play | None:
        seats = (result.trace[0].before if result.trace else result).players
        feats = [result.feats.get(name, {}) for name in seats]
        if result.at is None:
            return Play(feats) if result.feats else None
        record, review = self._archive.records.get(result.id), self._archive.reviews.get(result.id, {})
        reviewed = all(name in review for name in seats)
        shares = [Share(-review[name]["luck"], -review[name]["skill"]) for name in seats] if reviewed else None
        if not record:
            return Play(feats, result.at, None, False, shares, result.estimate)
        self.records.append(record)
        return Play(feats, result.at, (0, len(self.records) - 1), bool(result.thrown), shares, result.estimate)

    def _name(self, name: str) -> str:
        if name not in self._names:
            person = None if name in self.parted else self._club.people.find(name)
            self._names[name] = person.name if person else self._known_as.get(name, name)
        return self._names[name]

    def _parted(self) -> list[str]:
        """Names that an earlier file gave as another's, and that are a person's again now that a merge is undone."""
        people, listed = self._club.people, [person.name for person in self._archive.people]
        told = {logged_key(name) for done in self._club.imports() if not done.sheet for name in done.aliases}
        found = list(map(people.find, listed))
        return [
            name
            for name, person in zip(listed, found, strict=True)
            if logged_key(name) in told and not people.logged_as(name) and found.count(person) > 1
        ]

    def adoption(self) -> Adopted:
        """The club keeps its name, and its prices if the file has none."""
        club, archive = self._club, self._archive
        ours = club.settings.fines
        fines = archive.settings.fines
        if not archive.prices and ours and archive.currency in (None, ours.currency):
            fines = ours
        settings = replace(archive.settings, name=club.settings.name, fines=fines)
        regulars = {self._name(name): turns for name, turns in archive.regulars.items()}
        return Adopted(archive.origin, archive.version, settings, archive.prices, regulars)
