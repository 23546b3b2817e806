"""The score in a form that every game shares, so that whatever draws it need not know the game."""

from enum import StrEnum
from typing import NamedTuple

FINAL = "final"


class Look(StrEnum):
    PILE = "pile"  # a number and a heap of that many, which move between the seats and the stack
    TRACK = "track"  # a pip for each, toward the number that loses the game
    BADGE = "badge"  # a sign for each


class Mark(NamedTuple):
    """Something that a seat collects. Its words are `mark.<name>`, by count; a pile has `mark.<name>.name` too."""

    name: str
    look: Look
    sign: str = ""  # a badge's


class MarkCounts(NamedTuple):
    mark: Mark
    counts: tuple[int, ...]  # by seat
    out_of: int = 0  # a track's length, while it is in play


class Scoreboard(NamedTuple):
    """A game has the same marks in the same order in every position."""

    marks: tuple[MarkCounts, ...]
    stage: str | None = None  # the part of the game; its words are `terminal.stage.<stage>` and `page.stage.<stage>`
    stack: int | None = None  # what nobody holds yet, in a game with a pile
