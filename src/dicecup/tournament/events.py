"""What a tournament's log holds. These are stored: add fields with defaults, and rename none.

An event holds what came of a request, so no later change to the draw alters a stored tournament.
"""

from msgspec import Struct

from dicecup.table.settings import Settings
from dicecup.tournament.state import Link, Round, Schedule, Score


class _Event(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Founded(_Event, frozen=True):
    name: str
    schedule: Schedule
    settings: Settings
    seed: str
    key: str  # hashed, as is the next
    look_key: str
    players: tuple[str, ...]


class Rescheduled(_Event, frozen=True):
    name: str
    schedule: Schedule


class Arrived(_Event, frozen=True):
    """Someone new, or the `player` who had dropped out."""

    name: str
    player: int | None = None


class Left(_Event, frozen=True):
    player: int


class Renamed(_Event, frozen=True):
    player: int
    name: str


class Drawn(_Event, frozen=True):
    round: Round


class Undrawn(_Event, frozen=True):
    """The present round's draw is taken back."""


class ClockSet(_Event, frozen=True):
    ends_at: float | None


class Ended(_Event, frozen=True):
    pass


class Written(_Event, frozen=True):
    """The organiser fills a slot of a table's card, or empties it."""

    round: int
    table: int
    slot: int
    score: Score | None
    better: tuple[int, ...] = ()  # as in a `Trace`
    worse: tuple[int, ...] = ()


class Swapped(_Event, frozen=True):
    """Two games of a table's card change places."""

    round: int
    table: int
    slots: tuple[int, int]


class Keyed(_Event, frozen=True):
    """New links, beside the earlier ones unless it is to `revoke` them."""

    link: Link
    revoke: bool
    table_secret: str
    hosts: dict[str, str]  # from a table's code to its host's new key, hashed


class Unchanged(_Event, frozen=True):
    """An order found things as it wanted them. Its id is kept, so that a late repeat undoes nothing since."""


class Played(_Event, frozen=True):
    """This and the next two are a table's news, stored in the same commit as its move. A late feat repeats it."""

    code: str
    score: Score

    @property
    def number(self) -> int | None:
        return self.score.number


class Unplayed(_Event, frozen=True):
    code: str
    number: int


class Struck(_Event, frozen=True):
    code: str
    number: int
    struck: bool


TableNews = Played | Unplayed | Struck
Event = (
    Founded
    | Keyed
    | Rescheduled
    | Arrived
    | Left
    | Renamed
    | Drawn
    | Undrawn
    | ClockSet
    | Ended
    | Written
    | Swapped
    | Unchanged
    | TableNews
)


class Logged(Struct, frozen=True, omit_defaults=True):
    event: Event
    at: float
    digest: str | None = None  # of the request, to tell a repeated id from a reused one

    @property
    def kind(self) -> str:
        return type(self.event).__name__.lower()
