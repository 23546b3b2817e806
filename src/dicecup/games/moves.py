"""Moves. They are strings wherever they are seen or stored, and `parse_move` alone says what one means."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from dicecup.games.dice import Dice, faces_in, spell
from dicecup.games.turn import Hand

ROLL, STAND, LIFT, CALL = "roll", "stand", "lift", "call"
NOTHING, COVERED = "nothing", "covered"
_THROW = re.compile(r"(?:roll|keep ([1-6]+))( covered)?")
_WITH_THROWS = re.compile(r"(\S+) in ([0-9]{1,3})")


class Throw(NamedTuple):
    kept: Dice
    covered: bool


@dataclass(frozen=True, slots=True)
class Stand:
    pass


@dataclass(frozen=True, slots=True)
class Lift:
    hand: Hand = None  # what the cup is said to hold, in place of its dice

    @property
    def move(self) -> str:
        return f"{LIFT} {self.hand}" if self.hand else LIFT


class Call(NamedTuple):
    """A whole turn by its result."""

    hand: Hand
    throws: int = 0  # 0 where the call does not say
    covered: bool = False

    @property
    def said(self) -> str:
        """As a record has it: `46 in 2`."""
        if self.hand is None and not self.covered:
            return NOTHING
        result = self.hand or COVERED
        return f"{result} in {self.throws}" if self.throws else result

    @property
    def move(self) -> str:
        return f"{CALL} {self.said}"


Move = Throw | Stand | Lift | Call


@lru_cache(maxsize=4096)
def parse_move(move: str) -> Move | None:
    """What a move would do, legal or not; None if it is no move."""
    if throw := _THROW.fullmatch(move):
        return Throw(faces_in(throw[1] or "") or (), bool(throw[2]))
    if move == STAND:
        return Stand()
    verb, _, said = move.partition(" ")
    if verb == LIFT and not move.endswith(" "):
        return Lift(said or None)
    return _parse_call(said) if verb == CALL else None


def _parse_call(said: str) -> Call:
    match = _WITH_THROWS.fullmatch(said)
    if match and int(match[2]):
        return Call(None, int(match[2]), covered=True) if match[1] == COVERED else Call(match[1], int(match[2]))
    return Call(None if said == NOTHING else said)


def gives_result(move: str) -> bool:
    """Whether the move says how dice came out without showing them, as only real dice allow."""
    action = parse_move(move)
    return isinstance(action, Call) or (isinstance(action, Lift) and action.hand is not None)


@cache
def throw_move(kept: Dice, covered: bool = False) -> str:
    return (f"keep {spell(kept)}" if kept else ROLL) + (" covered" if covered else "")


def read_throw(move: str) -> Throw | None:
    """The move, if it is a throw."""
    action = parse_move(move)
    return action if isinstance(action, Throw) else None
