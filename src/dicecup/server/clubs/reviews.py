"""Luck and skill: each recorded game is reviewed once, and the answer goes into the club's log."""

from collections.abc import Awaitable, Callable

from dicecup.club.events import Reviewed, Share
from dicecup.games.errors import DicecupError
from dicecup.games.game import Game
from dicecup.record import read_records
from dicecup.server.clubs.ledger import Ledger
from dicecup.solver.results import Review

Reviewer = Callable[[Game], Awaitable[Review]]


async def review_games(ledger: Ledger, reviewer: Reviewer) -> None:
    """Newest first, as tonight's games are the ones that somebody is waiting for."""
    while number := await ledger.read(lambda club: max(club.unreviewed, default=0)):
        await _review_game(ledger, reviewer, number)


async def _review_game(ledger: Ledger, reviewer: Reviewer, number: int) -> None:
    game = await _recorded_game(ledger, number)
    if game is None:
        reviewed = Reviewed(number, [])
    else:
        review = await reviewer(game)
        reviewed = Reviewed(number, [Share(s.luck, s.own) for s in review.splits], review.method == "estimate")
    # Meanwhile the ending may have been undone, or another process may have been quicker.
    await ledger.change(lambda club: [reviewed] if number in club.unreviewed else [])


async def _recorded_game(ledger: Ledger, number: int) -> Game | None:
    try:
        record = await ledger.record(number)
    except DicecupError as error:
        if error.code != "result-not-found":
            raise
        return None
    try:
        return next(read_records(record)).game
    except (DicecupError, StopIteration):
        return None
