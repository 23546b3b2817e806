"""A key is one device's secret. Only its hash is stored or kept."""

import hashlib
import re
import secrets

from aiohttp import web

from dicecup.games.errors import DicecupError
from dicecup.table.errors import Stranger

SHORTEST_KEY, LONGEST_KEY = 32, 256
_KEY = re.compile(rf"[!-~]{{{SHORTEST_KEY},{LONGEST_KEY}}}")


def new_key() -> str:
    return secrets.token_urlsafe(32)


def hashed(secret: str) -> str:
    """Keys are long and random, so a quick hash is enough."""
    return hashlib.sha256(secret.encode("utf-8", "surrogatepass")).hexdigest()


def bearer(request: web.Request) -> str | None:
    header = request.headers.get("Authorization")
    if header is None:
        return None
    scheme, _, key = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Stranger("key-needed")
    return key.strip()


def hashed_bearer(request: web.Request) -> str | None:
    key = bearer(request)
    return hashed(key) if key else None


def own_or_new_key(request: web.Request, in_body: str | None = None) -> str:
    """The key that the request brings, so that it can be repeated; otherwise a new one."""
    key = bearer(request) if in_body is None else in_body
    if key is None:
        return new_key()
    if not _KEY.fullmatch(key):
        raise DicecupError("bad-key", least=SHORTEST_KEY, most=LONGEST_KEY)
    return key
