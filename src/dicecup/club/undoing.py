"""Taking back an import or a merge: whether that can be done now, and the events that do it."""

from collections.abc import Iterator

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.exchange.importing import Import
from dicecup.club.merging import Merge
from dicecup.errors import DicecupError, Unknown


def find_deed(club: Club, number: int) -> Import | Merge:
    if not 1 <= number <= len(club.history):
        raise Unknown("deed-not-found")
    return club.history[number - 1]


def undo(club: Club, now: float, number: int) -> list[Event]:
    done = find_deed(club, number)
    if done.deed.undone is not None:
        return []
    if isinstance(done, Import):
        return [*_put_back(club, now, done), events.Undone(now, number)]
    for later in reversed(club.history[number:]):
        if isinstance(later, Merge) and later.deed.undone is None and later.person is done.into:
            raise DicecupError("deed-merged-since", name=later.deed.name, into=later.deed.into)
    return [events.Undone(now, number)]


def _put_back(club: Club, now: float, done: Import) -> Iterator[Event]:
    """What the import changed of the club's own games and bookings, unless someone has changed them again."""
    for number, steps in done.corrected.items():
        result = club.results.get(number)
        if result and len(result.trace) == steps:
            was, struck = result.trace[-1].before, result.struck ^ (result.trace[-1].action != "corrected")
            if len({*was.players}) == len(was.players):
                players, halves = [person.name for person in was.players], [person.name for person in was.halves]
                yield events.Corrected(now, number, was.night, players, was.loser.name, struck, halves=halves)
    for number, changed in done.struck.items():
        booking = club.kitty.bookings.get(number)
        if booking and booking.changed == changed:
            yield events.BookingStruck(now, number, not booking.struck)
