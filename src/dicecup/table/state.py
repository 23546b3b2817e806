"""A table as an immutable value. All but `Match` and `State` are stored: add fields with defaults, and rename none."""

from msgspec import Struct

from dicecup.errors import Unknown
from dicecup.games.game import Game
from dicecup.games.position import Step
from dicecup.games.tally import TalliedGame
from dicecup.table.commands import BotLevel
from dicecup.table.fixture import Fixture
from dicecup.table.settings import Settings

SLEEPS_AFTER = 12 * 3600
# A first round is often drawn days ahead, so that its signs can be printed.
FIXTURE_SLEEPS_AFTER = 14 * 24 * 3600


class Ticket(Struct, frozen=True):
    """A private link's secret, hashed, that moves a seat to the phone that shows it."""

    secret: str
    until: float
    with_host: bool = False


class Seat(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    key: str | None = None  # hashed; a bot has none
    bot: BotLevel | None = None
    sitting_out: bool = False
    stand_in: bool = False  # a bot plays until they are back
    left: bool = False  # gone, but still part of the latest game
    unclaimed: bool = False  # a club's regular, held by the host until their own phone joins
    may_host: bool = False  # has played with the table's own people, and so is no stranger
    ticket: Ticket | None = None
    person: str | None = None  # who this is in the table's club, once the seat has been renamed
    house: bool = False  # plays for the house

    @property
    def booked_as(self) -> str:
        return self.person or self.name


class Claim(Struct, frozen=True):
    """A seat's request for the host's role, which is granted `at` a time unless the host acts first."""

    seat: int
    at: float


class Place(Struct, frozen=True):
    """What a phone has lost to a claim, and can take back."""

    key: str
    seats: tuple[int, ...]
    host: bool
    until: float


class Extra(Struct, frozen=True, omit_defaults=True):
    """A round on someone's tab that no game put there. They count from 1."""

    number: int
    seat: int
    name: str
    reason: str
    stake: str
    buys_for: int
    house: bool = False
    per_head: bool = False


class Table(Struct, frozen=True, omit_defaults=True):
    code: str
    settings: Settings
    host: str  # a hashed key
    seed: str  # the next game's secret
    randomness: dict[str, str] = {}  # for the next game, by hashed key
    seats: tuple[Seat, ...] = ()
    seats_made: int = 0
    claim: Claim | None = None
    club: str | None = None  # the log that gets the results
    cut_off: bool = False  # the club has made new links since, and takes no more results from here
    latest_extra: Extra | None = None
    fixture: Fixture | None = None  # at a tournament's table
    replaced: tuple[Place, ...] = ()  # oldest first
    origin: str | None = None  # of a copy: the code that the table was opened with

    def seat(self, seat_id: int | None) -> Seat:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise Unknown("no-such-seat")

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.left]

    @property
    def extras(self) -> int:
        return self.latest_extra.number if self.latest_extra else 0

    @property
    def counts_for(self) -> str | None:
        return None if self.cut_off else self.club

    @property
    def first_code(self) -> str:
        """What a club knows its games by, so that those of a table and of its copy count once."""
        return self.origin or self.code

    def trusts(self, key: str | None) -> bool:
        return key == self.host or any(seat.may_host for seat in self.seats_of(key))

    def seats_of(self, key: str | None) -> list[Seat]:
        return [seat for seat in self.seats if seat.key == key and not seat.left] if key else []

    def former_place(self, key: str | None, now: float) -> Place | None:
        return next((place for place in self.replaced if place.key == key and now < place.until), None)

    def knows(self, key: str | None) -> bool:
        for seat in self.seats if key else ():
            if seat.key == key and not seat.left:
                return True
        return key == self.host


class Deal(Struct, frozen=True, omit_defaults=True):
    """How a game began."""

    number: int
    settings: Settings
    seats: tuple[int, ...]
    first: int | None = None  # a seat
    seed: str | None = None  # only virtual dice have one
    randomness: tuple[str, ...] = ()


class Match(Struct, frozen=True):
    """The table's latest game. With a `tally`, `game` stays as it was dealt, and gives only the names and the rules."""

    deal: Deal
    game: Game
    moved_version: int  # the table's version, and the time, when the game last moved on
    moved_at: float
    settings: Settings  # as dealt, but for a stake that was changed while it ran
    moved_by: str | None = None  # "bot", "stand-in", "timer" or "table" if no person made the last move
    throws: int = 0  # how many times dice were drawn from the seed
    moves: int = 0  # those that were undone too
    idle: tuple[int, ...] = ()  # the seats whose last move the timer made
    undone: Step | None = None  # what was taken back, if that was the last thing to happen
    abandoned: bool = False
    bought: bool = False
    struck: bool = False
    corrected: bool = False  # in the club or the tournament, whose book an undo must not wipe
    loser: int | None = None  # as booked now; an index into the game's players
    house: tuple[int, ...] = ()  # the players who played for the house when it ended
    tables_moves: int = 0  # how many of the last moves in a row the table made itself
    vouched: bool = False  # someone whom the table trusts has started it, or moved in it
    tally: TalliedGame | None = None
    earlier: "Match | None" = None  # the game before, if this one's first entry started it

    @property
    def on_the_house(self) -> bool:
        return self.loser in self.house

    @property
    def running(self) -> bool:
        return not self.abandoned and self.loser is None

    @property
    def real_dice(self) -> bool:
        """Whether the dice are thrown outside the table: a tally's are too."""
        return self.deal.seed is None

    @property
    def can_undo(self) -> bool:
        if not self.real_dice or self.abandoned or self.corrected:
            return False
        return bool(self.tally.entries if self.tally else self.game.latest_steps)

    @property
    def seat_to_move(self) -> int:
        return self.deal.seats[self.game.round.seat]


class State(Struct, frozen=True):
    table: Table
    match: Match | None
    version: int
    checkpoint: int  # the version of the entry that holds the whole table
    touched: float  # when a person last did something
    timer_set: float = 0.0  # so that a timer switched on in mid-thought gives its full time
    asides: dict[int, int] = {}  # see allowance.py

    @property
    def running(self) -> Match | None:
        match = self.match
        return match if match and match.loser is None and not match.abandoned else None

    @property
    def sleeps_at(self) -> float:
        return self.touched + (FIXTURE_SLEEPS_AFTER if self.table.fixture else SLEEPS_AFTER)
