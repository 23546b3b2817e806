"""What each person owes, and why. A balance is nothing but the sum of its lines, so the two cannot differ."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from dicecup.club.club import Club
from dicecup.club.events import LineKind
from dicecup.club.kitty.kitty import Booking
from dicecup.club.kitty.money import digits
from dicecup.club.nights import Period
from dicecup.club.people import Person, key_of

LINES_A_PAGE = 100


class KittyLine(Struct, gc=False):
    """One charge or payment. It comes from a `result` or is a `booking`; a struck one is in no sum."""

    night: date
    name: str
    kind: LineKind
    cents: int
    reason: str = ""
    result: int | None = None
    booking: int | None = None
    struck: bool = False


class Statement(Struct):
    lines: list[KittyLine]
    more: bool


class Account(Struct):
    """`owes` is what was charged less what was paid in the period, and `carried` is the same for all before it."""

    name: str
    charged: int
    paid: int
    owes: int
    carried: int


class Accounts(Struct):
    """Sums are in the currency's smallest unit, which has so many `digits` after the decimal mark."""

    currency: str | None
    digits: int
    charged: int
    paid: int
    owes: int
    people: list[Account]


class Attendance(Struct):
    """`cents` is what each of the `absent` is charged, or would be if the night were closed now."""

    night: date
    closed: bool
    cents: int
    present: list[str]
    absent: list[str]
    excused: list[str]


class _Owned(NamedTuple):
    person: Person
    line: KittyLine


def lines(club: Club, period: Period, person: Person | None = None) -> Iterator[KittyLine]:
    """Oldest first."""
    return (line for owner, line in _lines(club, period) if person in (None, owner))


def statement(club: Club, period: Period, name: str | None, skip: int = 0, count: int = LINES_A_PAGE) -> Statement:
    """Newest first, of one person or of all."""
    person = None if name is None else club.people.get(name)
    end = max(0, sum(1 for _ in lines(club, period, person)) - skip)
    start = max(0, end - count)
    return Statement(list(islice(lines(club, period, person), start, end))[::-1], more=start > 0)


def accounts(club: Club, period: Period) -> Accounts:
    charged: Counter[Person] = Counter()
    paid: Counter[Person] = Counter()
    carried: Counter[Person] = Counter()
    for person, line in _lines(club, Period(last=period.last)):
        if line.struck:
            continue
        if line.night < period.first:
            carried[person] += -line.cents if line.kind == "payment" else line.cents
        else:
            (paid if line.kind == "payment" else charged)[person] += line.cents
    listed = {*charged, *paid, *(person for person in carried if carried[person])}
    if club.settings.fines:
        listed |= {person for person in club.people if person.regular}
    people = [Account(p.name, charged[p], paid[p], charged[p] - paid[p], carried[p]) for p in listed]
    people.sort(key=lambda account: (-account.owes - account.carried, key_of(account.name), account.name))
    currency = club.kitty.currency
    return Accounts(currency, digits(currency), charged.total(), paid.total(), charged.total() - paid.total(), people)


def present(club: Club, night: date) -> list[Person]:
    """Those who played that night: the latest game's first, as they sat."""
    games = [result for result in reversed(club.results_on(night)) if not result.struck]
    return list(dict.fromkeys(person for result in games for person in result.outcome.players))


def missing(club: Club, night: date) -> list[Person]:
    """The regulars who did not play that night, excused or not."""
    there = present(club, night)
    return [person for person in club.people if person.regular and person not in there]


def price_of_absence(club: Club, night: date) -> int:
    """The average is of what those who played were charged that night, with half a cent rounded up."""
    fines = club.settings.fines
    if fines is None or fines.absent != "average":
        return int(fines.absent) if fines else 0
    there = present(club, night)
    charges = [line for person, line in _lines(club, Period(night, night)) if person in there and not line.struck]
    total = sum(line.cents for line in charges if line.kind != "payment")
    return (2 * total + len(there)) // (2 * len(there)) if there else 0


def attendance(club: Club, night: date) -> Attendance:
    there, closed = present(club, night), night in club.kitty.closed
    excused = {booking.person for booking in club.kitty.standing("excused", night)}
    away = {booking.person for booking in club.kitty.standing("absent", night)} if closed else {*missing(club, night)}

    def names(people: set[Person]) -> list[str]:
        return sorted((person.name for person in people), key=key_of)

    cents = club.kitty.closed[night] if closed else price_of_absence(club, night)
    return Attendance(
        night, closed, cents, names({*there}), names(away - excused - {*there}), names(excused - {*there})
    )


def _lines(club: Club, period: Period) -> Iterator[_Owned]:
    """Oldest first. There can be a million, so they are never all held or sorted."""
    return heapq.merge(_lost_lines(club, period), _booked_lines(club, period), key=lambda owned: owned.line.night)


def _lost_lines(club: Club, period: Period) -> Iterator[_Owned]:
    for result in club.counted(period):
        if prices := result.prices:
            outcome = result.outcome
            for person in outcome.halves if prices.half else ():
                yield _Owned(person, KittyLine(outcome.night, person.name, "half", prices.half, result=result.id))
            if prices.game:
                loser = outcome.loser
                yield _Owned(loser, KittyLine(outcome.night, loser.name, "game", prices.game, result=result.id))


def _booked_lines(club: Club, period: Period) -> Iterator[_Owned]:
    by_night: defaultdict[date, list[Booking]] = defaultdict(list)
    for booking in club.kitty.bookings.values():
        if booking.night in period:
            by_night[booking.night].append(booking)
    for night in sorted(by_night):
        for each in _charged(club, night, by_night.pop(night)):
            line = KittyLine(night, each.person.name, each.kind, each.cents, each.reason, None, each.id, each.struck)
            yield _Owned(each.person, line)


def _charged(club: Club, night: date, bookings: list[Booking]) -> Iterator[Booking]:
    """An absence is charged once, and not to someone who is excused or who turns out to have played."""
    settled = {each.person for each in bookings if each.kind == "excused" and not each.struck}
    if any(each.kind == "absent" for each in bookings):
        settled.update(present(club, night))
    for each in bookings:
        if each.kind == "absent":
            if each.struck or each.person in settled:
                continue
            settled.add(each.person)
        if each.cents:
            yield each
