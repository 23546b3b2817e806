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
from dicecup.names import normalised
from dicecup.record.text import excerpt

_SIGNS = str.maketrans(
    dict(zip("⚀⚁⚂⚃⚄⚅", "123456", strict=True))
    | {"ü": "ue"}
    | dict.fromkeys("-‐‑‒–—−_", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
)
_SYNONYMS = {
    "keeps": "keep",
    "lift": "lifts",
    "nichts": "nothing",
    "dunkel": "covered",
    "im": "in",
    "one": "1",
    "two": "2",
    "three": "3",
    "ersten": "1",
    "zweiten": "2",
    "dritten": "3",
    "vierten": "4",
    "fuenften": "5",
    "allday": "all day",
}
# These are numbers only in a call's throws, as a hand may have them in its name.
_COUNTS = {"four": "4", "five": "5"}
_TOKEN = re.compile(r"[a-z]+|[0-9]+|\S")
_DIGITS = r"[0-9][0-9 ]*"
_THROW = re.compile(rf"(?P<dice>covered|{_DIGITS})(?: keep (?P<keep>none|{_DIGITS}))?")
_CALL = re.compile(r"(?P<hand>.+) (?:in (?P<throws>[0-9]{1,3}|four|five)(?: throws?)?|all day)")
_HAND = re.compile(rf"(?P<kind>[a-z ]*)(?P<digits>{_DIGITS})?")
_LONGEST_HAND = 20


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
class Call:
    hand: str
    throws: int | None = None
    all_day: bool = False
    """In as many throws as the game has."""


@dataclass(frozen=True, slots=True)
class Lift:
    shown: str
    """Dice, or a hand by its name."""


Entry = Throws | Call | Lift


def read_entry(typed: str, referee: Referee) -> Entry:
    """Where a game's throws play no part, a hand's name is a call by itself."""
    if not referee.round.calls_throws and (hand := _hand(tidy(typed))):
        kind = hand_parts(referee.notation.read(hand)).kind
        if not hand.isdigit() and any(hand_parts(each).kind == kind for each in referee.turn.hands):
            return Call(hand)
    return _read_entry(typed)


# The same few thousand turns come up again and again.
@lru_cache(maxsize=16384)
def _read_entry(typed: str) -> Entry:
    text = tidy(typed)
    if not text:
        raise DicecupError("record-empty-turn")
    if text.startswith("lifts "):
        return Lift(_hand(text.removeprefix("lifts ")) or _unreadable(typed))
    if text == NOTHING:
        return Call(text)
    if call := _CALL.fullmatch(text):
        hand, count = _hand(call["hand"]) or _unreadable(typed), call["throws"]
        return Call(hand, int(_COUNTS.get(count, count))) if count else Call(hand, all_day=True)
    parts = text.removesuffix(" ?").replace(" , keep ", " keep ").split(" , ")
    throws = tuple(_throw(part, typed) for part in parts)
    if throws[-1].keep is not None:
        raise DicecupError("record-keep-without-throw")
    return Throws(throws, is_open=text.endswith(" ?"))


def tidy(typed: str) -> str:
    """Lower case, digits for die symbols, the written word for its synonyms, and one space between all of them."""
    text = normalised("NFKC", typed).casefold().translate(_SIGNS)
    return " ".join(_SYNONYMS.get(token, token) for token in _TOKEN.findall(text))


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
    hand = _HAND.fullmatch(text) if len(text) <= _LONGEST_HAND else None
    if hand is None:
        return None
    return "-".join(filter(None, [*hand["kind"].split(), (hand["digits"] or "").replace(" ", "")]))


def _unreadable(typed: str) -> NoReturn:
    raise DicecupError("record-unreadable-turn", text=excerpt(typed))
