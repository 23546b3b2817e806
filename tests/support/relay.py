"""A loopback relay that can go silent as a network does: the sockets stay open and nothing arrives."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Relay:
    def __init__(self, target):
        self.port = None
        self.questions = asyncio.Event()
        self.answers = asyncio.Event()
        self._target = target
        self._tasks = set()
        self.thaw()

    def freeze(self):
        self.questions.clear()
        self.answers.clear()

    def thaw(self):
        """What was held back arrives late."""
        self.questions.set()
        self.answers.set()

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
            await asyncio.gather(_copy(reader, far_writer, self.questions), _copy(far_reader, writer, self.answers))
        writer.close()


async def _copy(reader, writer, passing):
    try:
        with suppress(OSError):
            while data := await reader.read(65536):
                await passing.wait()
                writer.write(data)
        await passing.wait()
    finally:
        writer.close()


@asynccontextmanager
async def relay_to(port):
    relay = Relay(port)
    server = await asyncio.start_server(relay._serve, "127.0.0.1", 0)
    relay.port = server.sockets[0].getsockname()[1]
    try:
        yield relay
    finally:
        server.close()
        for task in relay._tasks:
            task.cancel()
        await asyncio.gather(*relay._tasks, return_exceptions=True)
