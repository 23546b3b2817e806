"""What a club's log holds. This is a stored format: add kinds and optional fields, and change none.

People are named as they were called at that point of the log, so an entry can be read without any other.
"""

import zlib
from datetime import date
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct, field

from dicecup.errors import Damaged
from dicecup.games.catalogue import DEFAULT_GAME
from dicecup.games.rules import CLASSIC

MAX_CENTS = 10**9

Cents = Annotated[int, Meta(ge=0, le=MAX_CENTS, description="In the currency's smallest unit.")]
BookingKind = Literal["fine", "payment"]
LineKind = Literal["game", "half", "absent", "excused", "fine", "payment"]
Ranking = Literal["spared", "losses", "points"]
Source = Literal["table", "entered", "imported"]
Revision = Literal["corrected", "struck", "restored"]


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    """Penalty points for a lost half and a lost game."""

    half: Annotated[int, Meta(ge=0, le=1_000)] = 1
    game: Annotated[int, Meta(ge=0, le=1_000)] = 1


class Prices(Struct, frozen=True, gc=False):
    """What a lost game and a lost half cost when a game was written down."""

    game: Cents
    half: Cents


class Fines(Struct, frozen=True):
    """The kitty's prices. `list` has the club's own fines by name."""

    currency: str
    game: Cents = 0
    half: Cents = 0
    absent: Cents | Literal["average"] = 0
    listed: dict[str, Cents] = field(default_factory=dict, name="list")


class Settings(Struct, frozen=True):
    """The club's name, its calendar, how its tables are set up, how it ranks, and what it charges."""

    name: str
    zone: str = "UTC"
    season_start: int = 1
    game: str = DEFAULT_GAME
    rules: str = CLASSIC
    house: dict[str, str | int] = {}
    dice: Literal["virtual", "real", "tally"] = "virtual"
    stake: str = ""
    ranking: Ranking = "spared"
    points: Points = Points()
    fines: Fines | None = None


class Founded(Struct, frozen=True):
    """`origin` sets what is written down in this club apart from any other's."""

    at: float
    settings: Settings
    origin: str = ""


class Configured(Struct, frozen=True):
    settings: Settings


class Keyed(Struct, frozen=True):
    """The hashes of a pair of links. With `revoke`, the earlier ones stop working."""

    keep: str
    look: str
    revoke: bool = False


class Listed(Struct, frozen=True):
    """Someone, new or not, is a regular or a guest from now on."""

    name: str
    regular: bool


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


class Struck(Struct, frozen=True):
    """A table's host has taken one of its games off the tab, or put it back."""

    table: str
    number: int
    at: float
    struck: bool


class Entered(Struct, frozen=True):
    """A game that was played with no phone out. `id` is the sender's, so that a repeated request counts once."""

    id: str
    night: date
    players: list[str]
    loser: str
    game: str | None = None
    halves: list[str] = []


class ImportedGame(Struct, frozen=True, array_like=True, gc=False):
    """One row of a sheet, with its people as places in `Imported.names`."""

    night: date
    players: tuple[int, ...]
    loser: int
    game: str | None
    halves: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        """A call into Python for each row lets other threads run while a long import of 1.0.0's is decoded."""


class Booked(Struct, frozen=True):
    """A fine or a payment. `id` is the sender's, and `table` is where it was booked, if not in the club."""

    id: str
    at: float
    night: date
    name: str
    kind: BookingKind
    cents: int
    reason: str = ""
    table: str | None = None


class BookingStruck(Struct, frozen=True):
    """A booking is taken back, or counts again."""

    at: float
    booking: int
    struck: bool
    imported: bool = False  # by the latest import


class NightClosed(Struct, frozen=True):
    """Each of the `absent` is charged `cents`, unless they are excused or turn out to have played."""

    at: float
    night: date
    cents: int
    absent: list[str]


class NightReopened(Struct, frozen=True):
    at: float
    night: date


class Excused(Struct, frozen=True):
    at: float
    night: date
    name: str


class ImportedBooking(Struct, frozen=True, array_like=True, gc=False):
    """A sum of money in a sheet, with its person as a place in `Imported.names`."""

    night: date
    person: int
    kind: BookingKind
    cents: int
    reason: str = ""


class Imported(Struct, frozen=True):
    """A sheet comes in. The rows of a long one follow in the same commit."""

    digest: str
    names: list[str]
    regulars: list[str]
    games: list[ImportedGame]
    bookings: list[ImportedBooking] = []
    at: float | None = None
    file: str = ""
    former_names: dict[str, str] = {}  # from another name that finds someone from now on, to theirs


class Continued(Struct, frozen=True):
    """More rows of the latest `Imported`."""

    games: list[ImportedGame] = []
    bookings: list[ImportedBooking] = []


class Corrected(Struct, frozen=True):
    at: float
    result: int
    night: date
    players: list[str]
    loser: str
    struck: bool
    note: str = ""
    halves: list[str] | None = None  # None keeps those that still fit
    imported: bool = False  # by the latest import


class Revised(Struct, frozen=True):
    """Many corrections or strikes in one entry."""

    corrections: list[Corrected]
    strikes: list[BookingStruck]


class Share(Struct, frozen=True, array_like=True, gc=False):
    """What a review put down to the dice and to a player's own mistakes, in losses: above zero is worse."""

    luck: float
    mistakes: float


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


class NamedOutcome(Struct, frozen=True):
    night: date
    players: list[str]
    loser: str
    halves: list[str]


class CarriedStep(Struct, frozen=True):
    at: float
    action: Revision
    before: NamedOutcome
    note: str


class CarriedPlay(Struct, frozen=True):
    """What a table knew of a game. `feats` and `shares` go by seat; `thrown` is None until the record is read."""

    at: float
    record: str
    thrown: bool | None
    feats: list[dict[str, int]]
    shares: list[Share] | None
    estimate: bool


class CarriedGame(Struct, frozen=True):
    uid: str | None
    anonymous: bool
    outcome: NamedOutcome
    game: str | None
    source: Source
    struck: bool
    trace: list[CarriedStep]
    prices: Prices | None
    played: CarriedPlay | None


class CarriedBooking(Struct, frozen=True):
    """`changed` is when it was last struck or counted again."""

    night: date
    name: str
    kind: LineKind
    cents: Cents
    reason: str = ""
    uid: str | None = None
    anonymous: bool = True
    at: float | None = None
    struck: bool = False
    changed: float | None = None


class Restored(Struct, frozen=True):
    """Another club's export comes in. Its games follow in the same commit, and so do its bookings if they are many."""

    at: float
    file: str
    settings: Settings | None
    currency: str | None
    names: list[str]
    regulars: list[str]
    former_names: dict[str, str]
    bookings: list[CarriedBooking]
    closed: dict[date, int]


class Carried(Struct, frozen=True):
    games: list[CarriedGame]
    bookings: list[CarriedBooking] = []


class Undone(Struct, frozen=True):
    """An import or a merge is taken back. They are numbered together, from 1."""

    at: float
    deed: int


Event = (
    Founded | Configured | Keyed | Listed | Renamed | Merged | Opened | Closed
    | Played | Unplayed | Struck | Entered | Imported | Continued | Corrected | Revised | Reviewed | Reread
    | Booked | BookingStruck | NightClosed | NightReopened | Excused | Restored | Carried | Undone
)  # fmt: skip

_DECODERS = {kind.__name__.lower(): msgspec.json.Decoder(kind) for kind in get_args(Event)}


def encode(event: Event) -> tuple[str, bytes]:
    """An entry's kind and body."""
    return type(event).__name__.lower(), msgspec.json.encode(event)


def decode(kind: str, body: bytes) -> Event:
    if kind not in _DECODERS:
        raise Damaged("club-newer")
    try:
        if body.startswith(b'"'):  # A stored body may be compressed, as a JSON string in Base64.
            body = zlib.decompress(msgspec.json.decode(body, type=bytes))
        event: Event = _DECODERS[kind].decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, zlib.error):
        raise Damaged("club-damaged") from None
    return event
