"""A server in a process of its own, on loopback, and what it costs."""

import asyncio
import socket
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import psutil
from aiohttp import ClientError, ClientSession, TCPConnector

from benchmarks.server.load import PATIENCE, Table, for_each


class Server(ABC):
    name: str
    table: Callable[[ClientSession, str, int], Table]
    health: str
    """A path that answers once the server is up."""

    def __init__(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._seated = 0

    @abstractmethod
    def launch(self) -> subprocess.Popen[bytes]: ...

    async def __aenter__(self) -> Self:
        self._process = self.launch()
        self.session = ClientSession(connector=TCPConnector(limit=0, force_close=True), raise_for_status=True)
        try:
            async with asyncio.timeout(PATIENCE):
                while not await self._answers():
                    await asyncio.sleep(0.05)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        for process in self._family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        await self.session.close()

    async def seat(self, count: int, moves: int = 0) -> list[Table]:
        """New tables, which have each made some moves."""
        tables = [self.table(self.session, self.url, self._seated + number) for number in range(count)]
        self._seated += count

        async def begin(table: Table) -> None:
            await table.sit_down()
            for _ in range(moves):
                await table.move()

        await for_each(tables, begin, at_once=50)
        return tables

    def cpu_seconds(self) -> float:
        """User and system time, of every thread and child process."""
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    async def memory(self) -> int:
        """Resident bytes."""
        return sum(process.memory_info().rss for process in self._family())

    def _family(self) -> list[psutil.Process]:
        if self._process.poll() is not None:
            return []
        parent = psutil.Process(self._process.pid)
        return [parent, *parent.children(recursive=True)]

    async def _answers(self) -> bool:
        if self._process.poll() is not None:
            raise SystemExit(f"{self.name} did not start")
        with suppress(ClientError):
            async with self.session.get(self.url + self.health):
                return True
        return False
