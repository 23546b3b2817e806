"""What the solver answers: plain values that `dataclasses.asdict` turns into JSON. Chances run from 0 to 1."""

from dataclasses import dataclass
from typing import Literal

from dicecup.solver.model import Method, WhyCode

HabitCode = Literal[
    "stands",
    "stands-opening",
    "throws-on",
    "throws-on-opening",
    "keeps-more",
    "keeps-fewer",
    "keeps-others",
    "covers",
    "shows",
]


@dataclass(frozen=True, slots=True)
class MoveOdds:
    move: str
    lose: float
    """The mover's chance of losing the game after this move."""


@dataclass(frozen=True, slots=True)
class Comparison:
    rival: str
    """The move that the best one is compared with."""
    best: float
    """The figure that the code names, after the best move."""
    other: float
    """The same figure after the rival."""
    throws: int | None
    """What standing leaves the later players, if it is one of the two moves and lowers their limit."""


@dataclass(frozen=True, slots=True)
class Why:
    code: WhyCode
    """The figure that makes most of the best move's lead. docs/bots.md lists the codes."""
    facts: Comparison


@dataclass(frozen=True, slots=True)
class Odds:
    method: Method
    lose: dict[str, float]
    """Each player's chance of losing the game with best play, in seat order."""
    moves: list[MoveOdds]
    """Every legal move, best first; none once the game is over."""
    why: Why | None = None
    """The reason for the best move, where there is a choice."""


@dataclass(frozen=True, slots=True)
class Point:
    """One step of the chart. The first point is the start of the first round, and has no player or move."""

    round: int
    player: str | None
    move: str | None
    dice: list[int]
    """All the dice on the table after the move; none for a call or a covered throw."""
    lose: list[float]
    """The chances after the move, in seat order."""


@dataclass(frozen=True, slots=True)
class Mistake:
    point: int
    """The index of the point that the move led to."""
    round: int
    player: str
    dice: list[int]
    """The dice that the player was looking at."""
    throws: int
    """How many throws the player had made."""
    move: str
    better: str
    cost: float
    """How much the move added to the player's chance of losing."""
    habit: HabitCode
    """The kind of mistake. docs/bots.md lists the codes."""


@dataclass(frozen=True, slots=True)
class Habit:
    """The kind of mistake that has cost a player most, of those made more than once."""

    player: str
    code: HabitCode
    count: int
    cost: float
    """Of them all together."""


@dataclass(frozen=True, slots=True)
class Split:
    """Why a player ended where they did: `seat + luck + own + others == result`. More is worse."""

    player: str
    seat: float
    """The chance of losing from this seat, once the roll-off has named the opener."""
    luck: float
    own: float
    others: float
    result: float
    """1 for the loser and 0 for the others, or the chance of losing where an unfinished game stops."""
    decisions: int
    """How often the player had more than one move to choose from."""
    called_turns: int
    """Turns given as a call. Their throws are not known, so all that they changed counts as luck."""


@dataclass(frozen=True, slots=True)
class Review:
    method: Method
    players: list[str]
    loser: str | None
    points: list[Point]
    mistakes: list[Mistake]
    """Costliest first."""
    splits: list[Split]
    """In seat order."""
    habits: list[Habit]
    """Costliest first."""


@dataclass(frozen=True, slots=True)
class Opening:
    """First throws of a game after which its opener does the same."""

    throws: list[list[int]]
    """From the worst hand to the best."""
    moves: list[str]
    """The best move at each size of table."""


@dataclass(frozen=True, slots=True)
class Openings:
    method: Method
    players: list[int]
    """The sizes of table."""
    openings: list[Opening]
    """Throws that leave no choice are left out."""
