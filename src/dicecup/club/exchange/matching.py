"""Which of a file's facts a club has already. Each of the club's stands for one of the file's only."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from dicecup.club.facts import Copy, Fact, Facts
from dicecup.club.people import Person

Keys = Mapping[int, Sequence[Hashable]]
"""What each of some things can be known by, the likeliest first."""

_LONGEST_SHUFFLE = 20


def match(copies: Sequence[Copy[Any]], facts: Facts[Any]) -> dict[int, int]:
    """From the place of each copy that is known to the number of the club's fact.

    The same people often lose the same way twice in a night, so looks count only where one of the two is anonymous.
    """
    held = list(facts.held())
    if not (held and copies):
        return {}
    # A struck one has less claim to a look than one that counts, which is what a sheet would list.
    held.sort(key=lambda fact: fact.struck)
    ours = {fact.id: looks_of(fact) for fact in held if fact.state != "gone"}
    places = sorted(range(len(copies)), key=lambda place: copies[place].versions[-1].state != "counts")
    theirs = {place: [version.content.look for version in reversed(copies[place].versions)] for place in places}
    found: dict[int, int] = {}

    def add(wanted: Keys, offered: Keys) -> None:
        taken = {*found.values()}
        free = {number: keys for number, keys in offered.items() if number not in taken}
        found.update(pair({place: keys for place, keys in wanted.items() if place not in found}, free))

    if their_ids := {place: _wanted_ids(copy) for place, copy in enumerate(copies) if copy.ids}:
        our_ids = {fact.id: _offered_ids(fact) for fact in held}
        # A row may have been copied with its id, so one that also looks the same goes first.
        alike = {number: [(keys[0], look) for look in ours.get(number, ())] for number, keys in our_ids.items()}
        add({place: [(keys[0], theirs[place][0])] for place, keys in their_ids.items()}, alike)
        add(their_ids, our_ids)
    add({place: looks for place, looks in theirs.items() if copies[place].anonymous}, ours)
    add(theirs, {number: looks for number, looks in ours.items() if facts[number].anonymous})
    return found


def looks_of(fact: Fact[Any]) -> list[Hashable]:
    """As it is, and as it was before each correction."""
    return [each.content.renamed(_present_name).look for each in reversed(fact.versions)]


def _present_name(person: Person) -> str:
    return person.now.name if person.into else person.name


def pair(wanted: Keys, offered: Keys) -> dict[int, int]:
    """As many pairs that share a key as can be made, and by their first keys where that costs none."""
    if not (wanted and offered):
        return {}
    firsts, every = defaultdict[Hashable, list[int]](list), defaultdict[Hashable, list[int]](list)
    for number, keys in reversed([*offered.items()]):
        firsts[keys[0] if keys else None].append(number)
        for key in keys:
            every[key].append(number)
    partner: dict[int, int] = {}  # from the offered to the wanted

    def take_free(place: int, keys: Sequence[Hashable], waiting: dict[Hashable, list[int]]) -> bool:
        for key in keys:
            while waiting.get(key):
                if (number := waiting[key].pop()) not in partner:
                    partner[number] = place
                    return True
        return False

    def displace(place: int, seen: set[Hashable], depth: int) -> bool:
        """Takes over the partner of another, who can make do with one that is free, or displace in turn."""
        for key in wanted[place]:
            if depth and key not in seen:
                seen.add(key)
                for number in every.get(key, ()):
                    other = partner[number]
                    if other != place and (take_free(other, wanted[other], rest) or displace(other, seen, depth - 1)):
                        partner[number] = place
                        return True
        return False

    rest = {key: [*numbers] for key, numbers in every.items()}
    left = [place for place, keys in wanted.items() if not take_free(place, keys[:1], firsts)]
    left = [place for place in left if not take_free(place, wanted[place], rest)]
    for _ in range(_LONGEST_SHUFFLE):
        seen: set[Hashable] = set()
        before, left = left, [place for place in left if not displace(place, seen, _LONGEST_SHUFFLE)]
        if len(left) == len(before):
            break
    return {place: number for number, place in partner.items()}


# Two facts are one if the id of either is among all that the other has had.


def _wanted_ids(copy: Copy[Any]) -> list[Hashable]:
    return [*(("id", each) for each in copy.ids), ("former", copy.ids[0])]


def _offered_ids(fact: Fact[Any]) -> list[Hashable]:
    return [*(("id", copy.ids[0]) for copy in fact.held), *(("former", each) for each in fact.ids)]
