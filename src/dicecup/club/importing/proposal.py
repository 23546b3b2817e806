"""What an import takes a file to mean, and what a person may say instead."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from dicecup.club.importing.dates import DateOrder

Role = Literal[
    "date", "time", "game", "loser", "first-half", "second-half", "sweep",
    "players", "others", "guests", "person", "unused",
]  # fmt: skip
MarkMeaning = Literal["played", "absent", "lost"]
Numbers = Literal["losses", "fines", "lowest", "highest", "played"]


class Choices(Struct, frozen=True, forbid_unknown_fields=True):
    """Whatever is not given is left to the proposal. `columns` go by their labels, and the mark "" is an empty cell."""

    dates: DateOrder | None = None
    year: Annotated[int, Meta(ge=1900, le=2999)] | None = None
    numbers: Numbers | None = None
    sheets: list[str] | None = None
    games: list[str] | None = None
    columns: dict[str, Role] = {}
    marks: dict[str, MarkMeaning] = {}
    people: dict[str, str] = {}


class ProposedSheet(Struct):
    name: str
    read: bool


class ProposedColumn(Struct):
    """`label` is the heading, with the column's number if that is missing or stands twice."""

    label: str
    role: Role
    examples: list[str]


class ProposedMark(Struct):
    """`meaning` is null while it is in doubt."""

    mark: str
    meaning: MarkMeaning | None


class ProposedGame(Struct):
    """A value of the game column, and whether its rows count."""

    name: str
    rows: int
    counts: bool


class SheetProposal(Struct):
    """`people` goes from a name as it is written to the one that it is read as, where the two differ."""

    sheets: list[ProposedSheet] = []
    columns: list[ProposedColumn] = []
    marks: list[ProposedMark] = []
    has_numbers: bool = False
    numbers: Numbers | None = None
    games: list[ProposedGame] = []
    people: dict[str, str] = {}


class Note(Struct):
    """Something that was left out or filled in: the text `import.note.<code>`, with these facts."""

    code: str
    facts: dict[str, Any]
