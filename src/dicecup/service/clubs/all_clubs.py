"""All clubs: founding and finding them, and the work that is done for them on the side."""

import asyncio
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.exchange.merge import MAX_RESULTS
from dicecup.club.links import Role, role_of
from dicecup.club.log.entries import decode
from dicecup.club.settings import Settings
from dicecup.errors import DicecupError, Forbidden, Stranger, Unknown
from dicecup.service.clubs.club_log import ClubLog
from dicecup.service.clubs.club_reviews import review_games
from dicecup.service.log_cache import LogCache
from dicecup.service.runtime import Runtime
from dicecup.service.solving import Solving
from dicecup.service.tasks import spawn

# Several of the largest clubs fit, so that they do not load each other out of memory in turn.
RESULTS_IN_MEMORY = 10 * MAX_RESULTS
_ID = re.compile(r"[0-9a-f]{16}")


class Clubs:
    def __init__(self, runtime: Runtime, solving: Solving) -> None:
        self._runtime, self._solving = runtime, solving
        self._cache = LogCache(lambda club_id: ClubLog(club_id, runtime), RESULTS_IN_MEMORY)
        self._reviewing: dict[str, asyncio.Task[None]] = {}

    def __len__(self) -> int:
        return len(self._cache)

    async def found(self, settings: Settings, *first: Event) -> str:
        """Gives the new club's id."""
        club = ClubLog(secrets.token_hex(8), self._runtime)
        await club.begin(settings, self._runtime.clock(), *first)
        return club.id

    async def open(self, club_id: str) -> ClubLog:
        club = await self._cache.open(club_id)
        await club.upgrade()
        return club

    async def open_for(self, club_id: str, key: str, needs: Role) -> tuple[ClubLog, Role]:
        """The club, for a key that may at least do what it `needs`, and all that the key may do."""
        if not _ID.fullmatch(club_id):
            raise Stranger("club-link")
        club = self._cache.get(club_id) or ClubLog(club_id, self._runtime)
        role = admit(await club.links(), key, needs)
        return await self.open(club_id), role

    async def delete(self, club: ClubLog) -> None:
        await club.delete()
        self._cache.forget(club.id)

    async def names(self) -> dict[str, str]:
        """Every club's name by its id, without reading their results."""
        store, names = self._runtime.store, {}
        for log in await store.logs(ClubLog.PREFIX):
            for entry in (await store.read(log, kinds=["founded", "configured"]))[-1:]:
                event = decode(entry.kind, entry.body)
                if isinstance(event, events.Founded | events.Configured):
                    names[log.removeprefix(ClubLog.PREFIX)] = event.settings.name
        return names

    async def directory(self, log: str | None) -> Callable[[str], str | None]:
        """`People.directory` of a table's club. Without a club, nobody is known."""
        club = await self.of_table(log)
        return await club.read(Club.directory) if club else lambda name: None

    async def of_table(self, log: str | None) -> ClubLog | None:
        with suppress(Unknown):
            return await self.open(log.removeprefix(ClubLog.PREFIX)) if log else None
        return None

    def review(self, club: ClubLog) -> None:
        """Starts on the missing reviews. The club pays for the solver's time, not the pub's address."""

        async def work() -> None:
            try:
                with suppress(DicecupError):  # The next look at the standings starts again.
                    await review_games(club, partial(self._solving.review, client=club.name), self._runtime.run_slow)
            finally:
                del self._reviewing[club.id]

        if club.id not in self._reviewing:
            self._reviewing[club.id] = spawn(work())

    def forget_the_idle(self, idle_seconds: float) -> None:
        self._cache.forget_the_idle(idle_seconds, lambda club: club.id in self._reviewing)

    def close(self) -> None:
        for task in self._reviewing.values():
            task.cancel()


def admit(links: list[events.Keyed], key: str, needs: Role) -> Role:
    role = role_of(links, key)
    if role is None:
        raise Stranger("club-link")
    if needs == "keep" and role != "keep":
        raise Forbidden("club-look-only")
    return role
