"""The one way into a club for all that a file brings: the entries that add its facts, and what they would change."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.bookings import Closing, Note
from dicecup.club.changes import MAX_NOTE, check_room
from dicecup.club.club import Club
from dicecup.club.exchange.matching import match
from dicecup.club.exchange.summary import Summary, summary
from dicecup.club.facts import ROW, Copy, Facts, Version
from dicecup.club.history import Undoable
from dicecup.club.log.fold import apply
from dicecup.club.money import digits
from dicecup.club.results import Outcome
from dicecup.errors import DicecupError

MAX_RESULTS = 50_000
MAX_BOOKINGS = 50_000
_FACTS_A_PART = 500  # One record is fetched by reading its whole entry.


@dataclass(slots=True)
class Parcel:
    """A file's facts in the club's names. A `Play` has its place among the `records`.

    `known_games` and `known_bookings` go from a copy's place to the number of the club's fact that it is of.
    """

    arrival: events.Arrived  # but for its names, parts and closings
    games: list[Copy[Outcome[str]]]
    bookings: list[Copy[Note[str]]]
    known_games: dict[int, int]
    known_bookings: dict[int, int]
    closings: list[Copy[Closing]] = field(default_factory=list)
    records: list[str] = field(default_factory=list)
    is_the_clubs: bool = False  # its own export


@dataclass(frozen=True, slots=True)
class Plan:
    """A file that changes nothing may still have `events`: it then holds facts that only another import held.

    `earlier` are the imports that it looks like, with rows changed or gone.
    """

    summary: Summary
    events: list[events.Event]
    earlier: list[Undoable] = field(default_factory=list)


def check_size(games: int, bookings: int) -> None:
    if games > MAX_RESULTS:
        raise DicecupError("club-full", most=MAX_RESULTS)
    if bookings > MAX_BOOKINGS:
        raise DicecupError("kitty-full", most=MAX_BOOKINGS)


def plan(club: Club, parcel: Parcel) -> Plan:
    games = _needed(parcel.games, parcel.known_games, club.results) + _doubles(club, parcel)
    bookings = _needed(parcel.bookings, parcel.known_bookings, club.bookings)
    closings = _needed(parcel.closings, match(parcel.closings, club.closings), club.closings)
    new_games, new_bookings = (sum(not number for number, _ in copies) for copies in (games, bookings))
    check_size(new_games and len(club.results) + new_games, new_bookings and len(club.bookings) + new_bookings)
    copies: list[Copy[Any]] = [copy for _, copy in (*games, *bookings)]
    arrival = parcel.arrival
    named = (name for copy in copies for version in copy.versions for name in version.content.people)
    names = list(dict.fromkeys([*(arrival.adopted.regulars if arrival.adopted else ()), *named]))
    aliases = {former: name for former, name in arrival.former_names.items() if name in names or club.people.find(name)}
    check_room(club, [*names, *aliases])
    is_growing = arrival.sheet and not arrival.replaces
    games, same_games = _unless_the_same(games, club.results) if is_growing else (games, [])
    bookings, same_bookings = _unless_the_same(bookings, club.bookings) if is_growing else (bookings, [])
    parts = list(_parts(club, games, parcel.records, bookings))
    arrival = replace(
        arrival,
        file="".join(filter(str.isprintable, arrival.file))[:MAX_NOTE],
        names=names,
        parts=[part.key for part in parts],
        closings=closings,
        former_names=aliases,
        same_games=same_games,
        same_bookings=same_bookings,
        currency=_currency(club, arrival, games, bookings),
    )
    new: list[events.Event] = [*(part for part in parts if part.key not in club.parts), arrival]
    after = club.spare()
    for event in new:
        apply(after, event)
    told = summary(club, after, arrival, len(parcel.games), len(parcel.bookings))
    came_before = parcel.is_the_clubs or any(done.digest == arrival.digest for done in club.imports())
    holds = (copies or closings or aliases) and not came_before
    is_worth_storing = told.changes or holds or (arrival.answers and arrival.answers not in club.answers()[-1:])
    return Plan(told, new if is_worth_storing else [])


def _needed(copies: Sequence[Copy[Any]], known: dict[int, int], facts: Facts[Any]) -> list[tuple[int, Copy[Any]]]:
    """What the club wrote down itself needs no import to hold it, so of that only later versions come in."""
    numbered = ((known.get(place, 0), copy) for place, copy in enumerate(copies))
    return [
        (number, copy)
        for number, copy in numbered
        if not (number and facts[number].is_own and copy.versions[-1].stamp <= facts[number].stamp)
    ]


def _unless_the_same(
    copies: list[tuple[int, Copy[Any]]], facts: Facts[Any]
) -> tuple[list[tuple[int, Copy[Any]]], list[int]]:
    """Those to store, and the numbers of the facts for which an earlier sheet's row will do."""
    same = {
        number
        for number, copy in copies
        if number and not copy.ids and facts[number].held[-1].versions[-1].stamp == ROW
    }
    return [each for each in copies if each[0] not in same], sorted(same)


def _doubles(club: Club, parcel: Parcel) -> list[tuple[int, Copy[Outcome[str]]]]:
    """Release 1.1.0 sent each ending as a game of its own. Once a file says that they were one, the others go."""
    former = {each for copy in parcel.games for each in copy.ids[1:]}
    matched = {*parcel.known_games.values()}
    doubles = []
    for result in club.results if former else ():
        if result.ids[0] in former and not (result.id in matched or result.is_own or result.is_amended_here):
            outcome = replace(result.now.renamed(lambda person: person.name), play=None)
            doubles.append((result.id, Copy((Version(result.stamp.next(0), outcome, "gone"),), amends=True)))
    return doubles


def _currency(
    club: Club,
    arrival: events.Arrived,
    games: list[tuple[int, Copy[Outcome[str]]]],
    bookings: list[tuple[int, Copy[Note[str]]]],
) -> str | None:
    """The file's, if its money comes in. Nothing is converted."""
    ours, theirs = club.currency, arrival.currency
    priced = any(copy.about.prices or copy.about.assumed for _, copy in games)
    if not (priced or any(copy.versions[-1].content.cents for _, copy in bookings)) or not theirs:
        return None
    in_use = club.holds_money() or (club.settings.fines and not arrival.adopted)
    if in_use and (digits(ours) != digits(theirs) or ours not in (None, theirs)):
        raise DicecupError("archive-currency", ours=ours or "?", theirs=theirs)
    return theirs


def _parts(
    club: Club,
    games: list[tuple[int, Copy[Outcome[str]]]],
    records: list[str],
    bookings: list[tuple[int, Copy[Note[str]]]],
) -> Iterator[events.Part]:
    """Each is known by its contents, so a second try need not store it again."""
    for start in range(0, max(len(games), len(bookings)), _FACTS_A_PART):
        part = events.Part("", [], [], bookings[start : start + _FACTS_A_PART])
        for number, copy in games[start : start + _FACTS_A_PART]:
            first, *later = copy.versions
            if (play := first.content.play) and (record := play.record):
                if number and any(v.stamp == first.stamp and v.content.play for v in club.results[number].versions):
                    play = None
                else:
                    part.records.append(records[record[1]])
                    play = replace(play, record=(0, len(part.records) - 1))
                copy = replace(copy, versions=(replace(first, content=replace(first.content, play=play)), *later))
            part.games.append((number, copy))
        yield replace(part, key=f"{start}-{hashlib.sha256(msgspec.json.encode(part)).hexdigest()[:32]}")
