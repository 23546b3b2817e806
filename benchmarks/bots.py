"""The tables of docs/bots.md: how often each level loses, and how well the estimate plays. Seeded, on all cores."""

import os

from benchmarks.tables import label, print_table
from dicecup import Game
from dicecup.games.catalogue import resolve_rules
from dicecup.solver import solve
from dicecup.solver.arena import Match, run
from dicecup.solver.catalogue import model_for

LEVELS = ("easy", "regular", "best")
ESTIMATE = "benchmarks.bots:by_estimate"


def by_estimate(game: Game) -> str:
    """How `best` would play if its table were not solved."""
    if len(game.legal) == 1:
        return game.legal[0]
    chances = model_for(game.rules, len(game.players)).estimate(game)
    return min(chances, key=lambda move: round(chances[move][game.round.seat], 10))  # No last digit breaks a tie.


def rates(game: str, preset: str, bots: tuple[str, ...], games: int) -> tuple[str, dict[str, str]]:
    rules = resolve_rules(game, preset)
    solve(rules, len(bots))
    scores = run(Match(rules, bots), games)
    return label(rules), {s.bot: f"{100 * s.rate:.1f} ({100 * s.low:.1f} to {100 * s.high:.1f})" for s in scores}


def levels(game: str, preset: str, games: int) -> list[object]:
    table, rate = rates(game, preset, LEVELS, games)
    return [table, f"{games:,}", *(rate[level] for level in LEVELS)]


def estimate(game: str, preset: str, players: int, others: str, games: int) -> list[object]:
    table, rate = rates(game, preset, (ESTIMATE, *[others] * (players - 1)), games)
    return [table, players, f"`{others}`", f"{games:,}", rate[ESTIMATE], f"{100 / players:.1f}"]


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    tables = [
        ("bar-dice", "classic", 18_000),
        ("bar-dice", "tavern", 18_000),
        ("schock", "classic", 4800),
        ("schock", "stammtisch", 900),
        ("ship-captain-crew", "classic", 18_000),
        ("threes", "classic", 6000),
    ]
    rows = (levels(*table) for table in tables)
    print_table("The three levels at one table: % of games lost", ["table", "games", *LEVELS], rows)
    matches = [
        ("bar-dice", "classic", 5, "best", 6000),
        ("schock", "classic", 2, "best", 8000),
        ("schock", "stammtisch", 2, "best", 3000),
    ]
    columns = ["table", "players", "the others", "games", "the estimate loses", "an equal would"]
    print_table("One seat played by estimate: % of games lost", columns, (estimate(*match) for match in matches))


if __name__ == "__main__":
    main()
