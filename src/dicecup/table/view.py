"""The view: all that a page needs so as to hold no rule itself. It is the same for everyone, and holds no secret.

Inside `game`, a `player` is an index into `game.players`. Fields that are false, empty or null by default are left out.
"""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple

from dicecup.games.dice import Dice
from dicecup.table.commands import BotLevel
from dicecup.table.fixture import Stage
from dicecup.table.settings import Settings
from dicecup.table.state import Extra


class SeatView(Struct, omit_defaults=True):
    """`idle`: the timer made this seat's last move. `house`: it plays for the house.

    A seat that was renamed at a club's table is still the club's `person` of that name.
    """

    seat: int
    name: str
    host: bool = False
    bot: BotLevel | None = None
    sitting_out: bool = False
    stand_in: bool = False
    left: bool = False
    unclaimed: bool = False
    may_host: bool = False
    idle: bool = False
    house: bool = False
    person: str | None = None


class ReasonView(Struct):
    """The words are `reason.<code>`, filled with the facts."""

    code: str
    facts: dict[str, Any]


class TurnView(Struct, omit_defaults=True):
    """A finished turn. While `covered`, `dice` are the kept ones and there is no hand; a call has no dice.

    A `feat` is a hand that the table cheers, such as Schock aus.
    """

    player: int
    hand: str | None
    throws: int
    dice: Dice
    covered: bool = False
    feat: bool = False


class ScoreView(Struct, omit_defaults=True):
    """The score in the form that all games share; `/api/games` says how each mark looks.

    `marks` has the count by player of each mark that anyone holds, and `out_of` the length of each track in play.
    `stage` is the part of the game, worded as `page.stage.<stage>`. `stack` is what is left of a pile.
    """

    marks: dict[str, tuple[int, ...]] = {}
    out_of: dict[str, int] = {}
    stage: str | None = None
    stack: int | None = None


class RoundView(Struct):
    """A finished round. `score` is as the round left it, before a new half resets that."""

    number: int
    turns: list[TurnView]
    winner: int | None
    loser: int | None
    reasons: list[ReasonView]
    score: ScoreView


class StepView(Struct, omit_defaults=True):
    """The last move. `dice` are all those on the table after it, `thrown` those that came out of the cup."""

    player: int
    move: str
    thrown: Dice
    dice: Dice
    kept: Dice
    throws: int
    ends_turn: bool = False
    ends_round: bool = False
    roll_off: bool = False
    by: str | None = None


class OpenTurn(Struct, omit_defaults=True):
    """The turn of the player to move; when a cup is to be lifted, that cup.

    `turned` has the legal moves that turn dice, with the dice on the table that each uses. `unkeepable` has the
    faces that no legal move keeps, with the error code that says why. Where throwing on takes more than was kept
    before, `keep_more` is the error code that says so, and `must_keep` has the dice that every legal throw keeps.
    `set_aside` is what a page lays aside for the player, where that is more than `kept`.
    """

    dice: Dice
    kept: Dice
    throws: int
    limit: int
    hand: str | None
    turned: dict[str, Dice] = {}
    unkeepable: dict[int, str] = {}
    keep_more: str | None = None
    must_keep: Dice = ()
    set_aside: Dice = ()


class CallView(Struct, omit_defaults=True):
    """`throws` is 0 where a hand is called without them."""

    move: str
    hand: str | None
    throws: int
    covered: bool = False


class RollOffView(Struct):
    """Every die so far as a player and a face, and who is still in it; the last one left opens."""

    throws: list[tuple[int, int]]
    contenders: tuple[int, ...]


class EntryView(Struct):
    move: Literal["lost", "feat"]
    player: int


class TallyView(Struct):
    """A game of which only results are entered. `halves` has who lost the first and the second, so far.

    `feat` is what a `feat` entry counts as, if the game has one.
    """

    entries: list[EntryView]
    halves: tuple[int, ...]
    feat: str | None


class GameView(Struct, omit_defaults=True):
    """The latest game. `phase` is roll-off, throw, lift, tally, over or abandoned.

    `order` has the round's players from its opener; whoever is not in it is safe. `player` is to move, or has lost.
    `best` and `to_beat` are the players of those turns. Times are the server's, in seconds since 1970.
    `settings` are this game's own, where the table's are already those of another.
    Thrown `together`, `cups_down` has the players whose cups wait to be raised, and `table_moves` says that the next
    move is the table's own: its view follows at once.
    """

    number: int
    game: str
    real_dice: bool
    dice_count: int
    seats: tuple[int, ...]
    players: tuple[str, ...]
    phase: str
    player: int | None
    round: int
    order: tuple[int, ...]
    score: ScoreView
    turns: list[TurnView]
    moved_at: float
    turn: OpenTurn | None = None
    best: int | None = None
    to_beat: int | None = None
    at_stake: int | None = None
    reason: ReasonView | None = None
    last: StepView | None = None
    last_round: RoundView | None = None
    roll_off: RollOffView | None = None
    calls: list[CallView] = []
    can_undo: bool = False
    undone: StepView | None = None
    deadline: float | None = None
    buys_for: int | None = None
    bought: bool = False
    struck: bool = False
    settings: Settings | None = None
    on_the_house: bool = False
    together: bool = False
    cups_down: tuple[int, ...] = ()
    table_moves: bool = False
    tally: TallyView | None = None


class FixtureView(Struct):
    """A tournament's table. It has `played` of `to_play` games; or, where that is null, plays until `stay` are left.

    `lives` and `losses` are by seat, and count the games that the organiser entered.
    `done`: it starts no more games. `closed`: the round is over, so nothing can be undone.
    `id` is the tournament's. `entered_loser`: the organiser has entered the table's latest game, which that seat lost.
    """

    id: str
    name: str
    stage: Stage
    round: int
    table: int
    played: int
    to_play: int | None
    stay: int | None
    lives: dict[int, int]
    losses: dict[int, int]
    done: bool
    closed: bool
    entered_loser: int | None


class ClaimView(Struct):
    """Unless the host acts first, the seat becomes the host `at` that time."""

    seat: int
    at: float


class View(Struct, omit_defaults=True):
    """`commitment` is to the seed of the game under way, or else of the next.

    `club`: its games count in a club. `cut_off`: they did, until the club made new links.
    `extra` is the latest extra round, as it was put on the tab.
    `no_roll_off`, between games: the rules of the next have none, so its first player opens unless one is named.
    """

    code: str
    version: int
    players: list[str]
    to_move: str | None
    legal: tuple[str, ...]
    over: bool
    loser: str | None
    settings: Settings
    seats: list[SeatView]
    game: GameView | None
    commitment: str | None
    claim: ClaimView | None
    sleeps_at: float
    club: bool
    cut_off: bool
    extra: Extra | None = None
    tournament: FixtureView | None = None
    no_roll_off: bool = False


def changes_from(before: View, view: View) -> dict[str, Any]:
    """What makes the one view of the other. A `Viewer` keeps the very same value where nothing has changed."""
    changes = _replaced(before, view)
    if before.game and view.game:
        changes["game"] = _replaced(before.game, view.game)
    return changes


def _replaced(before: Struct, now: Struct) -> dict[str, Any]:
    fields = zip(now.__struct_fields__, astuple(before), astuple(now), strict=True)
    return {name: value for name, old, value in fields if value is not old}
