"""What an organiser can ask of a tournament."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from dicecup.games.game import MAX_PLAYERS as LARGEST_TABLE
from dicecup.table.settings import DiceKind, Word
from dicecup.tournament.state import Penalties

MIN_PLAYERS, MAX_PLAYERS = 2, 512
MAX_FEATS = 99  # of one player in one game

_Minutes = Annotated[int, Meta(ge=1, le=1440)]
_Number = Annotated[int, Meta(ge=1, le=10_000)]


class ScheduleChange(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A null `advance` is a value, as in a schedule. Any other null is as if it were left out."""

    table_size: Annotated[int, Meta(ge=2, le=LARGEST_TABLE)] | None = None
    rounds: Annotated[int, Meta(ge=0, le=20)] | None = None
    games: Annotated[int, Meta(ge=1, le=20)] | None = None
    cut: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] | None = None
    lives: Annotated[int, Meta(ge=1, le=10)] | None = None
    minutes: _Minutes | None = None
    points: Penalties | None = None
    advance: Annotated[int, Meta(ge=1, lt=LARGEST_TABLE)] | UnsetType | None = UNSET


class TournamentChange(ScheduleChange, frozen=True, kw_only=True):
    """What is left out stays. It holds from the next draw on, but `points` hold for all rounds."""

    name: str | None = None


class Wishes(ScheduleChange, frozen=True, kw_only=True):
    game: Word = "schock"
    rules: Word | None = None
    house: Annotated[dict[Word, Word | int | bool], Meta(max_length=64)] | None = None
    dice: DiceKind = "tally"


class ProposalWanted(Wishes, frozen=True, kw_only=True):
    """What is given stands, and the rest is proposed."""

    players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]


class NewTournament(Wishes, frozen=True, kw_only=True):
    """What is left out is as proposed. With a `key` of the client's own, the same request gives the same tournament."""

    name: str
    players: list[str]
    seed: Annotated[str, Meta(pattern=r"^[!-~]{1,64}$(?!\n)")] | None = None
    key: str | None = None


class Order(Struct, frozen=True, forbid_unknown_fields=True):
    """It counts once for each `id`."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]


class RoundOrder(Order, frozen=True):
    """With `round`, the present round as the sender sees it, it is refused if another has been drawn since."""

    round: int | None = None


class ClockOrder(RoundOrder, frozen=True):
    """The round is to end in `minutes` from now; null takes the clock away."""

    minutes: _Minutes | None = None


class PlayerOrder(Order, frozen=True):
    name: str


class RenameOrder(PlayerOrder, frozen=True):
    to: str


class SeenGame(Struct, frozen=True):
    loser: str
    halves: list[str] = []
    feats: dict[str, int] = {}


class GameOrder(Order, frozen=True):
    """Fills the slot `game` of a table's card, in the present round unless another is given. A null `loser` empties it.

    `halves` names who lost the first and the second. `was` is the slot as the sender last saw it, null for empty.
    If it has changed since, the answer is 409.
    """

    table: _Number
    game: _Number
    loser: str | None
    round: _Number | None = None
    halves: Annotated[list[str], Meta(max_length=2)] = []
    feats: Annotated[dict[str, Annotated[int, Meta(ge=0, le=MAX_FEATS)]], Meta(max_length=LARGEST_TABLE)] = {}
    was: SeenGame | UnsetType | None = UNSET


class SwapOrder(Order, frozen=True):
    """Two `games` of a table's card change places, in the present round unless another is given."""

    table: _Number
    games: tuple[_Number, _Number]
    round: _Number | None = None
