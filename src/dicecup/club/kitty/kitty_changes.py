"""The changes to a kitty that may be asked for: each is checked against the club, and gives the events to log."""

from datetime import date

from dicecup.club import events
from dicecup.club.changes import checked_night, checked_reason
from dicecup.club.club import Club
from dicecup.club.events import BookingKind, Event, Fines, Settings
from dicecup.club.kitty.accounts import missing, present, price_of_absence
from dicecup.club.kitty.kitty import Booking
from dicecup.club.kitty.money import digits
from dicecup.club.people import key_of, tidy
from dicecup.errors import DicecupError, Unknown

MAX_BOOKINGS = 500_000


def prices_of(club: Club) -> Fines:
    if club.settings.fines is None:
        raise DicecupError("kitty-off")
    return club.settings.fines


def check_currency(club: Club, settings: Settings, relabel: bool) -> None:
    """Nothing is ever converted, so sums that are written down take another currency only if asked to."""
    old, new = club.kitty.currency, settings.fines.currency if settings.fines else None
    if new in (None, old) or not club.holds_money():
        return
    if digits(old) != digits(new):
        raise DicecupError("kitty-other-digits", currency=new)
    if old and not relabel:
        raise DicecupError("kitty-other-currency", old=old, new=new)


def check_room_to_book(club: Club, bookings: int) -> None:
    if bookings and len(club.kitty.bookings) + bookings > MAX_BOOKINGS:
        raise DicecupError("kitty-full", most=MAX_BOOKINGS)


def book(
    club: Club,
    now: float,
    id: str,
    name: str,
    kind: BookingKind,
    cents: int,
    night: date | None = None,
    reason: str = "",
) -> list[Event]:
    """The name must be one that the club knows, as a slip of the thumb should not make a debtor."""
    person, reason = club.people.get(tidy(name)), checked_reason(reason)
    if earlier := club.kitty.sent.get((None, id)):
        asked = (person, kind, cents, reason, night or earlier.night)
        if asked != (earlier.person, earlier.kind, earlier.cents, earlier.reason, earlier.night):
            raise DicecupError("booking-id-reused", booking=earlier.id, name=earlier.person.name)
        return []
    prices_of(club)
    check_room_to_book(club, 1)
    return [events.Booked(id, now, checked_night(club, now, night), person.name, kind, cents, reason)]


def fine_at_table(club: Club, now: float, table: str, id: str, name: str, reason: str) -> list[Event]:
    """One of the club's listed fines, at its price. Whoever sits at the table may be new to the club."""
    person = club.people.find(name)
    if earlier := club.kitty.sent.get((table, id)):
        if (person, key_of(reason)) != (earlier.person, key_of(earlier.reason)):
            raise DicecupError("booking-id-reused", booking=earlier.id, name=earlier.person.name)
        return []
    listed = prices_of(club).listed
    fine = next((each for each in listed if key_of(each) == key_of(reason)), None)
    if fine is None:
        raise DicecupError("kitty-not-listed", reason=reason)
    check_room_to_book(club, 1)
    club.people.check_room(person is None)
    name = person.name if person else tidy(name)
    return [events.Booked(id, now, checked_night(club, now, None), name, "fine", listed[fine], fine, table)]


def find_booking(club: Club, number: int) -> Booking:
    if number not in club.kitty.bookings:
        raise Unknown("booking-not-found")
    return club.kitty.bookings[number]


def strike(club: Club, now: float, number: int, struck: bool) -> list[Event]:
    return [] if find_booking(club, number).struck == struck else [events.BookingStruck(now, number, struck)]


def close_night(club: Club, now: float, night: date) -> list[Event]:
    if night in club.kitty.closed:
        return []
    prices_of(club)
    if not present(club, night):  # A mistyped date would charge everyone.
        raise DicecupError("night-empty", night=night.isoformat())
    absent = [person.name for person in missing(club, night)]
    check_room_to_book(club, len(absent))
    return [events.NightClosed(now, night, price_of_absence(club, night), absent)]


def reopen_night(club: Club, now: float, night: date) -> list[Event]:
    return [events.NightReopened(now, night)] if night in club.kitty.closed else []


def excuse(club: Club, now: float, night: date, name: str, excused: bool) -> list[Event]:
    """For any night: one that is closed, or one that is still to come."""
    person = club.people.get(name)
    excuses = [booking for booking in club.kitty.standing("excused", night) if booking.person is person]
    if not excused:
        return [events.BookingStruck(now, booking.id, True) for booking in excuses]
    check_room_to_book(club, 1)
    return [] if excuses else [events.Excused(now, night, person.name)]
