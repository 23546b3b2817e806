"""Luck and skill: each recorded game is reviewed once, and the answer goes into the club's log."""

from collections.abc import Awaitable, Callable

from dicecup.club.events import Reviewed, Share
from dicecup.club.nights import Period
from dicecup.errors import DicecupError
from dicecup.games.game import Game
from dicecup.record import read_record
from dicecup.service.clubs.club_halves import fill_halves
from dicecup.service.clubs.club_log import ClubLog
from dicecup.service.runtime import RunJob, run_inline
from dicecup.solver.results import Review

Reviewer = Callable[[Game], Awaitable[Review]]


async def review_games(log: ClubLog, reviewer: Reviewer, run_slow: RunJob = run_inline) -> None:
    """Newest first, as tonight's games are the ones that somebody is waiting for."""
    while True:
        await fill_halves(log, Period(), run_slow)  # That also finds out which games have throws to review.
        if not (number := await log.read(lambda club: max(club.unreviewed, default=0))):
            return
        await _review_game(log, reviewer, number, await _recorded_game(log, number, run_slow))


async def _review_game(log: ClubLog, reviewer: Reviewer, number: int, game: Game | None) -> None:
    if game is None:
        reviewed = Reviewed(number, [])
    else:
        review = await reviewer(game)
        reviewed = Reviewed(number, [Share(s.luck, s.own) for s in review.splits], review.method == "estimate")
    # Meanwhile the ending may have been undone, or another process may have been quicker.
    await log.change(lambda club: [reviewed] if number in club.unreviewed else [])


async def _recorded_game(log: ClubLog, number: int, run_slow: RunJob) -> Game | None:
    record = (await log.records([number])).get(number, "")
    try:
        return await run_slow(lambda: read_record(record).game)
    except DicecupError:
        return None
