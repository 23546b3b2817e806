"""What is written in a club's kitty. All else in it is worked out. These are stored: add fields at the end."""

from collections.abc import Callable, Hashable
from datetime import date
from typing import Any, Generic, Literal

from msgspec import Struct

from dicecup.club.facts import Fact
from dicecup.club.people import Person
from dicecup.club.results import Other, Who

BookingKind = Literal["fine", "payment", "expense", "income"]
"""What can be booked by hand."""
WorkedOut = Literal["game", "half", "absent", "dues", "carried"]
"""These are bookings only where a kitty's sheet brought them, or release 1.1.0 stored an absence."""
LineKind = Literal[BookingKind, WorkedOut]
Waiver = Literal["excused", "absent-waived", "dues-waived"]
NoteKind = Literal[LineKind, Waiver]

OF_THE_BOX = ("expense", "income")
SPARING: tuple[Waiver, ...] = ("excused", "absent-waived")  # the charge for an absence


class Note(Struct, Generic[Who], frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A sum for each of its `people`, or with none, for the box. A waiver has no sum."""

    night: date
    people: tuple[Who, ...]
    kind: NoteKind
    cents: int = 0
    reason: str = ""

    @property
    def look(self) -> Hashable:
        return self.night, frozenset(self.people), self.kind, self.cents, self.reason

    def renamed(self, name: Callable[[Who], Other]) -> "Note[Other]":
        return Note(self.night, tuple(map(name, self.people)), self.kind, self.cents, self.reason)


class Closing(Struct, frozen=True, array_like=True, gc=False):
    """A night is closed, and absence costs `cents`; with None, what the club asked on that night.

    Release 1.1.0 `listed` the absent as bookings when it closed a night. Nobody else is charged for such a one.
    """

    night: date
    cents: int | None
    listed: bool = False

    @property
    def people(self) -> tuple[()]:
        return ()

    @property
    def look(self) -> Hashable:
        return self

    def renamed(self, name: Callable[[Any], Any]) -> "Closing":
        return self


class Booking(Fact[Note[Person]], frozen=True, gc=False):
    pass


class ClosedNight(Fact[Closing], frozen=True, gc=False):
    """It is struck while the night is open again."""
