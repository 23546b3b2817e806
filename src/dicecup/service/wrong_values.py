"""What the validator has found in a message, as a refusal in the reader's language. Its own words are never shown."""

import json
import re
from contextlib import suppress
from typing import Any

import msgspec

from dicecup.club.settings import MAX_CENTS
from dicecup.errors import DicecupError

_SUMS = ("cents", "fines.game", "fines.half", "fines.absent", "fines.dues", "fines.list[...]")
_DATES = ("night", "since")
_LONGEST_SHOWN = 40
_FINDING = re.compile(r"(.*?)(?: - at (?:`key` in )?`\$\.?([^`]*)`)?", re.DOTALL)
# Each hint, and the finding that it is for. A finding that none of them fits is a wrong value.
_HINTS = {
    "field-missing": r"Object missing required field `(?P<inner>.*)`",
    "field-unknown": r"Object contains unknown field `(?P<inner>.*)`",
    "field-empty": r"Expected `\w+` of length >= 1",
    "text-too-long": r"Expected `str` of length <= (?P<limit>\d+)",
    "list-too-long": r"Expected `\w+` of length <= (?P<limit>\d+)",
    "number-too-high": r"Expected `\w+` <= (?P<limit>\S+)",
    "number-too-low": r"Expected `\w+` >= (?P<limit>\S+)",
}

Sent = bytes | str | dict[str, str]


def wrong_value(error: Exception, message: Sent, code: str = "bad-message") -> DicecupError:
    """Sums and dates, which people type, have codes of their own."""
    found = _FINDING.fullmatch(str(error))
    if not (found and isinstance(error, msgspec.ValidationError)):
        return DicecupError(code, hint="no-object")
    finding, path = found.groups("")
    if path in (*_SUMS, *_DATES):
        # The message may be broken further on.
        with suppress(ValueError, LookupError, TypeError, AttributeError, StopIteration, RecursionError):
            value = _shown(_value_at(path, message))
            if path in _DATES:
                return DicecupError("bad-date", value=value)
            return DicecupError("bad-sum", value=value, least=int(path == "cents"), most=MAX_CENTS)
    path = path.replace("[...]", "")
    for hint, pattern in _HINTS.items():
        if fits := re.fullmatch(pattern, finding, re.DOTALL):
            facts = fits.groupdict()
            field = ".".join(filter(None, (path, facts.pop("inner", ""))))
            return DicecupError(code, hint=hint, field=_shown(field), **facts)
    return DicecupError(code, hint="wrong-value", field=path) if path else DicecupError(code, hint="no-object")


def _value_at(path: str, message: Sent) -> object:
    value: Any = message if isinstance(message, dict) else json.loads(message)
    for field in path.removesuffix("[...]").split("."):
        value = value[field]
    if path.endswith("[...]"):
        return next(each for each in value.values() if type(each) is not int or not 0 <= each <= MAX_CENTS)
    return value


def _shown(value: object) -> str:
    return "".join(filter(str.isprintable, str(value)[:_LONGEST_SHOWN]))
