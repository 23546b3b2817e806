"""What a table's log holds. These are stored: add fields with defaults, and rename none.

An event records what came of a command, not the command, so no later change to who may do what alters an old table.
"""

from msgspec import UNSET, Struct, UnsetType

from dicecup.games.tally import Entry
from dicecup.table.settings import Settings
from dicecup.table.state import Claim, Deal, Extra, Place, Seat, Table

# The kinds of entry, by which the store finds them without reading a whole log.
CHECKPOINT, ENDING, CORRECTION, TICK, EXTRA, OTHER = "checkpoint", "ending", "correction", "tick", "extra", "other"
TAB_KINDS = (ENDING, CORRECTION, TICK, EXTRA)


class _Event(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Earlier(Struct, frozen=True, omit_defaults=True):
    """A tallied game that has ended, whole, so that an undo can go back to it from the game after."""

    deal: Deal
    settings: Settings
    entries: tuple[Entry, ...]
    bought: bool = False
    struck: bool = False
    corrected: bool = False
    on_the_house: bool = False  # release 1.1.0 stored this in place of `house`
    house: tuple[int, ...] = ()
    loser: int | None = None  # as booked; release 1.1.0 stored none


class Checkpoint(_Event, frozen=True):
    """The whole table, as it opens and as each game starts, so that loading it costs one game."""

    table: Table
    deal: Deal | None = None
    earlier: Earlier | None = None


class Amended(_Event, frozen=True):
    """A change to the people or the settings. `seats` are new or replace their namesakes by id."""

    seats: tuple[Seat, ...] = ()
    order: tuple[int, ...] | None = None  # seats that it does not list are gone
    settings: Settings | None = None
    host: str | None = None
    claim: Claim | UnsetType | None = UNSET
    cut_off: bool = False
    replaced: tuple[Place, ...] | None = None


class Shaken(_Event, frozen=True):
    randomness: str


class Moved(_Event, frozen=True):
    move: str
    dice: tuple[int, ...] = ()
    by: str | None = None


class Tallied(_Event, frozen=True):
    entry: Entry


class Undone(_Event, frozen=True):
    pass


class Abandoned(_Event, frozen=True):
    pass


class Ticked(_Event, frozen=True):
    number: int
    bought: bool


class Rebooked(_Event, frozen=True):
    """A finished game is taken off the tab or put back, by the host or in the club. Only the club names a `loser`."""

    number: int
    struck: bool
    loser: int | None = None  # an index into the game's players


class Charged(_Event, frozen=True):
    extra: Extra


class ExtraMarked(_Event, frozen=True):
    """What is None stays as it was."""

    number: int
    bought: bool | None = None
    struck: bool | None = None


class Overruled(_Event, frozen=True):
    """A tournament's organiser has filled a slot of the table's score card, or emptied it."""

    slot: int
    loser: int | None  # a place


class SlotsSwapped(_Event, frozen=True):
    """A tournament's organiser has made two games of the score card change places."""

    slots: tuple[int, int]


class Rehosted(_Event, frozen=True):
    """The tournament has new links, and all that its organiser held here goes to the key that follows from them."""

    host: str


class Excused(_Event, frozen=True):
    """A player has dropped out of the tournament while this table plays, or is back."""

    place: int
    absent: bool


class RoundEnded(_Event, frozen=True):
    """The tournament takes no more games from this table."""


Event = (
    Checkpoint
    | Amended
    | Shaken
    | Moved
    | Tallied
    | Undone
    | Abandoned
    | Ticked
    | Rebooked
    | Charged
    | ExtraMarked
    | Overruled
    | SlotsSwapped
    | Rehosted
    | Excused
    | RoundEnded
)
_KINDS = {Checkpoint: CHECKPOINT, Rebooked: CORRECTION, Ticked: TICK, Charged: EXTRA, ExtraMarked: EXTRA}


class Result(Struct, frozen=True, omit_defaults=True):
    """A game that has ended, whole, so that the tab and the record need no replay."""

    number: int
    settings: Settings
    seats: tuple[int, ...]
    players: tuple[str, ...]
    loser: int | None  # an index into `players`; None if abandoned
    record: str  # empty for a tally
    faces: tuple[int, ...]  # how often virtual dice showed 1 to 6
    halves: tuple[int, ...] = ()  # the players who lost the first and the second
    feats: tuple[tuple[int, str], ...] = ()  # a player and a feat, for each that was thrown
    house: tuple[int, ...] = ()  # the players who played for the house


class Logged(Struct, frozen=True, omit_defaults=True):
    event: Event
    at: float
    key: str | None = None  # hashed
    digest: str | None = None  # of the command, to tell a repeated id from a reused one
    result: Result | None = None
    takes_back: int | None = None  # the number of a game whose ending this undoes

    @property
    def kind(self) -> str:
        if self.result:
            return ENDING
        return CORRECTION if self.takes_back else _KINDS.get(type(self.event), OTHER)
