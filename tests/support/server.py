"""Real servers for tests: in a thread, where time and dice can be set, or as a process, which can be killed."""

import asyncio
import hashlib
import itertools
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from dicecup.server.options import Options
from dicecup.server.running import serving
from dicecup.server.translation import SERVICE
from tests.support.clock import Clock


class ThreadServer(Clock):
    """Its seeds are the same in every run, `skip` moves its clock, and `options` are those of `Options`."""

    def __init__(self, db, **options):
        super().__init__()
        self.db, self.port = str(db), 0
        seeds = (hashlib.sha256(b"%d" % number).hexdigest() for number in itertools.count())
        defaults = {"pace": 0.0, "rate_limit": False, "clock": self.now, "new_seed": seeds.__next__}
        self.options = Options(**defaults | options)
        self._loop = None
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def run(self, work):
        """Runs a coroutine on the server's event loop, and gives its result."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)

    def start(self):
        self._loop, self._stack = asyncio.new_event_loop(), AsyncExitStack()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        server = serving("127.0.0.1", self.port, self.db, self.options)
        self.port, self.app = self.run(self._stack.enter_async_context(server))
        self.service = self.app[SERVICE]

    def stop(self):
        if self._loop:
            self.run(self._close())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
            self._loop = None

    def restart(self):
        self.stop()
        self.start()

    async def _close(self):
        await self._stack.aclose()
        left = asyncio.all_tasks() - {asyncio.current_task()}
        for task in left:
            task.cancel()
        await asyncio.gather(*left, return_exceptions=True)


class ProcessServer:
    """`dicecup serve` itself. `prefix` goes before the command and `args` after it."""

    def __init__(self, db, *args, port=0, prefix=(), pace=0.0, rate_limit=False, python=sys.executable):
        self.db, self.port = str(db), port
        self._python = [*prefix, python]
        self._args = ["--pace", str(pace), *args, *([] if rate_limit else ["--no-rate-limit"])]
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        """What it has printed since it last started."""
        return self._log.read_text()

    def start(self):
        serve = ["-m", "dicecup", "serve", "--host", "127.0.0.1", "--port", str(self.port), "--db", self.db]
        with self._log.open("w") as log:
            self.process = subprocess.Popen([*self._python, *serve, *self._args], stdout=log, stderr=log)
        while "Ctrl-C" not in self.log:
            assert self.process.poll() is None, self.log
            time.sleep(0.02)
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)", self.log)[1])

    def stop(self, how=signal.SIGTERM):
        """Gives the exit status."""
        self.process.send_signal(how)
        return self.process.wait(60)

    def kill(self):
        return self.stop(signal.SIGKILL)

    def restart(self):
        self.stop()
        self.start()


@pytest.fixture
def start_server(tmp_path):
    """Starts servers, by default in a thread and on SQLite, and stops them after the test."""
    started = []

    def start(db=None, *args, kind=ThreadServer, **options):
        started.append(kind(db or tmp_path / "dicecup.db", *args, **options))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def server(start_server):
    """Its bots and timers do not wait; for those that do, `start_server(pace=...)`."""
    return start_server()
