"""The service's parts, put together."""

import asyncio

from dicecup.service.clubs.all_clubs import Clubs
from dicecup.service.clubs.club_files import ClubFiles
from dicecup.service.limits import Limits
from dicecup.service.runtime import Runtime
from dicecup.service.solving import Solving
from dicecup.service.tables.all_tables import Tables
from dicecup.service.tasks import spawn
from dicecup.service.tournaments.all_tournaments import Tournaments

IDLE_SECONDS = 600
_TIDY_EVERY = 60.0


class Service:
    """Made on a running event loop. `operations` answers requests with it, and a `Connection` follows a table."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.store = runtime.store
        self.limits = Limits(runtime.rate_limit)
        self.solving = Solving(runtime.solver, self.limits)
        self.clubs = Clubs(runtime, self.solving)
        self.club_files = ClubFiles(runtime, self.limits)
        self.tables = Tables(runtime, self.limits, self.solving, self.clubs.directory)
        self.tournaments = Tournaments(runtime, self.tables)
        self._tidying = spawn(self._tidy())

    def close(self) -> None:
        """Stops all that goes on by itself. The store is left to whoever opened it."""
        self._tidying.cancel()
        self.tables.close()
        self.clubs.close()
        self.club_files.close()

    async def _tidy(self) -> None:
        while True:
            await asyncio.sleep(_TIDY_EVERY)
            self.tables.forget_the_idle(IDLE_SECONDS)
            self.clubs.forget_the_idle(IDLE_SECONDS)
            self.tournaments.forget_the_idle(IDLE_SECONDS)
            self.limits.forget_the_quiet()
