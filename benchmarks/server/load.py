"""Tables of four sockets that play random legal moves, as fast as they are answered or at a set rate."""

import asyncio
import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from time import perf_counter

from aiohttp import ClientSession, ClientWebSocketResponse, WSMsgType

SEATS = 4
PATIENCE = 120


class Table(ABC):
    """One move is in flight at a time, and it is done when all four sockets have shown it."""

    def __init__(self, session: ClientSession, url: str, seed: int) -> None:
        self.session = session
        self.url = url
        self.choices = random.Random(seed)
        self.sockets: list[ClientWebSocketResponse] = []
        self.versions = [-1] * SEATS
        self.games = 0
        self.received = 0
        self._readers: list[asyncio.Task[None]] = []
        self._wanted = 0
        self._arrived: asyncio.Future[None] | None = None
        self._failure: Exception | None = None

    @abstractmethod
    async def sit_down(self) -> None:
        """Make the table, take its seats and open a socket for each."""

    @abstractmethod
    async def send_move(self) -> None: ...

    @abstractmethod
    async def hear(self, seat: int, text: str) -> None:
        """Read a message, and call `show` if it holds a state."""

    async def connect(self, path: str) -> ClientWebSocketResponse:
        # Browsers offer permessage-deflate, and each server answers as it sees fit.
        socket = await self.session.ws_connect(self.url + path, compress=15)
        self._readers.append(asyncio.create_task(self._read(len(self.sockets), socket)))
        self.sockets.append(socket)
        return socket

    async def move(self) -> float:
        """Make one move, and return the seconds until everyone had seen it."""
        began = perf_counter()
        wanted = max(self.versions) + 1
        await self.send_move()
        await self.everyone_at(wanted)
        return perf_counter() - began

    async def everyone_at(self, version: int) -> None:
        if min(self.versions) < version and not self._failure:
            self._wanted, self._arrived = version, asyncio.get_running_loop().create_future()
            await self._arrived
        if self._failure:
            raise self._failure

    def show(self, seat: int, version: int) -> None:
        self.versions[seat] = version
        if min(self.versions) >= self._wanted:
            self._wake()

    async def leave(self) -> None:
        for reader in self._readers:
            reader.cancel()
        await asyncio.gather(*self._readers, return_exceptions=True)
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def _read(self, seat: int, socket: ClientWebSocketResponse) -> None:
        try:
            while (message := await socket.receive()).type is WSMsgType.TEXT:
                self.received += len(message.data)
                await self.hear(seat, message.data)
            raise ConnectionError(f"the server ended a socket: {message}")
        except Exception as error:
            self._failure = error
            self._wake()

    def _wake(self) -> None:
        if self._arrived and not self._arrived.done():
            self._arrived.set_result(None)


async def for_each(
    tables: Sequence[Table], act: Callable[[Table], Awaitable[object]], at_once: int, patience: float = PATIENCE
) -> None:
    waiting = deque(tables)

    async def work() -> None:
        while waiting:
            async with asyncio.timeout(patience):
                await act(waiting.popleft())

    await asyncio.gather(*(work() for _ in range(at_once)))


async def saturate(tables: Sequence[Table], seconds: float, at_once: int) -> int:
    """Keep this many moves in flight, the tables taking turns, and return how many were made."""
    idle, moves, end = deque(tables), 0, perf_counter() + seconds

    async def work() -> None:
        nonlocal moves
        while perf_counter() < end:
            table = idle.popleft()
            await table.move()
            idle.append(table)
            moves += 1

    async with asyncio.timeout(seconds + PATIENCE):
        await asyncio.gather(*(work() for _ in range(min(at_once, len(tables)))))
    return moves


async def paced(tables: Sequence[Table], seconds: float, rate: float) -> list[float]:
    """Moves at random moments, whether or not the last was answered. Returns each move's latency."""
    idle, latencies, chance = deque(tables), [], random.Random(0)

    async def move(table: Table) -> None:
        latencies.append(await table.move())
        idle.append(table)

    due = perf_counter()
    async with asyncio.timeout(seconds + PATIENCE), asyncio.TaskGroup() as moves:
        for _ in range(round(seconds * rate)):
            due += chance.expovariate(rate)
            await asyncio.sleep(max(0, due - perf_counter()))
            while not idle:
                await asyncio.sleep(0.001)
            moves.create_task(move(idle.popleft()))
    return latencies
