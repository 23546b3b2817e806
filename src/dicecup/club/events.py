"""What a club's log holds. This is a stored format: add kinds and optional fields, and change none.

People are named as they were called at that point of the log, so an entry can be read without any other.
"""

from datetime import date
from typing import Any

from msgspec import Struct

from dicecup.club.bookings import BookingKind, Closing, Note, Waiver
from dicecup.club.facts import Copy
from dicecup.club.results import Outcome, Share
from dicecup.club.settings import PriceChange, Settings


class Founded(Struct, frozen=True):
    """`origin` sets what is written down in this club apart from any other's."""

    at: float
    settings: Settings
    origin: str = ""


class Configured(Struct, frozen=True):
    settings: Settings
    at: float | None = None


class Keyed(Struct, frozen=True):
    """The hashes of a pair of links. With `revoke`, the earlier ones stop working."""

    keep: str
    look: str
    revoke: bool = False


class Listed(Struct, frozen=True):
    """Someone, new or not, is a regular or a guest from that night on."""

    name: str
    regular: bool
    since: date | None = None


class Renamed(Struct, frozen=True):
    name: str
    to: str


class Merged(Struct, frozen=True):
    name: str
    into: str
    at: float | None = None


class Opened(Struct, frozen=True):
    at: float
    table: str


class Closed(Struct, frozen=True):
    """These tables bring no more results: their keys are no longer the club's, or they are `deleted`."""

    tables: list[str]
    deleted: bool = False


class Played(Struct, frozen=True):
    """A game has ended at one of the club's tables. A tally has no `record`; without `halves`, the record has them."""

    table: str
    number: int
    at: float
    game: str
    players: list[str]
    loser: str
    record: str = ""
    thrown: bool = False
    feats: dict[str, dict[str, int]] = {}
    halves: list[str] | None = None


class Unplayed(Struct, frozen=True):
    """That ending was undone."""

    table: str
    number: int
    at: float | None = None


class Struck(Struct, frozen=True):
    """One of a table's games is taken off its tab, put back, or put down to another `loser`, who is a seat."""

    table: str
    number: int
    at: float
    struck: bool
    loser: int | None = None


class Entered(Struct, frozen=True):
    """A game that was played with no phone out. `id` is the sender's, so that a repeated request counts once.

    One that has `waited` on a phone since it was written down `at` a time costs what games cost then.
    """

    id: str
    night: date
    players: list[str]
    loser: str
    game: str | None = None
    halves: list[str] = []
    at: float | None = None
    waited: bool = False


class Corrected(Struct, frozen=True):
    at: float
    result: int
    night: date
    players: list[str]
    loser: str
    struck: bool
    note: str = ""
    halves: list[str] | None = None  # None keeps those that still fit
    imported: bool = False  # by the latest import, which was one of release 1.1.0's
    by: str = ""


class Reviewed(Struct, frozen=True):
    """The review of a result's record, a share for each seat; none if the record could not be reviewed."""

    result: int
    shares: list[Share]
    estimate: bool = False


class RecordRead(Struct, frozen=True, array_like=True, gc=False):
    """What a result's record shows: the seats that lost the halves, and whether any dice are on record."""

    result: int
    halves: tuple[int, ...]
    thrown: bool


class Reread(Struct, frozen=True):
    """Games that were stored without their halves have had their records read, once."""

    games: list[RecordRead]


class Booked(Struct, frozen=True):
    """A sum for `name`, for each of `names`, or for the box. `id` is the sender's; `table` is where it was booked."""

    id: str
    at: float
    night: date
    name: str | None
    kind: BookingKind
    cents: int
    reason: str = ""
    table: str | None = None
    names: list[str] = []


class BookingStruck(Struct, frozen=True):
    """A booking is taken back, or counts again."""

    at: float
    booking: int
    struck: bool
    imported: bool = False  # as a correction's
    by: str = ""


class NightClosed(Struct, frozen=True):
    """Being absent costs `cents`. Release 1.1.0 also listed who was `absent`."""

    at: float
    night: date
    cents: int
    absent: list[str] | None = None


class NightReopened(Struct, frozen=True):
    at: float
    night: date


class Excused(Struct, frozen=True):
    """Someone is excused for a night, or let off its absence, or off the dues of the month that it begins."""

    at: float
    night: date
    name: str
    kind: Waiver = "excused"


class Adopted(Struct, frozen=True):
    """A new club becomes the one of this `origin`, as that stood at its `version`."""

    origin: str
    version: int
    settings: Settings
    prices: list[PriceChange]
    regulars: dict[str, list[date]]  # the nights on which each became one and ceased to be one, by turns


class Part(Struct, frozen=True, omit_defaults=True):
    """Some of a file's facts, which count only once it has `Arrived`. A `Play` has its place among these `records`.

    Each copy has the number of the club's fact that it is of, or 0 for a new one.
    """

    key: str
    games: list[tuple[int, Copy[Outcome[str]]]] = []
    records: list[str] = []
    bookings: list[tuple[int, Copy[Note[str]]]] = []


class Arrived(Struct, frozen=True, omit_defaults=True):
    """A file comes in, whose `parts` went before. Those of its `names` that are `parted` were taken for another's.

    The games of a table that a phone kept for the club are its `own`, and no import.
    """

    at: float
    file: str
    digest: str
    names: list[str]
    parts: list[str]
    closings: list[tuple[int, Copy[Closing]]] = []
    former_names: dict[str, str] = {}  # from another name that finds someone from now on, to theirs
    parted: list[str] = []
    currency: str | None = None
    adopted: Adopted | None = None
    sheet: bool = False
    replaces: list[int] = []
    answers: dict[str, Any] = {}
    # The facts that a sheet has just as an earlier one did. One that grows each month need not be stored whole again.
    same_games: list[int] = []
    same_bookings: list[int] = []
    own: bool = False


class TakenBack(Struct, frozen=True):
    """An import or a merge is undone. They are numbered together, from 1."""

    at: float
    number: int


Event = (
    Founded | Configured | Keyed | Listed | Renamed | Merged | Opened | Closed
    | Played | Unplayed | Struck | Entered | Corrected | Reviewed | Reread
    | Booked | BookingStruck | NightClosed | NightReopened | Excused | Part | Arrived | TakenBack
)  # fmt: skip
