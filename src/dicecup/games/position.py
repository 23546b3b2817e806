"""What a game is made of: its steps, the round under way and the rounds that are finished."""

from enum import StrEnum
from typing import Any, NamedTuple

from dicecup.games.dice import Dice
from dicecup.games.moves import Move, parse_move
from dicecup.games.referee import Referee
from dicecup.games.roll_off import RollOff
from dicecup.games.round import Terms, TurnResult
from dicecup.games.score import Outcome
from dicecup.games.turn import Turn


class Phase(StrEnum):
    ROLL_OFF = "roll-off"
    THROW = "throw"
    LIFT = "lift"
    OVER = "over"


class Step(NamedTuple):
    """A move as it was made. Playing `move` with `thrown` makes it again."""

    seat: int
    move: str
    thrown: Dice  # the dice that came out of the cup, ascending
    turn: Turn  # the mover's turn after it

    @property
    def action(self) -> Move:
        action = parse_move(self.move)
        assert action is not None  # it has been played
        return action


class Round(NamedTuple):
    """The round under way."""

    phase: Phase
    seat: int  # who is to move; once the game is over, its loser
    score: Any  # as the round began; its type is the game's own
    order: tuple[int, ...] = ()  # the seats that play it, from the opener
    turns: tuple[TurnResult, ...] = ()
    terms: Terms = Terms(limit=1)


class FinishedRound(NamedTuple):
    outcome: Outcome[Any]
    steps: tuple[Step, ...]


class Past(NamedTuple):
    """What a turn does not change."""

    referee: Referee
    players: tuple[str, ...]
    roll_off: RollOff
    roll_off_steps: tuple[Step, ...] = ()
    rounds: tuple[FinishedRound, ...] = ()
