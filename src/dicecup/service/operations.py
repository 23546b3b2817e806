"""The one table of operations. A transport finds one by its method and path, and hands it a `Request`."""

from dicecup.errors import Unknown
from dicecup.service import game_routes, qr_routes
from dicecup.service.clubs.routes import clubs, kitty, results, sheets, table_fines, table_night
from dicecup.service.operation import Operation
from dicecup.service.tables.routes import history, tables
from dicecup.service.tournaments import routes as tournaments

_OF_CLUBS = (clubs, results, kitty, table_fines, table_night, sheets)
OPERATIONS = [
    each for module in (tables, history, game_routes, *_OF_CLUBS, tournaments, qr_routes) for each in module.operations
]


def find(method: str, path: str) -> tuple[Operation, dict[str, str]]:
    """The operation and what the path says, for a transport that has no router of its own."""
    for operation in OPERATIONS:
        if operation.signature.method == method and (match := operation.pattern.fullmatch(path)):
            return operation, match.groupdict()
    raise Unknown("no-such-route")
