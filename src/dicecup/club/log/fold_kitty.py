"""The entries that book money, excuse people and close nights."""

from dicecup.club import events
from dicecup.club.bookings import Closing, Note
from dicecup.club.club import Club
from dicecup.club.facts import OWN, Copy, Stamp, State, Version
from dicecup.club.people import Person


def book(club: Club, event: events.Booked) -> None:
    people = tuple(map(club.people.meet, [event.name] if event.name else event.names))
    note = Note(event.night, people, event.kind, event.cents, event.reason)
    club.booked[event.table, event.id] = _add(club, note, event.at, f"{club.origin}-{event.table or ''}-{event.id}")


def strike(club: Club, event: events.BookingStruck) -> None:
    booking = club.bookings[event.booking]
    state: State = "struck" if event.struck else "counts"
    version = Version(booking.stamp.next(event.at, event.by), booking.versions[-1].content, state)
    club.bookings.amend(booking.id, version, len(club.history) if event.imported else OWN)


def excuse(club: Club, event: events.Excused) -> None:
    _add(club, Note(event.night, (club.people.meet(event.name),), event.kind), event.at)


def close(club: Club, event: events.NightClosed) -> None:
    put_closing(club, Closing(event.night, event.cents, listed=event.absent is not None), event.at)
    for name in event.absent or ():
        _add(club, Note(event.night, (club.people.meet(name),), "absent", event.cents), event.at)


def reopen(club: Club, event: events.NightReopened) -> None:
    put_closing(club, Closing(event.night, None), event.at, "struck")
    for booking in club.bookings.on(event.night):
        if booking.now.kind == "absent" and not booking.struck:
            strike(club, events.BookingStruck(event.at, booking.id, True))


def put_closing(club: Club, closing: Closing, at: float, state: State = "counts", holder: int = OWN) -> None:
    earlier = next(iter(club.closings.on(closing.night)), None)
    version = Version((earlier.stamp if earlier else Stamp(0)).next(at, club.origin if at else ""), closing, state)
    copy = Copy((version,), ids=(closing.night.isoformat(),), holder=holder)
    club.closings.add(copy, earlier.id if earlier else 0)


def _add(club: Club, note: Note[Person], at: float, uid: str = "") -> int:
    ids = (uid or f"{club.origin}.{club.bookings.next_number}",)
    return club.bookings.add(Copy((Version(Stamp(at), note),), ids=ids)).id
