"""The service behind a Web Worker's messages, as `server/` puts it behind HTTP."""

import asyncio
from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qsl, unquote

from dicecup.app.phone import backup, earlier_tables
from dicecup.app.phone.browser import Browser
from dicecup.app.phone.jobs import JobWorker, run_here
from dicecup.app.phone.store import BrowserStore
from dicecup.errors import DicecupError
from dicecup.service.call import Reply, Request
from dicecup.service.operation import refused
from dicecup.service.operations import find
from dicecup.service.runtime import Runtime, SolverWorkers
from dicecup.service.service import Service
from dicecup.service.tables.connection import Connection
from dicecup.service.tasks import spawn

# About a bot's usual pause, so that a solver which is still starting is not noticed.
_LONGEST_THOUGHT = 1.5
_OWN_OPERATIONS = {
    (each.signature.method, each.signature.path): each for each in (*backup.operations, *earlier_tables.operations)
}


class Phone:
    """Made on a running event loop."""

    def __init__(self, browser: Browser) -> None:
        solver = SolverWorkers(*(JobWorker(browser, name) for name in SolverWorkers._fields))
        files = JobWorker(browser, "files")
        store, run_slow = BrowserStore(browser), partial(run_here, browser)
        self.service = Service(Runtime(store, solver, run_slow, files.run, longest_thought=_LONGEST_THOUGHT))

    async def request(self, method: str, target: str, key: str, language: str, body: bytes) -> Reply:
        async def read_body() -> bytes:
            return body

        path, _, query = target.partition("?")
        try:
            own = _OWN_OPERATIONS.get((method, path))
            operation, parts = (own, {}) if own else find(method, path)
        except DicecupError as error:
            return refused(error, language)
        parts = {name: unquote(part) for name, part in parts.items()}
        asked = Request(parts, dict(parse_qsl(query, keep_blank_values=True)), read_body, key or None, "", language)
        return await operation.perform(self.service, asked)

    def connect(
        self, code: str, key: str, language: str, write: Callable[[str], None], close: Callable[[int], None]
    ) -> "Link":
        return Link(self.service, code, key or None, language, write, close)


class Link:
    """A table's live link. The page's messages are heard one at a time, as from a socket."""

    def __init__(
        self,
        service: Service,
        code: str,
        key: str | None,
        language: str,
        write: Callable[[str], None],
        close: Callable[[int], None],
    ) -> None:
        self._write, self._close = write, close
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        spawn(self._listen(Connection(service, code, self, "", language), key))

    def hear(self, message: str) -> None:
        self._inbox.put_nowait(message.encode())

    def end(self) -> None:
        self._inbox.put_nowait(None)

    def write(self, message: bytes) -> None:
        self._write(message.decode())

    def close(self, status: int) -> None:
        self._close(status)

    async def _listen(self, connection: Connection, key: str | None) -> None:
        try:
            await connection.greet(key)
            while message := await self._inbox.get():
                await connection.hear(message)
        except Exception:
            self.close(500)
            raise
        finally:
            connection.end()
