"""What each person owes, and what is in the box. Each is nothing but the sum of its lines, so the two cannot differ."""

from collections import Counter, defaultdict
from datetime import date

from msgspec import Struct

from dicecup.club.bookings import SPARING, LineKind
from dicecup.club.club import Club
from dicecup.club.kitty.lines import Line, absences, expected, lines, price_of_absence, with_note
from dicecup.club.money import digits
from dicecup.club.nights import Period
from dicecup.club.people import Person, key_of

LINES_A_PAGE = 100

_Sums = defaultdict[tuple[Person | None, LineKind], int]


class KittyLine(Struct, gc=False):
    """One charge or payment, or with no `name`, money into the box or out of it. A struck one is in no sum.

    It comes from a `result`, or can be taken back as that `booking`, which is `shared` by so many people.
    """

    night: date
    name: str | None
    kind: LineKind
    cents: int
    reason: str
    result: int | None
    booking: int | None
    struck: bool
    shared: int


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
    """Sums are in the currency's smallest unit, which has so many `digits` after the decimal mark.

    The box should hold `cash_carried` at the period's start and `cash` at its end. `kinds` splits what was `charged`.
    """

    currency: str | None
    digits: int
    charged: int
    paid: int
    owes: int
    people: list[Account]
    income: int
    expenses: int
    cash_carried: int
    cash: int
    kinds: dict[LineKind, int]


class Attendance(Struct):
    """`cents` is what each of the `absent` is charged, or would be if the night were closed now.

    The `excused` include those who were let off afterwards.
    """

    night: date
    closed: bool
    cents: int
    present: list[str]
    absent: list[str]
    excused: list[str]


def statement(
    club: Club,
    period: Period,
    tonight: date,
    name: str | None = None,
    box: bool = False,
    skip: int = 0,
    count: int = LINES_A_PAGE,
) -> Statement:
    """Newest first: of one person, of the `box` alone, or all."""
    person = None if name is None else club.people.get(name)
    found = [
        line
        for line in lines(club, period.last, tonight)
        if line.night >= period.first and (line.person is person or not (person or box))
    ][::-1]
    return Statement([line_view(club, line) for line in found[skip : skip + count]], more=len(found) > skip + count)


def line_view(club: Club, line: Line) -> KittyLine:
    name, booking = line.person.name if line.person else None, club.bookings.get(line.booking or 0)
    shared = len({*booking.now.people}) if booking else 1
    return KittyLine(
        line.night, name, line.kind, line.cents, line.reason, line.result, line.booking, line.struck, shared
    )


def accounts(club: Club, period: Period, tonight: date) -> Accounts:
    before: _Sums = defaultdict(int)
    during: _Sums = defaultdict(int)
    for line in lines(club, period.last, tonight):
        if not line.struck:
            (before if line.night < period.first else during)[line.person, line.kind] += line.cents
    charged, paid, carried, kinds = Counter[Person](), Counter[Person](), Counter[Person](), Counter[LineKind]()
    for (person, kind), cents in before.items():
        if person:
            carried[person] += -cents if kind == "payment" else cents
    for (person, kind), cents in during.items():
        if person and kind == "payment":
            paid[person] += cents
        elif person:
            charged[person] += cents
            kinds[kind] += cents
    listed = {*charged, *paid, *(person for person in carried if carried[person])}
    if club.settings.fines:
        listed |= {person for person in club.regulars if person in club.regulars}
    people = [Account(p.name, charged[p], paid[p], charged[p] - paid[p], carried[p]) for p in listed]
    people.sort(key=lambda account: (-account.owes - account.carried, key_of(account.name), account.name))
    return Accounts(
        currency=club.currency,
        digits=digits(club.currency),
        charged=charged.total(),
        paid=paid.total(),
        owes=charged.total() - paid.total(),
        people=people,
        income=during[None, "income"] + during[None, "carried"],
        expenses=during[None, "expense"],
        cash_carried=_cash(before),
        cash=_cash(before) + _cash(during),
        kinds=dict(kinds),
    )


def attendance(club: Club, night: date) -> Attendance:
    there, closing = {*club.present(night)}, club.closing(night)
    excused = {person for kind in SPARING for person in with_note(kind, club.bookings.on(night))} - there
    away = {*(absences(club, night) if closing else expected(club, night))} - there - excused

    def names(people: set[Person]) -> list[str]:
        return sorted((person.name for person in people), key=key_of)

    cents = price_of_absence(club, night)
    return Attendance(night, closing is not None, cents, names(there), names(away), names(excused))


def _cash(sums: _Sums) -> int:
    in_the_box = ((kind, cents) for (person, kind), cents in sums.items() if person is None or kind == "payment")
    return sum(-cents if kind == "expense" else cents for kind, cents in in_the_box)
