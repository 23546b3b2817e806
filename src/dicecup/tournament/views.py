"""A tournament as its screens need it. People go by their names, and rounds, tables and games count from 1."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from dicecup.table.fixture import Stage
from dicecup.table.settings import Settings
from dicecup.tournament.state import Schedule

Role = Literal["organiser", "look"]
Status = Literal["in", "through", "tied", "out", "dropped", "winner"]


class CardGame(Struct):
    """`game` is its slot on the table's card. `by` says who entered it."""

    game: int
    loser: str
    halves: list[str]
    feats: dict[str, int]
    by: Literal["table", "organiser"]


class TournamentTable(Struct):
    """It plays `to_play` games; or, where that is null, until `stay` of its players have `lives` left.

    `next_game` is the slot to fill next, such as one just struck, also after the round; null once the card is full.
    It goes on without those who `dropped` out while it played. Only the organiser gets the `code` and the host's `key`.
    """

    number: int
    players: list[str]
    done: bool
    games: list[CardGame]
    next_game: int | None
    to_play: int | None
    stay: int | None
    lives: dict[str, int]
    dropped: list[str]
    code: str | UnsetType = UNSET
    key: str | UnsetType = UNSET


class TournamentRound(Struct):
    """`repeats` counts the pairs at its tables who have met before."""

    round: int
    stage: Stage
    repeats: int
    tables: list[TournamentTable]


class Ranked(Struct):
    """`points`, `losses`, `halves`, `feats` and `games` are of the rounds before the cut; `all_feats` of all.

    `charged` of the points are for rounds that were `missed`. `table` is in the present round, and `lives` are the
    knock-out's. `status` is `in` until the last round before the cut is done. `can_come_back` is for someone `dropped`.
    `last_round` is the latest that they were drawn for. `id` outlasts a change of name.
    """

    id: int
    name: str
    place: int
    points: int
    losses: int
    halves: int
    feats: int
    games: int
    missed: int
    charged: int
    all_feats: int
    table: int | None
    last_round: int | None
    lives: int | None
    status: Status
    can_come_back: bool


class FeatPrize(Struct):
    """Who has the most feats, and how many."""

    names: list[str]
    count: int


class CardCorrection(Struct):
    """`late`: after the next draw. `changes_cut`: by it others go on, or are in the play-off.

    Then `better` and `worse` name those whom it helps and harms. If it is `settled`, those who go on had been drawn,
    and that stands.
    """

    at: float
    round: int
    table: int
    game: int
    before: CardGame | None
    after: CardGame | None
    late: bool
    settled: bool
    changes_cut: bool
    better: list[str]
    worse: list[str]


class NextSeat(Struct):
    """`table` is null for someone who is not in the round. Only the key that holds their seat gets the `code`."""

    name: str
    table: int | None
    code: str | None


class Onward(Struct):
    """Where a table's `players` sit in the present round: empty until another is drawn.

    `taken_back`: this table's draw was. `over`: there is a winner.
    """

    players: list[NextSeat]
    taken_back: bool
    over: bool


class TournamentView(Struct):
    """`round` is 0 before the first draw, and `stages` has the stage of each round so far.

    Times are the server's, in seconds since 1970. `ended`: the present round's tables take no more moves.
    `next` is what a draw would bring as things stand, and `can_draw` whether there can be one now.
    `can_arrive`: a newcomer would still get a round to play. `has_halves`: the game is played in halves.
    `feat` is what a feat is in this game, worded as `club.feat.<feat>`.
    """

    id: str
    name: str
    version: int
    now: float
    role: Role
    look_key: str
    seed: str
    schedule: Schedule
    settings: Settings
    has_halves: bool
    feat: str | None
    round: int
    stage: Stage | None
    stages: list[Stage]
    drawn_at: float | None
    ends_at: float | None
    ended: bool
    repeats: int
    next: Stage | None
    can_draw: bool
    can_arrive: bool
    tables: list[TournamentTable]
    ranking: list[Ranked]
    winner: str | None
    feat_prize: FeatPrize | None
    corrections: list[CardCorrection]
