"""A key is one device's secret. Only its hash is stored or kept."""

import hashlib
import re
import secrets

from dicecup.errors import DicecupError

SHORTEST_KEY, LONGEST_KEY = 32, 256
_KEY = re.compile(rf"[!-~]{{{SHORTEST_KEY},{LONGEST_KEY}}}")


def new_key() -> str:
    return secrets.token_urlsafe(32)


def hashed(secret: str) -> str:
    """Keys are long and random, so a quick hash is enough."""
    return hashlib.sha256(secret.encode("utf-8", "surrogatepass")).hexdigest()


def own_or_new_key(key: str | None) -> str:
    """The key that the request brings, so that it can be repeated; otherwise a new one."""
    if key is None:
        return new_key()
    if not _KEY.fullmatch(key):
        raise DicecupError("bad-key", least=SHORTEST_KEY, most=LONGEST_KEY)
    return key
