"""A real PostgreSQL server for the tests, and fixtures over both kinds of store.

Import the fixtures into a folder's conftest.py: `db` and `store` run a test once on each kind.
"""

import atexit
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

import pytest

from dicecup.store.address import open_store
from tests.support.needs import missing

PASSWORD = "correct-horse"


def programs():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    found = [Path(path).resolve()] if (path := shutil.which("initdb")) else []
    found += sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    if not found:
        missing("PostgreSQL's server is not installed")
    return found[0].parent


class Postgres:
    """A server of our own on loopback, which a test may stop and start."""

    def __init__(self):
        self._programs = programs()
        self._folder = Path(tempfile.mkdtemp(prefix="dicecup-postgres-"))
        self._account = {}
        self._process = None
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            self._account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
        # Bound but not listening, so that nothing else takes the port while the server is stopped.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind(("127.0.0.1", 0))
        self.port = self._reservation.getsockname()[1]
        atexit.register(self.remove)
        (self._folder / "password").write_text(PASSWORD)
        (self._folder / "password").chmod(0o644)
        options = "-D data -U dicecup --pwfile password -A password -E UTF8 --locale C --no-sync"
        self._run("initdb", options).wait()
        self.start()

    def url(self, database="postgres", port=None):
        return f"postgresql://dicecup:{PASSWORD}@127.0.0.1:{port or self.port}/{database}"

    def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        execute(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        if self._process:
            return
        # Without fsync, a commit still outlives the server's crash, though not the machine's.
        settings = "-c fsync=off -c shared_buffers=32MB -c unix_socket_directories="
        self._process = self._run("postgres", f"-D data -h 127.0.0.1 -p {self.port} {settings}")
        ready = [self._programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port), "-U", "dicecup"]
        while subprocess.run([*ready, "-d", "postgres"]).returncode:
            assert self._process.poll() is None, (self._folder / "log").read_text()
            time.sleep(0.05)

    def stop(self, *, crash=False):
        """A crash ends the server without a checkpoint, so that it has to recover."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()
            self._process = None

    def remove(self):
        self.stop(crash=True)
        self._reservation.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _run(self, program, options):
        with (self._folder / "log").open("a") as log:
            command = [self._programs / program, *options.split()]
            return subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log, **self._account)


def execute(url, statement, values=None):
    """Run SQL behind the store's back, and return its rows if it has any."""
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


@cache
def _server():
    """One for each test process, however many folders import the fixtures."""
    try:
        import psycopg  # noqa: F401
    except ImportError:
        missing("the extra `postgres` is not installed")
    return Postgres()


@pytest.fixture
def postgres():
    """The running server. A test that stops it need not start it again."""
    server = _server()
    server.start()
    return server


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    return postgres.new_database()


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def db(request, tmp_path):
    """What `--db` takes: the address of an empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "dicecup.db")
    server = _server()
    server.start()
    return server.new_database()


@pytest.fixture
async def store(db):
    opened = await open_store(db)
    yield opened
    await opened.close()
