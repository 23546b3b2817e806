"""Errors carry a code and their facts; the words are added at the edge, in the reader's language."""

from typing import Any


class DicecupError(Exception):
    """Input that is refused. `code` names the cause and `facts` holds the details, as JSON values."""

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value!r}" for name, value in self.facts.items())
        return f"{self.code} ({details})" if details else self.code


class IllegalMove(DicecupError):
    """A move, or dice, that the rules do not allow in this position."""


class Unknown(DicecupError):
    """There is no such table, club, seat or game."""


class Stranger(DicecupError):
    """The key is missing, or is none of this table's or club's."""


class Forbidden(DicecupError):
    """The key is known, but may not do this."""


class MovedOn(DicecupError):
    """Things are no longer as the sender saw them."""


class Damaged(DicecupError):
    """A log cannot be read. Asking again will not help."""


class TooMany(DicecupError):
    """A limit is reached."""


class TooLarge(DicecupError):
    """A body or a file is past its limit."""


class TooSlow(DicecupError):
    """A body has not come in time."""


class Unavailable(DicecupError):
    """There is no answer now, and the client should ask again."""
