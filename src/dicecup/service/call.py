"""A request and its reply, as any transport has them; and what an operation's handler works with."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import msgspec

from dicecup.errors import Unknown
from dicecup.service.keys import hashed, own_or_new_key
from dicecup.service.limits import Rate
from dicecup.service.service import Service
from dicecup.service.tables.table_log import TableLog
from dicecup.table.commands import Sender
from dicecup.words import DEFAULT_LANGUAGE

JSON = "application/json"
_MOST_DIGITS = 18

Parts = TypeVar("Parts")


class Request(NamedTuple):
    path: Mapping[str, str]  # the parts that the operation's path names
    query: Mapping[str, str]
    read_body: Callable[[], Awaitable[bytes]]  # called once the request is let in, so a stranger's file is never held
    key: str | None = None
    client: str = ""  # whose limits it counts against
    language: str = DEFAULT_LANGUAGE
    etags: str = ""  # of the answers that the client has already


class Reply(NamedTuple):
    body: bytes
    media_type: str = JSON
    status: int = 200
    file_name: str | None = None  # to save it under
    retry_after: int | None = None
    etag: str | None = None


@dataclass(frozen=True, slots=True)
class ApiCall:
    service: Service
    request: Request

    @property
    def hashed_key(self) -> str | None:
        return hashed(self.request.key) if self.request.key else None

    @property
    def now(self) -> float:
        return self.service.runtime.clock()

    @property
    def sender(self) -> Sender:
        """For a check of a table's rights outside a commit."""
        return Sender(self.hashed_key, self.now, self.service.runtime.new_seed)

    def number_in_path(self, part: str) -> int:
        """0, which nothing has, for one that is absurdly long."""
        digits = self.request.path[part]
        return int(digits) if len(digits) <= _MOST_DIGITS else 0

    def path_as(self, kind: type[Parts]) -> Parts:
        try:
            return msgspec.convert(dict(self.request.path), kind)
        except (msgspec.ValidationError, UnicodeError):
            raise Unknown("no-such-route") from None

    def own_or_new_key(self, in_body: str | None) -> str:
        return own_or_new_key(self.request.key if in_body is None else in_body)

    def spend(self, rate: Rate) -> None:
        self.service.limits.spend(rate, self.request.client)

    async def table(self, key: str | None = None, refresh: bool = True) -> TableLog:
        """The table of the path. `key` is hashed, and is the request's own unless given."""
        request = self.request
        return await self.service.tables.open_for(request.path["code"], key or self.hashed_key, request.client, refresh)
