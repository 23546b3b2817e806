"""Luck and skill: each recorded game is reviewed once, and the answer goes into the club's log."""

from collections.abc import Awaitable, Callable

from dicecup.club.club import Club
from dicecup.club.events import Event, Reviewed
from dicecup.club.results import Result, Share
from dicecup.errors import DicecupError
from dicecup.games.game import Game
from dicecup.record import read_record
from dicecup.service.clubs.club_log import ClubLog
from dicecup.service.runtime import RunJob, run_inline
from dicecup.solver.results import Review

Reviewer = Callable[[Game], Awaitable[Review]]

_GAMES_A_LOOK = 20


def unreviewed(club: Club) -> list[Result]:
    return [result for result in club.results if result.needs_review]


async def review_games(log: ClubLog, reviewer: Reviewer, run_slow: RunJob = run_inline) -> None:
    """Newest first, as tonight's games are the ones that somebody is waiting for."""
    while results := (await log.read(unreviewed))[-_GAMES_A_LOOK:]:
        for result in reversed(results):
            await _review_game(log, reviewer, result, await _recorded_game(log, result.id, run_slow))


async def _review_game(log: ClubLog, reviewer: Reviewer, result: Result, game: Game | None) -> None:
    if game is None:
        reviewed = Reviewed(result.id, [])
    else:
        review = await reviewer(game)
        reviewed = Reviewed(result.id, [Share(s.luck, s.own) for s in review.splits], review.method == "estimate")

    def decide(club: Club) -> list[Event]:
        """Meanwhile the game may have got another ending, or another process may have been quicker."""
        now = club.results.get(result.id)
        return [reviewed] if now and now.needs_review and now.play == result.play else []

    await log.change(decide)


async def _recorded_game(log: ClubLog, number: int, run_slow: RunJob) -> Game | None:
    record = (await log.records([number])).get(number, "")
    try:
        return await run_slow(lambda: read_record(record).game)
    except DicecupError:
        return None
