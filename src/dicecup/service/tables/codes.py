"""Table codes: short enough to shout across a table, and with no character that passes for another."""

import hashlib
import secrets
from collections.abc import Iterator

from dicecup.errors import Unknown

ALPHABET = "ACDEFHJKMNPRTWXY3479"
LENGTH = 6
_REPEATABLE = 8


def candidate_codes(secret: bytes) -> Iterator[str]:
    """Codes to try in turn. The first few follow from the request, so that repeating it finds the same table."""
    for attempt in range(_REPEATABLE):
        yield _code(hashlib.sha256(b"%d:%b" % (attempt, secret)).digest())
    while True:
        yield _code(secrets.token_bytes())


def _code(randomness: bytes) -> str:
    number = int.from_bytes(randomness)
    return "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(LENGTH))


def read_code(text: str) -> str:
    code = text.upper().replace("-", "").replace(" ", "")
    if len(code) != LENGTH or code.strip(ALPHABET):
        raise Unknown("no-such-table")
    return code
