"""What an import would do, found by holding the club as it would be against the club as it is."""

from collections import Counter
from collections.abc import Hashable
from datetime import date
from typing import Any

from msgspec import Struct

from dicecup.club.club import Club
from dicecup.club.events import Arrived
from dicecup.club.facts import Fact, Facts
from dicecup.club.kitty.accounts import accounts
from dicecup.club.kitty.repeats import repeats
from dicecup.club.nights import Period
from dicecup.club.people import key_of
from dicecup.club.results import Result

SAMPLE_GAMES = 5


class SampleGame(Struct):
    night: date
    players: list[str]
    loser: str


class Figures(Struct):
    """How someone would stand, over all time."""

    name: str
    games: int
    losses: int
    owes: int


class Summary(Struct):
    """`games` and `bookings` are new. Of those that the club has, so many are `updated`, or `removed`.

    `charged` games bring no prices and get the club's for their night; `free` ones are from before it had any.
    `closed` nights arrive closed, and so cost the club's absent regulars. `settings`: the club takes the file's.
    """

    games: int
    known: int
    updated: int
    removed: int
    bookings: int
    known_bookings: int
    first: date | None
    last: date | None
    new_people: list[str]
    sample: list[SampleGame]
    changes: bool
    settings: bool
    charged: int
    free: int
    closed: int
    people: list[Figures]


def summary(club: Club, after: Club, arrival: Arrived, games: int, bookings: int) -> Summary:
    """The file has so many `games` and `bookings`."""
    new_games, changed_games = _compared(club.results, after.results)
    new_bookings, changed_bookings = _compared(club.bookings, after.bookings)
    repeated = repeats(after) if new_bookings else set()
    new_bookings = [each for each in new_bookings if each.id not in repeated]
    new_closings, changed_closings = _compared(club.closings, after.closings)
    changed = [*changed_games, *changed_bookings]
    removed = sum(fact.state == "gone" for fact in changed)
    nights = {fact.now.night for fact in (*new_games, *new_bookings)}
    unpriced = [
        result
        for result in (*new_games, *changed_games)
        if not (result.struck or result.own_prices or result.is_own or result.source == "imported")
    ]
    charged = sum(result.prices is not None for result in unpriced)
    settings = _set_up(club) != _set_up(after)
    return Summary(
        games=len(new_games),
        known=games - len(new_games),
        updated=len(changed) - removed,
        removed=removed,
        bookings=len(new_bookings),
        known_bookings=bookings - len(new_bookings),
        first=min(nights, default=None),
        last=max(nights, default=None),
        new_people=sorted((name for name in arrival.names if not club.people.find(name)), key=key_of),
        sample=[_sample(result) for result in new_games[:SAMPLE_GAMES]],
        changes=bool(nights or changed or new_closings or changed_closings or settings),
        settings=settings,
        charged=0 if arrival.adopted and arrival.adopted.prices else charged,
        free=len(unpriced) - charged if club.settings.fines and not arrival.adopted else 0,
        closed=0 if arrival.adopted else sum(not each.struck for each in (*new_closings, *changed_closings)),
        people=_figures(club, after, arrival),
    )


def _compared(before: Facts[Any], after: Facts[Any]) -> tuple[list[Any], list[Any]]:
    """The facts that are new, and those that have changed."""
    numbers = range(1, after.next_number)
    new = [after[number] for number in numbers[before.next_number - 1 :] if after[number].state != "gone"]
    pairs = ((before[number], after[number]) for number in numbers[: before.next_number - 1])
    return new, [now for was, now in pairs if not _is_untouched(was, now) and _shown(now) != _shown(was)]


def _is_untouched(was: Fact[Any], now: Fact[Any]) -> bool:
    return now.versions is was.versions and now.state == was.state and now.held[:1] == was.held[:1]


def _shown(fact: Fact[Any]) -> Hashable:
    if fact.state == "gone":
        return None
    more = (fact.now.halves, fact.prices, fact.source, str(fact.feats)) if isinstance(fact, Result) else None
    return fact.now.look, fact.state, more


def _set_up(club: Club) -> object:
    return club.settings, club.price_changes, {person: club.regulars.turns(person) for person in club.regulars}


def _sample(result: Result) -> SampleGame:
    return SampleGame(result.now.night, [person.name for person in result.now.players], result.now.loser.name)


def _figures(club: Club, after: Club, arrival: Arrived) -> list[Figures]:
    """Of everyone whom the file names, or whose debt it changes."""
    tonight = after.tonight(arrival.at)
    owed, owes = ({p.name: p.owes for p in accounts(each, Period(), tonight).people} for each in (club, after))
    losses = Counter(result.now.loser for result in after.results if not result.struck)
    named = {*map(after.people.find, arrival.names)}
    people = [p for p in after.people if p in named or owed.get(p.name, 0) != owes.get(p.name, 0)]
    figures = [Figures(p.name, after.results.times[p], losses[p], owes.get(p.name, 0)) for p in people]
    return sorted(figures, key=lambda each: key_of(each.name))
