"""What is written in a club's kitty. The charges for lost games are not: they follow from the results."""

from dataclasses import dataclass
from datetime import date

from dicecup.club.by_number import ByNumber
from dicecup.club.events import LineKind
from dicecup.club.people import Person


@dataclass(eq=False, slots=True)
class Booking:
    """A fine, a payment, an absence or an excuse. `uid` and `anonymous` are as a result's."""

    night: date
    person: Person
    kind: LineKind
    cents: int
    reason: str = ""
    at: float | None = None
    uid: str | None = None
    anonymous: bool = False
    table: str | None = None  # where it was booked, if not in the club
    struck: bool = False
    changed: float | None = None  # when it was last struck or counted again
    id: int = 0


class Kitty:
    def __init__(self) -> None:
        self.currency: str | None = None  # It outlasts turning the kitty off.
        self.bookings = ByNumber[Booking]()
        self.sent: dict[tuple[str | None, str], Booking] = {}  # by the table, if any, and the sender's id
        self.closed: dict[date, int] = {}  # with the price of being absent
        self._last_id = 0

    def standing(self, kind: LineKind, night: date) -> list[Booking]:
        return [each for each in self.bookings.values() if (each.kind, each.night, each.struck) == (kind, night, False)]

    def add(self, booking: Booking) -> Booking:
        booking.id = self._last_id = self._last_id + 1
        self.bookings[booking.id] = booking
        booking.person.bookings += not booking.struck
        return booking

    def remove(self, booking: Booking) -> None:
        booking.person.bookings -= not booking.struck
        del self.bookings[booking.id]

    def strike(self, booking: Booking, struck: bool, at: float) -> None:
        booking.person.bookings += booking.struck - struck
        booking.struck, booking.changed = struck, at

    def move(self, booking: Booking, to: Person) -> None:
        booking.person.bookings -= not booking.struck
        to.bookings += not booking.struck
        booking.person = to

    def reopen(self, night: date, at: float) -> None:
        self.closed.pop(night, None)
        for booking in self.standing("absent", night):
            self.strike(booking, True, at)
