"""How much one client may ask. A whole pub shares one address, so every rate is far above a pub's."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from dicecup.errors import TooMany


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
NEW_CLUBS = Rate("clubs", burst=30, per_second=1 / 120)
CLUB_CHANGES = Rate("club-changes", burst=1_000, per_second=1)
CLUB_LOOKS = Rate("club-looks", burst=3_000, per_second=30)
FILE_SECONDS = Rate("club-files", burst=180, per_second=0.1)

# The export of a full club, with a record of 2 KB for every game, has about 160 MB. Also in web/club/transfer.js.
MAX_UPLOAD_BYTES = 200_000_000


class Limits:
    """A token bucket for each client and rate."""

    def __init__(self, enabled: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._enabled = enabled
        self._clock = clock
        self._full_at: dict[tuple[Rate, str], float] = {}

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

    def forget_the_quiet(self) -> None:
        now = self._clock()
        self._full_at = {bucket: full_at for bucket, full_at in self._full_at.items() if full_at > now}
