"""The store's protocol on IndexedDB. Another tab is another process: the database's keys decide between them."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct

from dicecup.app.phone.browser import Browser
from dicecup.service.tasks import spawn
from dicecup.store import Conflict, Entry, LinkedEntry, StoreError

Value = TypeVar("Value")

_TRY_AGAIN_AFTER = 1.5


class _Outcome(Struct):
    value: Raw = Raw(b"null")
    failure: str | None = None  # the name of the DOMException


class Replacement(Struct):
    """A log's new entries, if it still has as many as it `had`."""

    had: int
    entries: Sequence[Entry]


class BrowserStore:
    name = "IndexedDB"
    shared = True

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._watchers: list[Callable[[str | None], object]] = []
        self._recovering: asyncio.Task[None] | None = None
        browser.on_news(self._announce)

    async def append(self, entries: Sequence[Entry], linked: Sequence[LinkedEntry] = ()) -> None:
        for log in await self._ask(list[str], "append", entries, linked):
            self._announce(log)

    async def read(
        self, log: str, after: int = 0, upto: int | None = None, kinds: Collection[str] | None = None
    ) -> list[Entry]:
        return await self._ask(list[Entry], "read", log, after, upto, None if kinds is None else sorted(set(kinds)))

    async def read_from_last(self, log: str, kind: str) -> list[Entry]:
        return await self._ask(list[Entry], "readFromLast", log, kind)

    async def find(self, log: str, receipt: str) -> Entry | None:
        return next(iter(await self._ask(list[Entry], "find", log, receipt)), None)

    async def logs(self, prefix: str = "") -> list[str]:
        return await self._ask(list[str], "logs", prefix)

    async def delete(self, log: str) -> None:
        await self._ask(object, "delete", log)

    async def ping(self) -> None:
        await self.read("")

    def watch(self, callback: Callable[[str | None], object]) -> None:
        self._watchers.append(callback)

    async def close(self) -> None:
        self._watchers.clear()
        if self._recovering:
            self._recovering.cancel()

    async def everything(self) -> list[Entry]:
        """Every entry at one moment, by log and version."""
        return await self._ask(list[Entry], "everything")

    async def replace(self, logs: Mapping[str, Replacement]) -> None:
        """All of these or none. Raises Conflict if one of them has changed meanwhile."""
        await self._ask(object, "replace", logs)
        self._announce(None)

    async def _ask(self, answer: type[Value], operation: str, *arguments: object) -> Value:
        text = await self._browser.database(operation, msgspec.json.encode(arguments).decode())
        outcome = msgspec.json.decode(text, type=_Outcome)
        if outcome.failure == "ConstraintError":
            raise Conflict(operation)
        if outcome.failure:
            self._recovering = self._recovering or spawn(self._recover())
            code = "store-full" if outcome.failure == "QuotaExceededError" else "store-failed"
            raise StoreError(code, db=self.name, detail=outcome.failure)
        try:
            return msgspec.json.decode(outcome.value, type=answer)
        except msgspec.ValidationError as error:
            raise StoreError("store-damaged", db=self.name, detail=str(error)) from None

    async def _recover(self) -> None:
        """No event says that there is room again, so the watchers try; if they fail, this comes round once more."""
        await asyncio.sleep(_TRY_AGAIN_AFTER)
        self._recovering = None
        self._announce(None)

    def _announce(self, log: str | None) -> None:
        for callback in self._watchers:
            callback(log)
