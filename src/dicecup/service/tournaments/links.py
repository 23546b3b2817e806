"""A tournament's private links, and the keys of its tables' host, which follow from them."""

from dicecup.club.links import look_key
from dicecup.errors import Stranger
from dicecup.service.keys import hashed, new_key
from dicecup.tournament.events import Keyed
from dicecup.tournament.state import Link, Tournament
from dicecup.tournament.views import Role


def role_of(state: Tournament, key: str) -> Role:
    shown = hashed(key)
    if any(link.key == shown for link in state.links):
        return "organiser"
    if any(link.look_key == shown for link in state.links):
        return "look"
    raise Stranger("tournament-link")


def table_key(secret: str, log: str, round_: int, table: int) -> str:
    """The host's. The `secret` is the tournament's `table_secret` if it has one, and else the organiser's key."""
    return hashed(f"table:{log}:{round_}:{table}:{secret}")


def keyed(state: Tournament, log: str, key: str, revoke: bool) -> Keyed:
    """A table has one host, so links that hold side by side share a stored secret. A single link needs none."""
    secret = "" if revoke else state.table_secret or new_key()
    tables = [] if secret and state.table_secret else state.tables
    hosts = {heat.code: hashed(table_key(secret or key, log, round_, table)) for round_, table, heat in tables}
    return Keyed(Link(hashed(key), hashed(look_key(key))), revoke, secret, hosts)
