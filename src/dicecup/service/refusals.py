"""An error as an answer: its status, and its words in the client's language."""

import logging
import time
from typing import Any

from msgspec import Struct

from dicecup.errors import (
    Damaged,
    DicecupError,
    Forbidden,
    MovedOn,
    Stranger,
    TooLarge,
    TooMany,
    TooSlow,
    Unavailable,
    Unknown,
)
from dicecup.store import StoreError
from dicecup.words import explain

logger = logging.getLogger("dicecup")
_LOG_AGAIN_AFTER = 60.0
_last_logged: dict[str, float] = {}


_STATUSES: dict[type[DicecupError], int] = {
    Stranger: 401,
    Forbidden: 403,
    Unknown: 404,
    TooSlow: 408,
    MovedOn: 409,
    Damaged: 410,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}


class Problem(Struct):
    """`message` is the text `error.<code>`, filled with the facts."""

    code: str
    message: str
    facts: dict[str, Any]


class Refusal(Struct):
    error: Problem


def refusal(error: DicecupError, language: str) -> tuple[int, Problem]:
    if isinstance(error, StoreError):
        report(error)
        # Its facts name the database, which is nothing to a phone.
        error = Unavailable("store-unavailable")
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    return status, Problem(error.code, explain(error, language), error.facts)


def report(error: StoreError) -> None:
    """Tells whoever runs the server, but not once for every tap of every phone."""
    now = time.monotonic()
    if now - _last_logged.get(error.code, -_LOG_AGAIN_AFTER) >= _LOG_AGAIN_AFTER:
        _last_logged[error.code] = now
        logger.error("%s", explain(error))
