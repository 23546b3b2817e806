"""One connection to PostgreSQL that another thread can cut, and the names of what goes wrong with it."""

import re
import selectors
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from dicecup.store.database import BadRow
from dicecup.store.entries import StoreError

_DEFAULTS = {"application_name": "dicecup", "connect_timeout": 3, "keepalives_idle": 30, "keepalives_interval": 10}
# A commit must see what was committed while it waited for its locks, and be on the disk before it is reported.
# Every query here is meant for an index, also when its plan was made while the table was still tiny.
_SETTINGS = """
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '2s';
    SET idle_in_transaction_session_timeout = '10s';
    SET enable_seqscan = off;
    SET jit = off;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


class Link:
    def __init__(self, address: dict[str, Any]) -> None:
        options: dict[str, Any] = _DEFAULTS | address | {"client_encoding": "utf8"}
        self.connection = psycopg.connect(**options, autocommit=True)
        self.cut_off = False
        # A descriptor of our own, whose number cannot be given to another file while a thread still holds it.
        self._socket = socket.socket(fileno=socket.dup(self.connection.fileno()))
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._socket, selectors.EVENT_READ)

    def configure(self) -> None:
        self.connection.execute(_SETTINGS)

    def has_news(self, seconds: float = 0) -> bool:
        """Whether the server has spoken unasked: a notification, or its goodbye."""
        return bool(self._selector.select(seconds))

    def cut(self) -> None:
        """Wake whoever waits on this connection with an error. A polite cancel would hang as the connection does."""
        self.cut_off = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.connection.close()
        self._selector.close()
        self._socket.close()


def parse(url: str) -> dict[str, Any]:
    try:
        address: dict[str, Any] = conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        raise StoreError("store-bad-address") from None  # The cause quotes the URL.
    # A password with a bare @ or / spills into these parts, which messages show.
    spilled = "@" in address.get("host", "") + address.get("dbname", "")
    if spilled or not re.fullmatch(r"[\d,]*", address.get("port", "")):
        raise StoreError("store-bad-address")
    return address


def public_name(address: dict[str, Any]) -> str:
    port = f":{address['port']}" if "port" in address else ""
    return f"postgresql://{address.get('host', '')}{port}/{address.get('dbname', '')}"


@contextmanager
def named_failures(db: str) -> Iterator[None]:
    """Turn what psycopg and the system raise into a StoreError that names the cause."""
    try:
        yield
    except psycopg.Error as error:
        raise _failure(error, db) from error
    except (OSError, UnicodeError) as error:
        raise StoreError("store-unreachable", db=db, detail=str(error)) from error


def _failure(error: psycopg.Error, db: str) -> StoreError:
    detail = " ".join((error.diag.message_primary or str(error).partition("\n")[0]).split())
    match state := error.sqlstate or "08":
        case "53100":
            return StoreError("store-full", db=db)
        case "55P03":
            return StoreError("store-locked", db=db)
        case "25006" | "42501":
            return StoreError("store-unwritable", db=db, detail=detail)
        case "42P01":
            return StoreError("store-gone", db=db)
        case "XX001" | "XX002":
            return BadRow("store-damaged", db=db, detail=detail)
    if state.startswith(("22", "54")):
        return BadRow("store-failed", db=db, detail=detail)
    if state.startswith(("08", "57P")):
        return StoreError("store-unreachable", db=db, detail=detail)
    return StoreError("store-failed", db=db, detail=detail)
