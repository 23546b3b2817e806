"""An import or a merge: a change to many games at once, which they and their people remember."""

from typing import Literal

from msgspec import Struct


class Deed(Struct, gc=False):
    """An import has its `file`, and a merge the `name` that went `into` another. `undone` is a time.

    Those that release 1.0.0 stored have no `at`.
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
