"""What an import takes a file to mean, and what a person may say instead."""

from datetime import date as Date
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

Role = Literal[
    "date", "time", "game", "loser", "winner", "first-half", "second-half", "sweep", "feat",
    "players", "others", "guests", "person", "score", "name", "night", "table",
    "amount", "paid", "reason", "kind", "currency", "total", "id", "unused",
]  # fmt: skip
MarkMeaning = Literal["played", "absent", "lost", "fine", "payment", "expense", "income", "sum"]
Numbers = Literal["losses", "fines", "payments", "lowest", "highest", "played"]
DateOrder = Literal["day-first", "month-first"]
Place = int | str
"""A row: its line, or "Sheet:line" where several sheets are read."""
ALL_IN_DOUBT = "all"  # among the places to skip


class Choices(Struct, frozen=True, forbid_unknown_fields=True):
    """Whatever is not given is left to the proposal. `columns` go by their labels, and the mark "" is an empty cell."""

    encoding: str | None = None
    sheets: list[str] | None = None
    headings: Annotated[int, Meta(ge=0)] | None = None
    columns: dict[str, Role] = {}
    marks: dict[str, MarkMeaning] = {}
    numbers: Numbers | None = None
    totals: Literal["each", "running"] | None = None
    unit: Literal["whole", "cents"] | None = None
    dates: DateOrder | None = None
    year: Annotated[int, Meta(ge=1900, le=2999)] | None = None
    date: Date | None = None
    games: list[str] | None = None
    people: dict[str, str] = {}
    struck: Literal["skip", "count"] | None = None
    skip: list[Place] = []
    count: list[Place] = []  # though they are struck through, or were skipped last time
    earlier: Literal["replace", "keep"] | None = None


class Note(Struct):
    """A text and its facts: `import.note.<code>` for what was left out or filled in, `error.<code>` for a doubt."""

    code: str
    facts: dict[str, Any]


class ProposedSheet(Struct):
    name: str
    read: bool


class ProposedColumn(Struct):
    """`label` is the heading, with the column's number if that is missing or stands twice. No `role` is a doubt."""

    label: str
    role: Role | None
    examples: list[str]


class ProposedMark(Struct):
    """`meaning` is null while it is in doubt, and may be any of `options`."""

    mark: str
    meaning: MarkMeaning | None
    options: list[MarkMeaning]


class ProposedGame(Struct):
    """A value of the game column, and whether its rows count."""

    name: str
    rows: int
    counts: bool


class ExcerptRow(Struct):
    line: int
    place: Place
    cells: list[str]
    skipped: bool = False


class Excerpt(Struct):
    """A sheet's first rows, and those that are in doubt or skipped. Any line in `top` may be that of the headings."""

    sheet: str | None
    headings: int
    labels: list[str]
    rows: list[ExcerptRow]
    top: dict[int, str]


class SheetProposal(Struct):
    """`people` goes from a name as it is written to the one that it is read as, where the two differ.

    `choices` are those that count: the given ones, and what the club remembers of a sheet like this.
    `encodings` has, for a text file that is not Unicode, the names that each encoding gives.
    """

    sheets: list[ProposedSheet] = []
    excerpts: list[Excerpt] = []
    columns: list[ProposedColumn] = []
    marks: list[ProposedMark] = []
    has_numbers: bool = False
    numbers: Numbers | None = None
    games: list[ProposedGame] = []
    people: dict[str, str] = {}
    encoding: str | None = None
    encodings: dict[str, list[str]] = {}
    choices: Choices = Choices()
