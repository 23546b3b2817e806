"""A huge change as entries of a handy size, since one entry is encoded, written and decoded without a pause."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.events import Event

ROWS_AN_ENTRY = 1_000
GAMES_AN_ENTRY = 200  # One record is fetched by reading its whole entry.
_RECORD_LENGTH_AN_ENTRY = 200_000

Item = TypeVar("Item")


def in_parts(change: Iterable[Event]) -> Iterator[Event]:
    """They fold to the same club, and have to be stored in one commit."""
    for kind, run in groupby(change, type):
        alike = list(run)
        if kind in (events.Corrected, events.BookingStruck) and len(alike) > ROWS_AN_ENTRY:
            yield from map(_revised, _rows(alike))
        else:
            for event in alike:
                yield from _parts_of(event)


def _parts_of(event: Event) -> Iterator[Event]:
    match event:
        case events.Imported(games=games, bookings=bookings) if len(games) + len(bookings) > ROWS_AN_ENTRY:
            yield replace(event, games=[], bookings=[])
            yield from (events.Continued(games=some) for some in _rows(games))
            yield from (events.Continued(bookings=some) for some in _rows(bookings))
        case events.Restored(bookings=carried) if len(carried) > ROWS_AN_ENTRY:
            yield replace(event, bookings=[])
            yield from _parts_of(events.Carried([], carried))
        case events.Carried():
            yield from map(events.Carried, _games(event.games))
            yield from (events.Carried([], some) for some in _rows(event.bookings))
        case _:
            yield event


def _rows(items: list[Item]) -> Iterator[list[Item]]:
    return (items[start : start + ROWS_AN_ENTRY] for start in range(0, len(items), ROWS_AN_ENTRY))


def _games(games: list[events.CarriedGame]) -> Iterator[list[events.CarriedGame]]:
    start = length = 0
    for end, game in enumerate(games, 1):
        length += len(game.played.record) if game.played else 0
        if end in (len(games), start + GAMES_AN_ENTRY) or length > _RECORD_LENGTH_AN_ENTRY:
            yield games[start:end]
            start, length = end, 0


def _revised(alike: list[Event]) -> events.Revised:
    return events.Revised(
        [each for each in alike if isinstance(each, events.Corrected)],
        [each for each in alike if isinstance(each, events.BookingStruck)],
    )
