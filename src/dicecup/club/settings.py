"""A club's settings and prices. They are stored: add fields with defaults, and rename none."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from dicecup.games.catalogue import DEFAULT_GAME
from dicecup.games.rules import CLASSIC

MAX_CENTS = 10**9

Cents = Annotated[int, Meta(ge=0, le=MAX_CENTS, description="In the currency's smallest unit.")]
Ranking = Literal["spared", "losses", "points"]


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    """Penalty points for a lost half and a lost game."""

    half: Annotated[int, Meta(ge=0, le=1_000)] = 1
    game: Annotated[int, Meta(ge=0, le=1_000)] = 1


class Prices(Struct, frozen=True, order=True, gc=False):
    """What one game costs its loser, and the loser of each half."""

    game: Cents
    half: Cents


class Fines(Struct, frozen=True):
    """The kitty's prices. `list` has the club's own fines by name, and `dues` are a regular's for a month."""

    currency: str
    game: Cents = 0
    half: Cents = 0
    absent: Cents | Literal["average"] = 0
    listed: dict[str, Cents] = field(default_factory=dict, name="list")
    dues: Cents = 0

    @property
    def prices(self) -> Prices | None:
        return Prices(self.game, self.half) if self.game or self.half else None


class PriceChange(Struct, frozen=True):
    """With no `fines`, the kitty was turned off."""

    at: float
    fines: Fines | None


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
