"""Errors carry a code and their facts; the words are added at the edge, in the reader's language."""

from dicecup.games.errors import DicecupError as DicecupError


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
