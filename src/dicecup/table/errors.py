"""The refusals that a transport tells apart."""

from dicecup.games.errors import DicecupError


class Unknown(DicecupError):
    """There is no such table, seat or game."""


class Stranger(DicecupError):
    """The key is missing, or is not one of this table's."""


class Forbidden(DicecupError):
    """The key is known, but may not do this."""


class TooMany(DicecupError):
    """A limit is reached."""


class MovedOn(DicecupError):
    """The table is no longer as the sender saw it."""
