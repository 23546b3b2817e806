"""The changes to a kitty that may be asked for: each is checked against the club, and gives the events to log."""

from collections.abc import Sequence
from datetime import date

from dicecup.club import events
from dicecup.club.bookings import OF_THE_BOX, SPARING, Booking, BookingKind, Note, Waiver
from dicecup.club.changes import checked_night, checked_reason
from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.kitty.lines import Line, charge_numbered, lines, price_of_absence
from dicecup.club.money import digits
from dicecup.club.people import Person, key_of, tidy
from dicecup.club.settings import Fines, Settings
from dicecup.club.views import BookingView, booking_view
from dicecup.errors import DicecupError, Unknown


def prices_of(club: Club) -> Fines:
    if club.settings.fines is None:
        raise DicecupError("kitty-off")
    return club.settings.fines


def check_currency(club: Club, settings: Settings, relabel: bool) -> None:
    """Nothing is ever converted, so sums that are written down take another currency only if asked to."""
    old, new = club.currency, settings.fines.currency if settings.fines else None
    if new in (None, old) or not club.holds_money():
        return
    if digits(old) != digits(new):
        raise DicecupError("kitty-other-digits", currency=new)
    if old and not relabel:
        raise DicecupError("kitty-other-currency", old=old, new=new)


def book(
    club: Club,
    now: float,
    id: str,
    kind: BookingKind,
    cents: int,
    names: Sequence[str] = (),
    night: date | None = None,
    reason: str = "",
) -> list[Event]:
    """The names must be ones that the club knows, as a slip of the thumb should not make a debtor."""
    people, reason = tuple(dict.fromkeys(club.people.get(tidy(name)) for name in names)), checked_reason(reason)
    if kind in OF_THE_BOX and (people or not reason):
        raise DicecupError("booking-of-the-box")
    if kind not in OF_THE_BOX and (not people or (kind == "payment" and len(people) > 1)):
        raise DicecupError("booking-names")
    if earlier := _sent(club, None, id):
        _require_same(earlier, Note(night or earlier.now.night, people, kind, cents, reason))
        return []
    if not club.holds_money():
        prices_of(club)
    night = checked_night(club, now, night)
    return [events.Booked(id, now, night, None, kind, cents, reason, names=[person.name for person in people])]


def fine_at_table(club: Club, now: float, table: str, id: str, names: Sequence[str], reason: str) -> list[Event]:
    """One of the club's listed fines, at its price. Whoever sits at the table may be new to the club."""
    found = [club.people.find(name) for name in names]
    if earlier := _sent(club, table, id):
        was = earlier.now
        meant = was.reason if key_of(reason) == key_of(was.reason) else reason
        _require_same(earlier, Note(was.night, tuple(found), "fine", was.cents, meant))
        return []
    listed = prices_of(club).listed
    fine = next((each for each in listed if key_of(each) == key_of(reason)), None)
    if fine is None:
        raise DicecupError("kitty-not-listed", reason=reason)
    club.people.check_room(found.count(None))
    names = list(
        dict.fromkeys(person.name if person else tidy(name) for person, name in zip(found, names, strict=True))
    )
    return [events.Booked(id, now, club.tonight(now), None, "fine", listed[fine], fine, table, names)]


def find_booking(club: Club, now: float, number: int) -> BookingView:
    """An absence or a month's dues is found as if it were one."""
    if line := _charge_line(club, now, number):
        assert line.person
        name = line.person.name
        return BookingView(number, line.night, name, [name], line.kind, line.cents, "", line.struck)
    if (booking := club.bookings.get(number)) and not charge_numbered(club, number):
        return booking_view(booking)
    raise Unknown("booking-not-found")


def strike(club: Club, now: float, number: int, struck: bool) -> list[Event]:
    if find_booking(club, now, number).struck == struck:
        return []
    if charge := charge_numbered(club, number):
        return _waive(club, now, charge.night, charge.person, charge.waiver, struck)
    return [events.BookingStruck(now, number, struck, by=club.origin)]


def close_night(club: Club, now: float, night: date) -> list[Event]:
    if club.closing(night):
        return []
    prices_of(club)
    if not club.present(night):  # A mistyped date would charge everyone.
        raise DicecupError("night-empty", night=night.isoformat())
    return [events.NightClosed(now, night, price_of_absence(club, night))]


def reopen_night(club: Club, now: float, night: date) -> list[Event]:
    return [events.NightReopened(now, night)] if club.closing(night) else []


def excuse(club: Club, now: float, night: date, name: str, excused: bool) -> list[Event]:
    """For any night: one that is closed, or one that is still to come."""
    person, kinds = club.people.get(name), SPARING[:1] if excused else SPARING
    return [event for kind in kinds for event in _waive(club, now, night, person, kind, excused)]


def _waive(club: Club, now: float, night: date, person: Person, kind: Waiver, waived: bool) -> list[Event]:
    notes = [b for b in club.bookings.on(night) if b.now.kind == kind and person in b.now.people and not b.struck]
    if not waived:
        return [events.BookingStruck(now, each.id, True, by=club.origin) for each in notes]
    return [] if notes else [events.Excused(now, night, person.name, kind)]


def _charge_line(club: Club, now: float, number: int) -> Line | None:
    charge = charge_numbered(club, number)
    found = lines(club, charge.night, club.tonight(now)) if charge else ()
    return next((line for line in found if (line.kind, line.night, line.person) == charge), None)


def _sent(club: Club, table: str | None, id: str) -> Booking | None:
    return club.bookings.get(club.booked.get((table, id), 0))


def _require_same(earlier: Booking, asked: Note[Person | None] | Note[Person]) -> None:
    if asked.look != earlier.now.look:
        name = ", ".join(person.name for person in earlier.now.people) or earlier.now.reason
        raise DicecupError("booking-id-reused", booking=earlier.id, name=name)
