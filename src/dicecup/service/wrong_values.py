"""Sums and dates are what people type, so a wrong one is named in a sentence and not in the validator's words."""

import json
from typing import Any

import msgspec

from dicecup.club.settings import MAX_CENTS
from dicecup.errors import DicecupError

_SUMS = ("cents", "fines.game", "fines.half", "fines.absent", "fines.dues", "fines.list[...]")
_DATES = ("night", "since")
_LONGEST_SHOWN = 40


def wrong_value(error: Exception, message: bytes | str | dict[str, str]) -> DicecupError | None:
    """If that is what the validator has found in the message."""
    path = str(error).rpartition(" - at `$.")[2].removesuffix("`")
    if not isinstance(error, msgspec.ValidationError) or path not in (*_SUMS, *_DATES):
        return None
    try:
        value: Any = message if isinstance(message, dict) else json.loads(message)
        for field in path.removesuffix("[...]").split("."):
            value = value[field]
        if path.endswith("[...]"):
            value = next(each for each in value.values() if type(each) is not int or not 0 <= each <= MAX_CENTS)
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration, RecursionError):
        return None  # The message is broken further on.
    shown = "".join(filter(str.isprintable, str(value)[:_LONGEST_SHOWN]))
    if path in _DATES:
        return DicecupError("bad-date", value=shown)
    return DicecupError("bad-sum", value=shown, least=int(path == "cents"), most=MAX_CENTS)
