"""Imports and merges: changes to many facts at once, which can be undone."""

from typing import Any, Literal

from msgspec import Struct

from dicecup.club.people import Person


class Undoable(Struct, frozen=True):
    """An import has its `file`, and a merge the `name` that went `into` another.

    `undone` is when it was taken back, or `replaced_by` a later import. Those that release 1.0.0 stored have no `at`.
    """

    id: int
    kind: Literal["import", "merge"]
    at: float | None
    file: str = ""
    name: str = ""
    into: str = ""
    games: int = 0
    bookings: int = 0
    undone: float | None = None
    replaced_by: int | None = None


class Import(Undoable, frozen=True):
    """Its facts are not here: they know which imports hold them."""

    people: tuple[Person, ...] = ()
    new_names: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    digest: str = ""
    sheet: bool = False
    answers: dict[str, Any] = {}


class Merge(Undoable, frozen=True):
    """`people` are the one who went and the one who stayed. The `names` and facts were the first one's."""

    people: tuple[Person, ...] = ()
    names: tuple[str, ...] = ()
    results: frozenset[int] = frozenset()
    notes: frozenset[int] = frozenset()


def shown(done: Undoable) -> Undoable:
    return Undoable(*(getattr(done, name) for name in Undoable.__struct_fields__))
