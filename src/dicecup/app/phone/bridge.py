"""Pyodide's proxies end here: the rest of the package sees only Python's own values."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy, to_js  # type: ignore[import-not-found]

from dicecup.app.phone.worker import Phone


class _Browser:
    def __init__(self, host: Any) -> None:
        self._host = host

    async def database(self, operation: str, arguments: str) -> str:
        return str(await self._host.database(operation, arguments))

    def on_news(self, callback: Callable[[str], object]) -> None:
        self._host.onNews(create_proxy(callback))

    async def run_job(self, worker: str, job: bytes) -> bytes | str:
        outcome = await self._host.runJob(worker, to_js(job))
        return outcome if isinstance(outcome, str) else bytes(outcome.to_bytes())

    async def add_libraries(self, purpose: str) -> bool:
        return bool(await self._host.addLibraries(purpose))


class Bridge:
    """What `web/app/workers/worker.js` calls; `host` is its `Browser`."""

    def __init__(self, host: Any) -> None:
        self._phone = Phone(_Browser(host))
        self.connect = self._phone.connect

    async def request(self, method: str, target: str, key: str, language: str, body: Any) -> Any:
        reply = await self._phone.request(method, target, key, language, body.to_bytes())
        return to_js([reply.status, reply.media_type, reply.body])
