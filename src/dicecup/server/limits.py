"""How much one client may ask. A whole pub shares one address, so every rate is far above a pub's."""

import math
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from dicecup.table.errors import TooMany as TooMany

MAX_BODY = 16 * 1024  # bytes, of a request and of a socket's message alike
MAX_WATCHERS = 200  # sockets at a table without one of its keys
MAX_SOCKETS_A_KEY = 8  # at a table
MAX_SOCKETS_A_CLIENT = 1_000
MAX_SOCKETS = 20_000
MAX_UNREAD = 256 * 1024  # bytes waiting for a phone that has stopped reading


class Rate(NamedTuple):
    name: str
    burst: float
    per_second: float


NEW_TABLES = Rate("tables", burst=100, per_second=0.1)
WRONG_CODES = Rate("codes", burst=100, per_second=0.5)
REQUESTS = Rate("requests", burst=10_000, per_second=1_000)
HISTORIES = Rate("histories", burst=600, per_second=10)
PICTURES = Rate("pictures", burst=300, per_second=2)  # QR codes, and the hands of a rule card
SOLVER_SECONDS = Rate("solver", burst=180, per_second=0.5)


class Limits:
    """A token bucket for each client and rate, and the count of open sockets."""

    def __init__(self, enabled: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._enabled = enabled
        self._clock = clock
        self._full_at: dict[tuple[Rate, str], float] = {}
        self._sockets: Counter[str] = Counter()
        self._all_sockets = 0

    def wait(self, rate: Rate, client: str) -> float:
        """Seconds until the client may go on; 0 if it may now."""
        full_at = self._full_at.get((rate, client))
        return max(0.0, full_at - self._clock() - (rate.burst - 1) / rate.per_second) if full_at else 0.0

    def check(self, rate: Rate, client: str) -> None:
        if seconds := self.wait(rate, client):
            raise TooMany(f"too-many-{rate.name}", seconds=math.ceil(seconds))

    def charge(self, rate: Rate, client: str, amount: float = 1) -> None:
        if self._enabled:
            full_at = max(self._full_at.get((rate, client), 0), self._clock())
            self._full_at[rate, client] = full_at + amount / rate.per_second

    def spend(self, rate: Rate, client: str) -> None:
        if self._enabled:
            self.check(rate, client)
            self.charge(rate, client)

    def open_socket(self, client: str) -> None:
        if self._all_sockets >= MAX_SOCKETS or (self._enabled and self._sockets[client] >= MAX_SOCKETS_A_CLIENT):
            raise TooMany("too-many-sockets")
        self._all_sockets += 1
        self._sockets[client] += 1

    def close_socket(self, client: str) -> None:
        self._all_sockets -= 1
        self._sockets[client] -= 1
        if not self._sockets[client]:
            del self._sockets[client]

    def forget_the_quiet(self) -> None:
        now = self._clock()
        self._full_at = {bucket: full_at for bucket, full_at in self._full_at.items() if full_at > now}
