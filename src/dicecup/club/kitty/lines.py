"""Every charge and payment of a kitty, worked out from the club's facts each time, so that none can go stale."""

from collections.abc import Iterator
from datetime import date
from typing import Literal, NamedTuple, cast

from msgspec import Struct

from dicecup.club.bookings import Booking, LineKind, NoteKind
from dicecup.club.club import Club
from dicecup.club.kitty.repeats import OF_A_GAME, repeats
from dicecup.club.nights import Period, next_month
from dicecup.club.people import Person

Expected = Literal["absent", "dues"]
"""What is charged with no booking, to whoever is a regular."""

_EXPECTED: tuple[Expected, ...] = ("absent", "dues")
_AS_BOOKED = ("game", "half", "fine", "payment", "expense", "income")
_PEOPLE, _DAYS = 10**6, 10**7


class Line(Struct, gc=False):
    """The box's own have no `person`. A struck one is in no sum."""

    night: date
    person: Person | None
    kind: LineKind
    cents: int
    reason: str = ""
    result: int | None = None
    booking: int | None = None
    struck: bool = False


class Charge(NamedTuple):
    """An absence or a month's dues. Its `number` lets it be taken back as a booking is, and is above any booking's."""

    kind: Expected
    night: date
    person: Person

    @property
    def number(self) -> int:
        return (_EXPECTED.index(self.kind) * _DAYS + self.night.toordinal()) * _PEOPLE + self.person.number

    @property
    def waiver(self) -> Literal["absent-waived", "dues-waived"]:
        return "absent-waived" if self.kind == "absent" else "dues-waived"


def lines(club: Club, last: date, tonight: date) -> Iterator[Line]:
    """From the start, oldest first. Dues are owed up to `tonight`'s month."""
    period, dues, repeated = Period(last=last), club.dues(tonight), repeats(club)
    nights = {*club.results.nights(period), *club.bookings.nights(period), *(day for day in dues if day <= last)}
    regulars = {person: club.regulars.turns(person) for person in club.regulars} if dues else {}
    seen: set[Person | None] = set()
    for night in sorted(nights):
        bookings = [each for each in club.bookings.on(night) if each.id not in repeated]
        kinds, found = {each.now.kind for each in bookings}, []
        if night in dues or "dues" in kinds:
            owing = [person for person, turns in regulars.items() if night in dues and _in_month(turns, night)]
            found = _expected("dues", night, bookings, _booked("dues", bookings) | _charged(owing, dues.get(night, 0)))
        found += _of_games(club, night) + _as_booked(bookings)
        if "absent" in kinds or club.closings.on(night):
            found += _expected("absent", night, bookings, absences(club, night))
        seen.update([line.person for line in found])
        if "payment" in kinds:
            seen.add(None)
        # What a sheet carried over stands for all that went before, so it gives way once the club has any of that.
        for booking in bookings if "carried" in kinds else ():
            if booking.now.kind == "carried" and (person := next(iter(booking.now.people), None)) not in seen:
                found.append(Line(night, person, "carried", booking.now.cents, "", None, booking.id, booking.struck))
                seen.add(person)
        yield from found


def absences(club: Club, night: date) -> dict[Person, tuple[int, int | None]]:
    """Who pays for missing a closed night: the sum, and its booking if it came as one."""
    bookings, closing = club.bookings.on(night), club.closing(night)
    away = _booked("absent", bookings)
    there = club.present(night)
    if closing and not closing.listed:
        away = _charged(expected(club, night), price_of_absence(club, night)) | away if there else {}
    spared = {*there, *with_note("excused", bookings)}
    return {person: charge for person, charge in away.items() if person not in spared}


def expected(club: Club, night: date) -> list[Person]:
    return [person for person in club.regulars if club.regulars.on(person, night)]


def price_of_absence(club: Club, night: date) -> int:
    """What closing has fixed, or would fix now. The average is of what those who played were charged, rounded."""
    closing = club.closing(night)
    if closing and closing.cents is not None:
        return closing.cents
    fines = club.fines_of(night) if closing else club.settings.fines
    if fines is None or fines.absent != "average":
        return int(fines.absent) if fines else 0
    there, bookings = club.present(night), club.bookings.on(night)
    repeated = repeats(club) if any(each.now.kind in OF_A_GAME for each in bookings) else set()
    charged = _of_games(club, night) + _as_booked([each for each in bookings if each.id not in repeated])
    total = sum(line.cents for line in charged if line.person in there and line.kind != "payment" and not line.struck)
    return (2 * total + len(there)) // (2 * len(there)) if there else 0


def with_note(kind: NoteKind, bookings: list[Booking]) -> set[Person]:
    return {person for each in bookings if each.now.kind == kind and not each.struck for person in each.now.people}


def charge_numbered(club: Club, number: int) -> Charge | None:
    if booking := club.bookings.get(number):
        kind, night, people = booking.now.kind, booking.now.night, booking.now.people
        return Charge(kind, night, people[0]) if kind in _EXPECTED else None
    (place, day), person = divmod(number // _PEOPLE, _DAYS), club.people.numbered(number % _PEOPLE)
    if person and place < len(_EXPECTED) and 0 < day <= date.max.toordinal():
        return Charge(_EXPECTED[place], date.fromordinal(day), person)
    return None


def _of_games(club: Club, night: date) -> list[Line]:
    return [
        Line(night, person, kind, cents, "", result.id)
        for result in club.results.on(night)
        if result.state == "counts" and (prices := result.prices)
        for person, kind, cents in result.now.charges(prices)
    ]


def _as_booked(bookings: list[Booking]) -> list[Line]:
    return [
        Line(note.night, person, cast(LineKind, note.kind), note.cents, note.reason, None, each.id, each.struck)
        for each in bookings
        if (note := each.now).kind in _AS_BOOKED and note.cents
        for person in (dict.fromkeys(note.people) if len(note.people) > 1 else note.people or (None,))
    ]


def _booked(kind: Expected, bookings: list[Booking]) -> dict[Person, tuple[int, int | None]]:
    """Someone owes it once, however many bookings a merge has left them."""
    standing = [each for each in reversed(bookings) if each.now.kind == kind and not each.struck]
    return {person: (each.now.cents, each.id) for each in standing for person in each.now.people}


def _charged(people: list[Person], cents: int) -> dict[Person, tuple[int, int | None]]:
    return dict.fromkeys(people, (cents, None))


def _expected(
    kind: Expected, night: date, bookings: list[Booking], owing: dict[Person, tuple[int, int | None]]
) -> list[Line]:
    charges = [(Charge(kind, night, person), *owed) for person, owed in owing.items() if owed[0]]
    let_off = with_note(charges[0][0].waiver, bookings) if charges else set()
    return [
        Line(night, charge.person, kind, cents, "", None, booking or charge.number, charge.person in let_off)
        for charge, cents, booking in charges
    ]


def _in_month(turns: list[date], first: date) -> bool:
    """Whether they are a regular on any day of it."""
    ends = [*turns[1::2], date.max]
    return any(start < next_month(first) and end > first for start, end in zip(turns[::2], ends, strict=False))
