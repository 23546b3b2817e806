"""The tables that a phone holds. With no codes to type, this list is the way back to them."""

from contextlib import suppress

from msgspec import Struct

from dicecup.errors import Damaged, Unknown
from dicecup.service.call import ApiCall
from dicecup.service.operation import Operations
from dicecup.service.tables.table_log import TableLog

operations = Operations()


class EarlierTable(Struct):
    code: str
    game: str
    names: list[str]
    played: float


@operations.add("GET", "/app/tables")
async def earlier_tables(call: ApiCall) -> list[EarlierTable]:
    """The last played first."""
    tables = []
    for name in await call.service.store.logs(TableLog.PREFIX):
        log = TableLog(name.removeprefix(TableLog.PREFIX), call.service.runtime)
        with suppress(Unknown, Damaged):
            await log.refresh()
            table, match = log.state.table, log.state.match
            played = match.moved_at if match else log.state.touched
            tables.append(EarlierTable(log.id, table.settings.game, [seat.name for seat in table.seated], played))
    return sorted(tables, key=lambda table: -table.played)
