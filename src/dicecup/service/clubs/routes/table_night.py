"""A table's games as a file for a club, which is how a night played on one phone reaches a server."""

from collections.abc import Iterable
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.events import Played, Struck, Unplayed
from dicecup.club.exchange.archive import Archive, archive_of_table
from dicecup.errors import DicecupError
from dicecup.service.call import ApiCall
from dicecup.service.limits import HISTORIES, SOLVER_SECONDS
from dicecup.service.operation import Operations
from dicecup.table import fold
from dicecup.table.events import Logged, Rebooked
from dicecup.table.results import club_news
from dicecup.table.rights import require_host
from dicecup.table.state import State

# Every move is played again, so it is paid for as the solver's work is.
_SECONDS_AN_ENTRY = 1e-4
_NEWS = {"played": Played, "unplayed": Unplayed, "struck": Struck}

operations = Operations()


class Zone(Struct):
    zone: str = "UTC"


@operations.add("GET", "/api/tables/{code}/night.json")
async def export_table(call: ApiCall, query: Zone) -> Archive:
    """The finished games without bots, as a file that a club can import. For the host's key."""
    call.spend(HISTORIES)
    service, table, client = call.service, await call.table(), call.request.client
    require_host(table.state.table, call.sender)
    service.limits.check(SOLVER_SECONDS, client)
    service.limits.charge(SOLVER_SECONDS, client, table.version * _SECONDS_AN_ENTRY)
    return await service.runtime.run_slow(partial(_archive, await table.whole(table.state), query.zone))


def _archive(log: Iterable[Logged], zone: str) -> Archive:
    state: State | None = None
    news: list[Played | Unplayed | Struck] = []
    for logged in log:
        state = fold.after(state, logged) if state else fold.opened(logged, 1)
        # A club's correction shows here only in part, so it is dated such that the club's own word stays the later.
        told = replace(logged, at=0) if isinstance(logged.event, Rebooked) and logged.key is None else logged
        news += [msgspec.convert(body, _NEWS[kind]) for kind, body in club_news(state, told)]
    archive = archive_of_table(news, zone)
    if not (archive.results or archive.undone):
        raise DicecupError("no-games-to-send")
    return archive
