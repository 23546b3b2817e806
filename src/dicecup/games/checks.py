"""A program's arguments are checked where they enter the library, so that a mistake is named and not met later."""

from dicecup.errors import DicecupError


def require(
    value: object, kinds: type | tuple[type, ...], argument: str, error: type[DicecupError] = DicecupError
) -> None:
    """Refuses an argument that is of none of these types."""
    if not isinstance(value, kinds):
        expected = [kind.__name__ for kind in (kinds if isinstance(kinds, tuple) else (kinds,))]
        raise error("wrong-type", argument=argument, expected=" | ".join(expected), given=type(value).__name__)
