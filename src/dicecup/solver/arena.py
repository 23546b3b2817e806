"""Bots against each other. Game number N has the same seats and dice however many processes share the work."""

import multiprocessing
import os
import pkgutil
import random
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from dicecup.errors import DicecupError
from dicecup.games.dice import Cup
from dicecup.games.game import Game, start_game
from dicecup.games.rules import Rules
from dicecup.solver.bots import BOTS, Bot
from dicecup.solver.model import Progress

_Z = NormalDist().inv_cdf(0.975)
_LARGEST_BATCH = 200


@dataclass(frozen=True, slots=True)
class Score:
    """How a bot did. Its rate and the 95 % interval round it are for one of its seats."""

    bot: str
    seats: int
    losses: int
    rate: float
    low: float
    high: float


class BotFailed(DicecupError):
    """A bot raised an exception or chose a move that is not legal."""

    game: Game
    """The position that it was asked about."""
    trace = ""

    def at(self, game: Game, trace: str = "") -> "BotFailed":
        self.game, self.trace = game, trace
        return self


class Match(NamedTuple):
    rules: Rules
    bots: tuple[str, ...]
    """One for each seat: a built-in bot's name, or `module:function`."""
    seed: int = 0

    def check(self) -> None:
        """Refuses a bot that cannot be found, and too few or too many of them."""
        for name in self.bots:
            find_bot(name)
        self._start(self.bots)

    def play(self, number: int) -> str:
        """The bot that loses game `number`. The first seat opens, and the bots move on by one seat every game."""
        seated = [self.bots[(seat + number) % len(self.bots)] for seat in range(len(self.bots))]
        game, cup = self._start(seated), Cup(f"{self.seed} {number}")
        # A bot that draws on `random` is then as repeatable as the dice.
        random.seed(f"bots {self.seed} {number}")
        while not game.over:
            game = game.play(_ask(seated[game.round.seat], game, number), cup)
        return seated[game.round.seat]

    def _start(self, seated: Sequence[str]) -> Game:
        names = [f"{bot.rpartition(':')[2]} {seat}" for seat, bot in enumerate(seated, 1)]
        return start_game(self.rules, names, first=names[0] if names else None)


def run(match: Match, games: int, jobs: int | None = None, progress: Progress | None = None) -> list[Score]:
    """Each different bot's score, best first. `jobs` is the number of processes, by default one a core."""
    match.check()
    size = max(1, min(_LARGEST_BATCH, games // 100))
    batches = [range(start, min(start + size, games)) for start in range(0, games, size)]
    losses: Counter[str] = Counter()
    with closing(_share_out(partial(_losers, match), batches, min(jobs or _cores(), len(batches)))) as results:
        for losers in results:
            losses += losers
            if progress:
                progress(losses.total() / games)
    scores = [_score(bot, seats, losses[bot], games) for bot, seats in Counter(match.bots).items()]
    return sorted(scores, key=lambda score: score.rate)


@cache
def find_bot(name: str) -> Bot:
    if name in BOTS:
        return BOTS[name]
    if ":" not in name:
        raise DicecupError("bot-unknown", bot=name, valid=list(BOTS))
    try:
        with redirect_stdout(sys.stderr):
            bot: Bot = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise DicecupError("bot-not-loaded", bot=name, reason=_describe(error)) from error
    if not callable(bot):
        raise DicecupError("bot-not-a-function", bot=name)
    return bot


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _share_out(
    work: Callable[[range], Counter[str]], batches: list[range], jobs: int
) -> Generator[Counter[str], None, None]:
    """The results in order, so that of several failures it is always the same one that is reported."""
    if jobs == 1:
        yield from map(work, batches)
        return
    context = multiprocessing.get_context("spawn")
    # Ctrl-C reaches the workers too, which should go without a traceback each.
    pool = ProcessPoolExecutor(jobs, context, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_DFL))
    try:
        # `map` would cancel its jobs from this thread, which Python 3.11's pool trips over when a worker has died.
        for job in [pool.submit(work, batch) for batch in batches]:
            yield job.result()
    except BrokenExecutor:
        raise DicecupError("arena-worker-died") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _losers(match: Match, numbers: range) -> Counter[str]:
    # What a bot prints must not get into the results.
    with redirect_stdout(sys.stderr):
        return Counter(map(match.play, numbers))


def _ask(bot: str, game: Game, number: int) -> str:
    try:
        move = find_bot(bot)(game)
    except (Exception, SystemExit) as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, frames))
        raise BotFailed("bot-raised", bot=bot, number=number + 1, reason=_describe(error)).at(game, trace) from None
    if not isinstance(move, str) or move not in game.legal:
        raise BotFailed("bot-illegal", bot=bot, number=number + 1, move=repr(move), legal=list(game.legal)).at(game)
    return move


def _describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _score(bot: str, seats: int, losses: int, games: int) -> Score:
    """Wilson's interval, which stays honest with few games or a rate near 0."""
    middle = (losses + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(losses * (games - losses) / games + _Z**2 / 4) / (games + _Z**2)
    low, high = max(0.0, middle - margin), min(1.0, middle + margin)
    return Score(bot, seats, losses, losses / games / seats, low / seats, high / seats)
