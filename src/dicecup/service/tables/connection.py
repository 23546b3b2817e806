"""One phone's live link to a table, on any transport: a hello, then commands and pings one way and views the other."""

from contextlib import suppress

from msgspec import UNSET, UnsetType, json

from dicecup.errors import DicecupError
from dicecup.service.keys import hashed
from dicecup.service.limits import REQUESTS
from dicecup.service.messages import FromServer, Hello, Ping, parse
from dicecup.service.refusals import refusal
from dicecup.service.service import Service
from dicecup.service.tables.subscribers import Outlet
from dicecup.service.tables.table_log import TableLog
from dicecup.table.commands import Command


class _Nowhere:
    def write(self, message: bytes) -> None:
        pass

    def close(self, status: int) -> None:
        pass


class Connection:
    """The transport passes on each message with `hear`, one at a time, and calls `end` after the last."""

    __slots__ = (
        "_client",
        "_code",
        "_language",
        "_service",
        "_table",
        "greeted",
        "holds",
        "key",
        "outlet",
        "wants_changes",
    )

    def __init__(self, service: Service, code: str, outlet: Outlet, client: str, language: str) -> None:
        self.key: str | None = None
        self.holds: tuple[list[int], bool, bool] | None = None
        self.greeted = self.wants_changes = False
        self._service, self._code, self.outlet = service, code, outlet
        self._client, self._language = client, language
        self._table: TableLog | None = None

    async def hear(self, message: bytes) -> None:
        if not self._table:
            await self._hear_hello(message)
            return
        try:
            self._service.limits.spend(REQUESTS, self._client)
            asked = _read(message)
            if isinstance(asked, Ping):
                self._send(FromServer(pong=asked.ping))
            elif not await self._service.tables.submit(self._table, asked, self.key, (self, asked.id)):
                self._send(FromServer(ack=asked.id))
        except DicecupError as error:
            self._send(FromServer(ack=_id_in(message), error=refusal(error, self._language)[1]))

    def end(self) -> None:
        if self._table:
            self._table.subscribers.dismiss(self, self._table.state)
        self.outlet = _Nowhere()  # The outlet refers to this too, and such a circle is freed late.

    def turn_away(self, error: DicecupError) -> None:
        status, problem = refusal(error, self._language)
        self._send(FromServer(error=problem))
        self.outlet.close(status)

    async def greet(self, key: str | None) -> None:
        """In place of a hello, for a transport that has the key already."""
        self.greeted, self.key, tables = True, hashed(key) if key else None, self._service.tables
        try:
            table = await tables.open_for(self._code, self.key, self._client)
            table.subscribers.admit(self, table.state)
        except DicecupError as error:
            self.turn_away(error)
        else:
            self._table = table
            tables.wake(table)

    async def _hear_hello(self, message: bytes) -> None:
        if self.greeted:  # and turned away
            return
        try:
            hello = parse(message, Hello)
        except DicecupError as error:
            self.turn_away(error)
        else:
            self.wants_changes = hello.changes
            await self.greet(hello.key)

    def _send(self, message: FromServer) -> None:
        self.outlet.write(json.encode(message))


def _read(message: bytes) -> Command | Ping:
    try:
        return parse(message, Command)
    except DicecupError:
        if "ping" in parse(message, dict):
            return parse(message, Ping)
        raise


def _id_in(message: bytes) -> str | UnsetType:
    """Even a message that is no command is answered under its id, if it has one."""
    with suppress(DicecupError):
        if isinstance(found := parse(message, dict).get("id"), str):
            return found
    return UNSET
