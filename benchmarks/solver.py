"""The solver's speed and memory: solving from nothing, and advice over the decisions of whole games.

Times are CPU time. Each solve, and all the advice together, has a new process and an empty cache.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from statistics import median, quantiles

from benchmarks.tables import label, opening, presets, print_table
from dicecup import BOTS, Cup, Game, odds
from dicecup.games.catalogue import resolve_rules
from dicecup.games.rules import Rules
from dicecup.solver import solve

TABLE_SIZES = (2, 4, 8)
LEAST_DECISIONS = 2000
WARM_UP = {"bar-dice": {"point-lock": "on"}, "schock": {"tokens": "2"}}


def peak_memory() -> str:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def solve_bar_dice(rules: Rules, players: int) -> None:
    odds(opening(rules, players))


def solve_schock(rules: Rules, players: int) -> None:
    """Past the solved table that ships in the package."""
    from dicecup.solver.schock.tables import solve_duel

    solve_duel(rules, lambda done: None)


def from_nothing(solver: Callable[[Rules, int], None], rules: Rules, players: int) -> list[object]:
    # Other rules share no table with these, but have the kernels compiled and loaded.
    solver(resolve_rules(rules.game, house=WARM_UP[rules.game]), 2)
    start = time.process_time()
    solver(rules, players)
    return [label(rules), players, f"{time.process_time() - start:.2f} s", peak_memory()]


def advice_times(game: Game, seed: int) -> Iterator[float]:
    """Regulars play, so that the positions are not only those that the solver would choose."""
    cup = Cup(seed)
    while not game.over:
        if len(game.legal) > 1:
            start = time.process_time()
            odds(game)
            yield time.process_time() - start
        game = game.play(BOTS["regular"](game), cup)


def advice(rules: Rules, players: int) -> list[object]:
    start, seeds = opening(rules, players), count()
    solve(rules, players)
    list(advice_times(start, next(seeds)))  # one game warms up
    times: list[float] = []
    while len(times) < LEAST_DECISIONS:
        times += advice_times(start, next(seeds))
    figures = (median(times), quantiles(times, n=100)[-1], max(times))
    return [label(rules), players, odds(start).method, len(times), *(f"{1000 * each:.1f} ms" for each in figures)]


def all_advice() -> None:
    rows = (advice(rules, players) for rules in presets() for players in TABLE_SIZES)
    columns = ["table", "players", "method", "decisions", "median", "99th percentile", "slowest"]
    print_table("Advice, after one game to warm up", columns, rows)
    print(f"\nPeak memory of the process that gave all this advice: {peak_memory()}", flush=True)
    for rules in presets():
        list(advice_times(opening(rules, 32), seed=0))
    print(f"After a game of 32 players under every preset as well: {peak_memory()}", flush=True)


def apart(work: Callable[..., list[object] | None], *arguments: object) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DICECUP_CACHE=folder, OPENBLAS_NUM_THREADS="1")
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            return pool.apply(work, arguments) or []


def main() -> None:
    solves = [
        (solve_bar_dice, resolve_rules("bar-dice"), 8),
        (solve_bar_dice, resolve_rules("bar-dice"), 32),
        (solve_bar_dice, resolve_rules("bar-dice", "tavern"), 32),
        (solve_schock, resolve_rules("schock"), 2),
        (solve_schock, resolve_rules("schock", "stammtisch"), 2),
    ]
    rows = (apart(from_nothing, *each) for each in solves)
    print_table("Solving from nothing, compilation apart", ["table", "players", "time", "peak memory"], rows)
    apart(all_advice)


if __name__ == "__main__":
    main()
