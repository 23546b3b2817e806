"""How many phones may be connected, by socket or by polling, and how much may wait for each."""

from collections import Counter

from dicecup.errors import TooMany, Unavailable

MAX_CONNECTIONS = 20_000
MAX_CONNECTIONS_A_CLIENT = 1_000
MAX_UNREAD = 256 * 1024  # bytes waiting for a phone that has stopped reading


class Connections:
    def __init__(self, rate_limit: bool) -> None:
        self.accepting = True
        self.count = 0
        self._rate_limit = rate_limit
        self._by_client: Counter[str] = Counter()

    def open(self, client: str) -> None:
        if not self.accepting:
            raise Unavailable("store-unavailable")
        if self.count >= MAX_CONNECTIONS or (self._rate_limit and self._by_client[client] >= MAX_CONNECTIONS_A_CLIENT):
            raise TooMany("too-many-sockets")
        self.count += 1
        self._by_client[client] += 1

    def close(self, client: str) -> None:
        self.count -= 1
        self._by_client[client] -= 1
        if not self._by_client[client]:
            del self._by_client[client]
