"""A sheet that was mended, and takes the place of an earlier import of it."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from msgspec.structs import replace

from dicecup.club.bookings import Note
from dicecup.club.club import Club
from dicecup.club.exchange.matching import pair
from dicecup.club.exchange.merge import Parcel
from dicecup.club.facts import Copy, Fact, Facts, merged
from dicecup.club.history import Import


def earlier_imports(club: Club, parcel: Parcel) -> list[Import]:
    """The sheets with rows that this one lacks, though it has most of their others, or others of the same occasions.

    An export's rows have ids, and need no guess.
    """
    sheets = {done.id: done for done in club.imports() if done.sheet}
    if not sheets or any(copy.ids for copies, _, _ in _kinds(club, parcel) for copy in copies):
        return []
    kept, lost, overlapping = defaultdict[int, int](int), defaultdict[int, set[int]](set), set()
    for copies, known, facts in _kinds(club, parcel):
        occasions, matched = {_occasion(copy) for copy in copies}, {*known.values()}
        for fact in facts if copies else ():
            for copy in (copy for copy in fact.held if copy.holder in sheets):
                if fact.id in matched:
                    kept[copy.holder] += 1
                elif not fact.struck:
                    lost[copy.holder].add(id(fact))
                    if _occasion(copy) in occasions:
                        overlapping.add(copy.holder)
    alike = overlapping | {holder for holder in lost if kept[holder] >= len(lost[holder])}
    # A sheet that has grown was imported several times, and each of those holds the row that is mended now.
    mended = {fact for holder in alike for fact in lost[holder]}
    return [sheets[holder] for holder in sorted(lost) if lost[holder] <= mended]


def keep_corrections(club: Club, parcel: Parcel, earlier: list[Import]) -> None:
    """Makes the parcel replace them. A changed row stays the fact that it was, if that was corrected in the club."""
    holders = [done.id for done in earlier]
    parcel.arrival = replace(parcel.arrival, replaces=holders)
    for copies, known, facts in _kinds(club, parcel):
        matched = {*known.values()}
        corrected = {
            fact.id: _as_imported(fact)
            for fact in facts
            if fact.id not in matched and fact.is_amended_here and all(copy.holder in holders for copy in fact.held)
        }
        changed = {place: _near(copy.versions[0].content) for place, copy in enumerate(copies) if place not in known}
        known.update(pair(changed, corrected))


def _kinds(club: Club, parcel: Parcel) -> list[tuple[Sequence[Copy[Any]], dict[int, int], Facts[Any]]]:
    return [(parcel.games, parcel.known_games, club.results), (parcel.bookings, parcel.known_bookings, club.bookings)]


def _occasion(copy: Copy[Any]) -> Hashable:
    """A game's night, or a fine's night and reason."""
    content = copy.versions[0].content
    return (content.night, content.reason) if isinstance(content, Note) else content.night


def _as_imported(fact: Fact[Any]) -> list[Hashable]:
    return _near(merged(fact.versions[0].content).renamed(lambda person: person.name))


def _near(content: Any) -> list[Hashable]:
    """What a mended row is likely to have kept."""
    if isinstance(content, Note):
        return [(content.night, content.people, content.kind)]
    return [(content.night, frozenset(content.people)), (content.night, content.loser)]
