"""What follows a player's name: throws, a call or a lifted cup, in any of the ways that people type them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NoReturn

from dicecup.errors import DicecupError
from dicecup.games.dice import FACES, Dice
from dicecup.games.moves import NOTHING
from dicecup.games.notation import hand_parts
from dicecup.games.referee import Referee
from dicecup.record.speech import tidy
from dicecup.record.text import excerpt

_DIGITS = r"[0-9][0-9 ]*"
_THROW = re.compile(rf"(?P<dice>covered|{_DIGITS})(?: keep (?P<keep>none|{_DIGITS}))?")
_THROWS = r"throws?|rolls?|shakes?|flops?|tries|wurf|wuerfen?|versuch(?:en)?"
_CALL = re.compile(
    rf"(?P<hand>.+?) (?:in (?P<count>[0-9]{{1,3}})(?: (?:{_THROWS}))?|(?P<bare_count>[0-9]) (?:{_THROWS})|all day)"
)
_HAND = re.compile(rf"(?P<kind>[a-z ]*)(?P<digits>{_DIGITS})?")
_LONGEST_HAND = 32


@dataclass(frozen=True, slots=True)
class Throw:
    dice: Dice | None
    """None under the cup."""
    keep: Dice | None
    """None where the record does not say: the dice kept before stay, and those that must."""


@dataclass(frozen=True, slots=True)
class Throws:
    throws: tuple[Throw, ...]
    is_open: bool


@dataclass(frozen=True, slots=True)
class WrittenCall:
    hand: str
    throws: int | None = None
    all_day: bool = False
    """In as many throws as the game has."""


@dataclass(frozen=True, slots=True)
class Lift:
    shown: str
    """Dice, or a hand by its name."""


Entry = Throws | WrittenCall | Lift


def read_entry(typed: str, referee: Referee, rolling_off: bool = False) -> Entry:
    """Where a game's throws play no part, a hand by itself is a call."""
    if not referee.round.calls_throws and (hand := hand_alone(typed, referee)):
        is_too_short_for_dice = len(hand_parts(hand).figure) < referee.turn.dice and not rolling_off
        if is_too_short_for_dice or any(map(str.isalpha, tidy(typed))):
            return WrittenCall(hand)
    return _read_entry(typed)


def hand_alone(typed: str, referee: Referee) -> str | None:
    """What was typed as it is written, if it has the form of one of the game's hands and nothing more."""
    hand = _hand(tidy(typed))
    written = hand and referee.notation.read(hand)
    is_known = written and any(hand_parts(each).kind == hand_parts(written).kind for each in referee.turn.hands)
    return written if is_known else None


# The same few thousand turns come up again and again.
@lru_cache(maxsize=16384)
def _read_entry(typed: str) -> Entry:
    text = tidy(typed)
    if not text:
        raise DicecupError("record-empty-turn")
    if text.startswith("lifts "):
        return Lift(_hand(text.removeprefix("lifts ")) or _unreadable(typed))
    if text == NOTHING:
        return WrittenCall(text)
    if call := _CALL.fullmatch(text):
        hand, count = _hand(call["hand"]) or _unreadable(typed), call["count"] or call["bare_count"]
        return WrittenCall(hand, int(count)) if count else WrittenCall(hand, all_day=True)
    parts = text.removesuffix(" ?").replace(" , keep ", " keep ").split(" , ")
    if all(len(part) == 1 for part in parts):  # No turn starts with one die, so these commas stand between dice.
        parts = ["".join(parts)]
    throws = tuple(_throw(part, typed) for part in parts)
    if throws[-1].keep is not None:
        raise DicecupError("record-keep-without-throw")
    return Throws(throws, is_open=text.endswith(" ?"))


def read_faces(digits: str) -> Dice:
    faces = tuple(sorted(map(int, digits.replace(" ", ""))))
    for face in faces:
        if face not in FACES:
            raise DicecupError("bad-face", face=str(face))
    return faces


def _throw(text: str, typed: str) -> Throw:
    throw = _THROW.fullmatch(text) or _unreadable(typed)
    dice, keep = throw.group("dice", "keep")
    return Throw(
        None if dice == "covered" else read_faces(dice),
        None if keep is None else read_faces(keep.replace("none", "")),
    )


def _hand(text: str) -> str | None:
    """A hand in the form in which hands are written: `cargo 10` is `cargo-10`, and `4 6` is `46`."""
    hand = _HAND.fullmatch(text.replace(" ,", "").replace(" /", "")) if len(text) <= _LONGEST_HAND else None
    if hand is None:
        return None
    return "-".join(filter(None, [*hand["kind"].split(), (hand["digits"] or "").replace(" ", "")]))


def _unreadable(typed: str) -> NoReturn:
    raise DicecupError("record-unreadable-turn", text=excerpt(typed))
