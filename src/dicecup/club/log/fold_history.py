"""The entries that import a file or merge two people, and those that take that back."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.club import Club, SetUp
from dicecup.club.facts import OWN, Copy, Facts
from dicecup.club.history import Import, Merge
from dicecup.club.people import Person
from dicecup.club.regulars import FROM_THE_START
from dicecup.club.results import Outcome


def take_in(club: Club, event: events.Arrived) -> None:
    parts = [club.parts[key] for key in event.parts]
    club.parts = {key: part for key, part in club.parts.items() if key not in event.parts}
    if event.own:
        for entry, part in parts:
            _take_part(club, part, entry, OWN)
        return
    done = Import(
        len(club.history) + 1,
        "import",
        event.at,
        event.file,
        games=sum(not number for _, part in parts for number, _ in part.games),
        bookings=sum(not number for _, part in parts for number, _ in part.bookings),
        digest=event.digest,
        sheet=event.sheet,
        answers=event.answers,
    )
    for name in event.parted:
        club.people.add(name)
    begin(club, done, event.names)
    alias(club, event.former_names)
    club.currency = event.currency or club.currency
    if event.adopted:
        _adopt(club, event.adopted, event.at, done.id)
    for entry, part in parts:
        _take_part(club, part, entry, done.id)
    for facts, numbers in ((club.results, event.same_games), (club.bookings, event.same_bookings)):
        for number in numbers:
            facts.share(number, done.id)
    for number, closing in event.closings:
        hold(club, club.closings, replace(closing, holder=done.id), number)
    for number in event.replaces:
        club.history[number - 1] = replace(club.history[number - 1], undone=event.at, replaced_by=done.id)
    if event.replaces:
        _settle(club)


def begin(club: Club, done: Import, names: list[str]) -> None:
    new_names = tuple(name for name in names if not club.people.knows(name))
    club.history.append(replace(done, new_names=new_names, people=tuple(map(club.people.meet, names))))


def alias(club: Club, former_names: dict[str, str]) -> None:
    club.history[-1] = replace(club.history[-1], aliases=tuple(former_names))
    for former, name in former_names.items():
        club.people.alias(club.people.meet(name), former)


def hold(club: Club, facts: Facts[Any], copy: Copy[Any], number: int = 0) -> int:
    """A row gets its id here."""
    if not (copy.ids or copy.amends):
        copy = replace(copy, ids=facts[number].held[0].ids if number else (f"{club.origin}.{facts.next_number}",))
    return int(facts.add(copy, number).id)


def _adopt(club: Club, adopted: events.Adopted, at: float, holder: int) -> None:
    club.set_up(SetUp(at, adopted.settings, holder, adopted))
    for person in list(club.regulars):
        club.regulars.say(person, FROM_THE_START, False, holder)
    for name, turns in adopted.regulars.items():
        for place, night in enumerate(turns):
            club.regulars.say(club.people.meet(name), night, place % 2 == 0, holder)


def _take_part(club: Club, part: events.Part, entry: int, holder: int) -> None:
    meet = cache(club.people.meet)

    def seated(named: Outcome[str]) -> Outcome[Person]:
        outcome, play = named.renamed(meet), named.play
        return replace(outcome, play=replace(play, record=play.record and (entry, play.record[1]))) if play else outcome

    for number, game in part.games:
        copy = game.mapped(seated, holder=holder)
        hold(club, club.results, _with_known_play(club, copy, number) if number else copy, number)
    for number, booking in part.bookings:
        hold(club, club.bookings, booking.mapped(lambda note: note.renamed(meet), holder=holder), number)


def _with_known_play(club: Club, copy: Copy[Outcome[Person]], number: int) -> Copy[Outcome[Person]]:
    """An ending that the club has already comes without its record and review, and shares those that are there."""
    known = {version.stamp: version.content.play for version in club.results[number].versions}
    first, *later = copy.versions
    play = known.get(first.stamp)
    if first.content.play or not play or len(play.feats) != len(first.content.players) or copy.about.source != "table":
        return copy
    return replace(copy, versions=(replace(first, content=replace(first.content, play=play)), *later))


def merge(club: Club, event: events.Merged) -> None:
    person, into = club.people.meet(event.name), club.people.meet(event.into)
    games, notes = _involving(club.results.held(), person), _involving(club.bookings.held(), person)
    done = Merge(len(club.history) + 1, "merge", event.at, "", person.name, into.name, len(games), len(notes))
    names = tuple(club.people.names_of(person))
    club.history.append(replace(done, people=(person, into), names=names, results=games, notes=notes))
    if person is not into:  # Release 1.0.0 could give two people one name, and then log their merge.
        club.people.merge(person, into)
        club.regulars.merge(person, into)
        _settle(club, person)


def take_back(club: Club, number: int, at: float) -> None:
    done = club.history[number - 1] = replace(club.history[number - 1], undone=at)
    if isinstance(done, Merge):
        person, into = done.people
        if person.into:
            club.people.part(person, done.names)
            club.regulars.part(person, into)
            _settle(club, person)
        return
    for each in club.history:
        if each.replaced_by == number:
            club.history[each.id - 1] = replace(each, undone=None, replaced_by=None)
    _settle(club)
    club.set_up()
    if not club.settings.fines and not club.holds_money():
        club.currency = None
    _forget_names(club, done)


def _involving(facts: Iterable[Any], person: Person) -> frozenset[int]:
    return frozenset(fact.id for fact in facts if any(each.now is person for each in fact.ever))


def _settle(club: Club, person: Person | None = None) -> None:
    """After a change to which imports stand, or to whom a `person` is merged into."""
    withdrawn = club.regulars.withdrawn = frozenset(done.id for done in club.history if done.undone is not None)
    for facts in (club.results, club.bookings, club.closings):
        facts.settle(withdrawn, _involving(facts.held(), person.now) if person else ())


def _forget_names(club: Club, done: Import) -> None:
    """Those that only imports that are undone had brought."""
    staying = {person.now for person in club.written_down()} | {*club.regulars}
    staying |= {p.now for each in club.history if each.undone is None or each.replaced_by for p in each.people}
    still_said = {name for each in club.imports() for name in each.aliases}
    for name in done.aliases:
        if not club.people.logged_as(name) and name not in still_said:
            club.people.forget(name)
    for name in (name for each in club.history if isinstance(each, Import) for name in each.new_names):
        if club.people.find(name) not in staying:
            club.people.forget(name)
