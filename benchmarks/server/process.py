"""A server in a process of its own, on loopback, and what it costs."""

import asyncio
import re
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import psutil
from aiohttp import ClientSession, TCPConnector

from benchmarks.server.load import PATIENCE, Table, for_each


class Server(ABC):
    name: str
    table: Callable[[ClientSession, str, int], Table]

    def __init__(self) -> None:
        self._seated = 0

    @abstractmethod
    def launch(self) -> subprocess.Popen[bytes]:
        """Starts it on a free port, with a pipe on which it prints its address."""

    async def __aenter__(self) -> Self:
        self._process = self.launch()
        self.session = ClientSession(connector=TCPConnector(limit=0, force_close=True), raise_for_status=True)
        try:
            async with asyncio.timeout(PATIENCE):
                self.url = await asyncio.to_thread(self._address)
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

    def _address(self) -> str:
        for line in self._process.stdout or ():
            if address := re.search(rb"http://127\.0\.0\.1:\d+", line):
                return address[0].decode()
        raise RuntimeError(f"{self.name} did not start")
