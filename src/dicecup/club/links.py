"""A club's private links: one to keep score and one to look. Only their hashes are stored."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from dicecup.club.club import Club
from dicecup.club.events import Closed, Event, Keyed

Role = Literal["keep", "look"]


def look_key(keep_key: str) -> str:
    """Made from the other key, so that whoever keeps score can always pass it on, though the server holds neither."""
    return _hashed(f"look:{keep_key}")[:32]


def keyed(keep_key: str, *, revoke: bool = False) -> Keyed:
    return Keyed(_hashed(keep_key), _hashed(look_key(keep_key)), revoke)


def renewed(club: Club, keep_key: str) -> list[Event]:
    """Whoever had the old links may hold the keys of tables too, so those tables stop counting."""
    return [keyed(keep_key, revoke=True), *([Closed(list(club.open_tables))] if club.open_tables else [])]


def role_of(links: Sequence[Keyed], key: str) -> Role | None:
    hashed = _hashed(key)
    if any(link.keep == hashed for link in links):
        return "keep"
    return "look" if any(link.look == hashed for link in links) else None


def link_path(club_id: str, key: str) -> str:
    """The secret is in the fragment, which a browser sends to no server and no log."""
    return f"/club#{club_id}.{key}"


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode("utf-8", "surrogatepass")).hexdigest()
