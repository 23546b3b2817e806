"""The logs in PostgreSQL, where any number of processes may write them and wake each other."""

import secrets
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import DecodeError, json
from psycopg import Connection

from dicecup.store.database import Append
from dicecup.store.entries import StoreError
from dicecup.store.postgres_link import Link, named_failures, parse, public_name
from dicecup.store.postgres_schema import LOCK_SPACE, migrate, schema_version

_HEARTBEAT_SECONDS = 1.0
_LONGEST_NOTICE = 7900  # PostgreSQL takes under 8000 bytes.
_COMMIT = "SELECT dicecup_commit(%s, %s::jsonb, %s::jsonb), pg_notify('dicecup', %s)"
_NOTICE = json.Decoder(tuple[str, list[str | None]])


class Postgres:
    shared = True
    readers = 3
    patience = 4.0

    def __init__(self, url: str) -> None:
        self._address = parse(url)
        self.name = public_name(self._address)
        self._sender = secrets.token_hex(8)
        self._lock = threading.Lock()
        self._links: set[Link] = set()
        self._idle: list[Link] = []
        self._listener: Link | None = None
        self._closed = False

    def open(self) -> None:
        with self._connection() as connection:
            migrate(connection, self.name)
            connection.execute("DELETE FROM dicecup_entries WHERE false")  # Refused where we may only read.
        with named_failures(self.name):
            self._listener = self._listen()

    def commit(self, batch: Sequence[Append]) -> set[int]:
        logs = {row[0] for append in batch for row in append.rows}
        logs.update(entry.log for append in batch for entry in append.linked)
        values = LOCK_SPACE, json.encode(logs).decode(), json.encode(batch).decode(), self._notice(logs)
        with self._writing() as connection:
            return set(connection.execute(_COMMIT, values, prepare=True).fetchall()[0][0])

    def select(self, query: str, values: Sequence[object]) -> list[Any]:
        with self._connection() as connection:
            return connection.execute(query.replace("?", "%s"), values, binary=True).fetchall()

    def delete(self, log: str) -> None:
        with self._writing() as connection, connection.transaction():
            connection.execute("SELECT pg_advisory_xact_lock(%s, hashtext(%s))", (LOCK_SPACE, log))
            connection.execute("DELETE FROM dicecup_entries WHERE log = %s", (log,))
            connection.execute("SELECT pg_notify('dicecup', %s)", (self._notice([log]),))

    def changes(self) -> Sequence[str | None]:
        with named_failures(self.name):
            if not self._listener:
                self._listener = self._listen()
                return [None]
            try:
                return self._hear(self._listener)
            except BaseException:
                self._discard(self._listener)
                self._listener = None
                raise

    def interrupt(self) -> None:
        """Where one connection hangs the others mostly do too, and each would cost a caller the same wait."""
        with self._lock:
            for link in self._links:
                link.cut()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            idle, self._idle = self._idle, []
        for link in idle:
            self._discard(link)
        self.interrupt()  # Those in use are closed by the threads that use them.

    def _notice(self, logs: Collection[str]) -> str:
        """One for a whole commit, as NOTIFY takes a lock that all databases of a server share."""
        notice = json.encode((self._sender, list(logs)))
        return (notice if len(notice) < _LONGEST_NOTICE else json.encode((self._sender, [None]))).decode()

    def _hear(self, link: Link) -> list[str | None]:
        raw = link.connection.pgconn
        if link.has_news(_HEARTBEAT_SECONDS):
            raw.consume_input()
        else:
            raw.exec_(b"")  # A dead connection is as silent as a quiet night, until it is asked.
        changed: dict[str | None, None] = {}
        while notification := raw.notifies():
            try:
                sender, logs = _NOTICE.decode(notification.extra)
            except DecodeError:
                sender, logs = "", [None]
            if sender != self._sender:
                changed.update(dict.fromkeys(logs))
        if link.connection.closed or link.cut_off:
            raise StoreError("store-silent", db=self.name)
        return list(changed)

    def _listen(self) -> Link:
        return self._connect("LISTEN dicecup")

    @contextmanager
    def _writing(self) -> Iterator[Connection[Any]]:
        try:
            with self._connection() as connection:
                yield connection
        except StoreError:
            # The write may yet land, and then its notice must count as news here too.
            self._sender = secrets.token_hex(8)
            raise

    @contextmanager
    def _connection(self) -> Iterator[Connection[Any]]:
        with named_failures(self.name):
            link = self._take_idle() or self._connect()
            try:
                yield link.connection
            except BaseException:
                self._discard(link)
                raise
            with self._lock:
                if not self._closed:
                    self._idle.append(link)
                    return
            self._discard(link)

    def _take_idle(self) -> Link | None:
        """A connection that the server has not closed, so that the first call after a restart succeeds."""
        while True:
            with self._lock:
                if not self._idle:
                    return None
                link = self._idle.pop()
            if not link.cut_off and not link.has_news():
                return link
            self._discard(link)

    def _connect(self, first_query: str | None = None) -> Link:
        link = Link(self._address)
        try:
            with self._lock:
                if self._closed:
                    raise StoreError("store-closed", db=self.name)
                self._links.add(link)
            link.configure()
            schema_version(link.connection, self.name)
            if first_query:
                link.connection.execute(first_query)
        except BaseException:
            self._discard(link)
            raise
        return link

    def _discard(self, link: Link) -> None:
        with self._lock:
            self._links.discard(link)
        link.close()
