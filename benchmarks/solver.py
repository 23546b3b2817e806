"""The solver's speed and memory, with NumPy alone and with Numba, for docs/speed.md.

Times are CPU time with one BLAS thread. Each cell of the first two tables, and each half of the third, has a new
process and an empty cache. It takes several minutes, and ends with status 1 if NumPy alone misses a target.
`python -m benchmarks.solver advice` times only the advice.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import count
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

from benchmarks.tables import label, opening, presets, print_table
from dicecup import BOTS, Cup, Game, odds
from dicecup.games.catalogue import departures, resolve_rules
from dicecup.games.rules import Rules
from dicecup.solver import solve

Result = TypeVar("Result")

KERNELS = {"NumPy": "off", "Numba": "on"} if find_spec("numba") else {"NumPy": "off"}
TABLE_SIZES = (2, 4, 8)
# Each of these changes to `stammtisch` makes a round larger or a turn longer. They may take twice the time.
HARDER = (
    {"cover": "free"},
    {"cover": "free-last"},
    {"cover": "third"},
    {"limit": "none"},
    {"high-221": "9", "aus": "7"},
)
LEAST_DECISIONS = 2000
OTHER_PLAY_DOWN = resolve_rules("bar-dice", house={"point-lock": "on"})
OTHER_SCHOCK = resolve_rules("schock", house={"tokens": "2"})
FIRST_ODDS_TARGET, MEDIAN_TARGET, PERCENTILE_TARGET = 2.0, 0.002, 0.070  # seconds


class Advice(NamedTuple):
    table: tuple[str, int, str]
    median: float
    percentile: float
    allowance: int  # times the targets


def peak_memory() -> str:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def first_odds() -> float:
    """From the start of the process, so with the imports, and with compiling where there is a compiler."""
    odds(opening(resolve_rules("bar-dice"), 4))
    return time.process_time()


def solve_schock(rules: Rules, players: int) -> None:
    """Past the solved table that ships in the package."""
    from dicecup.solver.schock.tables import solve_duel

    solve_duel(rules, lambda done: None)


def from_nothing(solver: Callable[[Rules, int], None], rules: Rules, players: int) -> str:
    # Other rules share no table with these, but have the kernels loaded.
    solver(OTHER_SCHOCK if rules.game == "schock" else OTHER_PLAY_DOWN, 2)
    start = time.process_time()
    solver(rules, players)
    return f"{time.process_time() - start:.2f} s, {peak_memory()}"


def solve_play_down(rules: Rules, players: int) -> None:
    odds(opening(rules, players))


def advice_times(game: Game, seed: int) -> Iterator[float]:
    """Regulars play, so that the positions are not only those that the solver would choose."""
    cup = Cup(seed)
    while not game.over:
        if len(game.legal) > 1:
            start = time.process_time()
            odds(game)
            yield time.process_time() - start
        game = game.play(BOTS["regular"](game), cup)


def advice(rules: Rules, players: int) -> Advice:
    start, seeds = opening(rules, players), count()
    solve(rules, players)
    list(advice_times(start, next(seeds)))  # one game warms up
    times: list[float] = []
    while len(times) < LEAST_DECISIONS:
        times += advice_times(start, next(seeds))
    changes = [f"`{rule} = {value}`" for rule, value in departures(rules).items()]
    table = ", ".join([label(rules), *changes]), players, odds(start).method
    return Advice(table, median(times), quantiles(times, n=100)[-1], 2 if changes else 1)


def all_advice() -> tuple[list[Advice], str]:
    rows = [advice(rules, players) for rules in presets() for players in TABLE_SIZES]
    rows += [advice(resolve_rules("schock", "stammtisch", house), 6) for house in HARDER]
    usual = peak_memory()
    for rules in presets():
        list(advice_times(opening(rules, 32), seed=0))
    return rows, f"{usual}, and {peak_memory()} after a game of 32 players under every preset as well"


def apart(work: Callable[..., Result], *arguments: object) -> list[Result]:
    """The work's result with each kind of kernel."""
    results = []
    for numba in KERNELS.values():
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(DICECUP_CACHE=folder, DICECUP_NUMBA=numba, OPENBLAS_NUM_THREADS="1")
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                results.append(pool.apply(work, arguments))
    return results


def report_first_odds() -> bool:
    with tempfile.TemporaryDirectory() as compiled:
        os.environ["NUMBA_CACHE_DIR"] = compiled
        fresh, later = apart(first_odds), apart(first_odds)
        del os.environ["NUMBA_CACHE_DIR"]
    runs = {"the first after installing": fresh, "a later one": later}
    rows = ([name, *(f"{each:.2f} s" for each in times)] for name, times in runs.items())
    print_table("The first odds: Bar Dice for four", ["process", *KERNELS], rows)
    return fresh[0] < FIRST_ODDS_TARGET


def report_solves() -> None:
    solves = [
        (solve_play_down, resolve_rules("bar-dice"), 8),
        (solve_play_down, resolve_rules("bar-dice"), 32),
        (solve_play_down, resolve_rules("bar-dice", "tavern"), 32),
        *(
            (solve_play_down, resolve_rules(game), players)
            for game in ("ship-captain-crew", "threes")
            for players in (8, 32)
        ),
        (solve_schock, resolve_rules("schock"), 2),
        (solve_schock, resolve_rules("schock", "stammtisch"), 2),
    ]
    rows = ([label(rules), players, *apart(from_nothing, solver, rules, players)] for solver, rules, players in solves)
    print_table("Solving from nothing: time and peak memory", ["table", "players", *KERNELS], rows)


def report_advice() -> bool:
    tables, memory = zip(*apart(all_advice), strict=True)
    figures = [f"{kernels}, {figure}" for kernels in KERNELS for figure in ("median", "99th percentile")]
    rows = (
        [*alike[0].table, *(f"{1000 * seconds:.2f} ms" for each in alike for seconds in (each.median, each.percentile))]
        for alike in zip(*tables, strict=True)
    )
    print_table("Advice, after one game to warm up", ["table", "players", "method", *figures], rows)
    for kernels, peak in zip(KERNELS, memory, strict=True):
        print(f"\nPeak memory with {kernels}: {peak}.")
    return all(
        max(each.median / MEDIAN_TARGET, each.percentile / PERCENTILE_TARGET) < each.allowance for each in tables[0]
    )


def main() -> None:
    starts_quickly = True
    if sys.argv[1:] != ["advice"]:
        starts_quickly = report_first_odds()
        report_solves()
    if not (report_advice() and starts_quickly):
        sys.exit("NumPy alone misses a target: first odds in 2 s, advice in 2 ms at the median and 70 ms at 99 %.")


if __name__ == "__main__":
    main()
