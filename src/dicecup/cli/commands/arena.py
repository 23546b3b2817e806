"""`dicecup arena`: which bot loses least?"""

import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicecup.cli.console import make_console, plain, print_json
from dicecup.cli.options import GAME_HELP, House, Json, Language, read_house
from dicecup.cli.wording import percent, points
from dicecup.games.catalogue import resolve_rules
from dicecup.games.rules import CLASSIC
from dicecup.record import write_record
from dicecup.record.header import game_named
from dicecup.record.lines import word
from dicecup.words import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from dicecup.solver.arena import BotFailed, Match, Score

_BOTS_HELP = "One for each seat: easy, regular, best, or your own as module:function."


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)],
    bots: Annotated[list[str], typer.Argument(metavar="BOT...", help=_BOTS_HELP)],
    rules: Annotated[str, typer.Option(metavar="PRESET", help="A named set of house rules.")] = CLASSIC,
    house: House = None,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=10**7, help="How many games to play.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same games.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=1024, help="Processes to use; one a core if not given.")
    ] = None,
    as_json: Json = False,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Play bots against each other, and see who loses least."""
    from dicecup.solver.arena import BotFailed, Match

    # As for `python -m`, a bot's module may lie in the current folder; but last, so that it hides no other.
    sys.path.append(str(Path.cwd()))
    # One process a core leaves none for NumPy's own threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    match = Match(resolve_rules(game_named(game), word(rules), read_house(house)), tuple(bots), seed)
    try:
        scores = _run(match, games, jobs, language)
    except BotFailed as failure:
        _show_failure(failure, as_json)
        raise
    if as_json:
        print_json({"games": games, "seed": seed, "bots": [asdict(score) for score in scores]})
    else:
        _show(match, games, scores, language)


def _run(match: "Match", games: int, jobs: int | None, language: str) -> list["Score"]:
    from dicecup.cli.solving import progress_bar
    from dicecup.solver import solve
    from dicecup.solver.arena import run

    match.check()
    if "best" in match.bots:
        # Once here, and not in every process: they find it in the cache.
        with progress_bar(say("solver.solving", language)) as progress:
            solve(match.rules, len(match.bots), progress)
    with progress_bar(say("solver.arena.playing", language)) as progress:
        return run(match, games, jobs, progress)


def _show(match: "Match", games: int, scores: list["Score"], language: str) -> None:
    from dicecup.cli.solving import heading, table

    def interval(score: "Score") -> str:
        return say("solver.arena.range", language, low=points(score.low, language), high=percent(score.high, language))

    console = make_console()
    console.print(heading(match.rules, say("solver.arena.games", language, count=games, seed=match.seed), language))
    console.print(say("solver.arena.even", language, share=percent(1 / len(match.bots), language)), end="\n\n")
    columns = [say(f"solver.arena.{key}", language) for key in ("bot", "seats", "losses", "rate", "interval")]
    rows = [
        (each.bot, str(each.seats), str(each.losses), percent(each.rate, language), interval(each)) for each in scores
    ]
    console.print(table(columns, rows, "<>>>>"))


def _show_failure(failure: "BotFailed", as_json: bool) -> None:
    """The record up to the failure, with the traceback as a comment, so that it can be saved and asked about."""
    record = write_record(failure.game)
    if as_json:
        print_json({"error": failure.code, "bot": failure.facts["bot"], "record": record, "traceback": failure.trace})
    else:
        comments = "".join(f"# {plain(line)}\n" for line in failure.trace.splitlines())
        make_console().print(comments + record, end="", soft_wrap=True)
