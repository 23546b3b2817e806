"""The time of the tests' servers, so that none depends on the day or the hour at which it is run."""

import time
from datetime import UTC, datetime

# An evening, far from the end of a night, a month or a year.
NOW = datetime(2026, 6, 1, 20, tzinfo=UTC).timestamp()


class Clock:
    """Runs on from `NOW`."""

    def __init__(self):
        self._ahead = NOW - time.monotonic()

    def now(self):
        return time.monotonic() + self._ahead

    def skip(self, seconds):
        self._ahead += seconds
