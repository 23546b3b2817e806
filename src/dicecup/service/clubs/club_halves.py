"""Games that were stored without their halves get them from their records, once.

Only playing a record through tells who lost its halves, and that takes some milliseconds a game. So it is done with
the log free, and a request waits for it only if it has few games to wait for.
"""

import asyncio
from functools import partial

from dicecup.club.club import Club
from dicecup.club.events import Reread
from dicecup.club.halves import reread
from dicecup.club.nights import Period
from dicecup.service.clubs.club_log import ClubLog
from dicecup.service.runtime import RunJob, run_inline

WORTH_WAITING_FOR = 200  # games
_GAMES_A_COMMIT = 25


async def fill_halves(log: ClubLog, period: Period, run_slow: RunJob = run_inline, most: int | None = None) -> bool:
    """Newest first. If more than `most` games of the period lack theirs, it does nothing and gives False."""
    numbers = await log.read(partial(_unread, period=period))
    if most is not None and len(numbers) > most:
        return False
    for start in range(0, len(numbers), _GAMES_A_COMMIT):
        async with log.rereading:
            await _fill(log, numbers[start : start + _GAMES_A_COMMIT], run_slow)
    return True


def _unread(club: Club, period: Period) -> list[int]:
    return sorted((number for number in club.unread if club.results[number].outcome.night in period), reverse=True)


async def _fill(log: ClubLog, numbers: list[int], run_slow: RunJob) -> None:
    wanted = await log.read(lambda club: [number for number in numbers if number in club.unread])
    games = []
    for number, record in (await log.records(wanted)).items():
        games.append(await run_slow(partial(reread, number, record)))
        await asyncio.sleep(0)  # Where slow work runs inline, this is the only turn that others get.
    if games:  # Another process may have been quicker.
        await log.change(lambda club: [] if club.unread.isdisjoint(wanted) else [Reread(games)])
