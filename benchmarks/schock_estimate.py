"""How far the Schock estimate is from the solved tables, and what following it costs. Seeded, and free of timings."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from benchmarks.tables import opening, print_table
from dicecup.games.catalogue import RULEBOOKS, resolve_rules
from dicecup.games.dice import Cup
from dicecup.games.game import Game
from dicecup.solver import solve
from dicecup.solver.catalogue import model_for
from dicecup.solver.model import EQUAL, Chances
from dicecup.solver.schock.move_values import MoveValues
from dicecup.solver.schock.ranking import ranking_for
from dicecup.solver.schock.state_values import StateValues
from dicecup.solver.schock.tables import SHIPPED

GAMES, RANDOM_TABLES = 100, 20

Estimate = Callable[[Game], Mapping[str, Chances]]


def as_used(start: Game) -> Estimate:
    return model_for(start.rules, len(start.players)).estimate


def by_habit(start: Game) -> Estimate:
    """No round is solved, as in the first turns at a large table."""
    ranking = ranking_for(start.referee)
    return MoveValues(ranking, StateValues(ranking, None, {}), reach=0).chances


def best(moves: Mapping[str, Chances], seat: int) -> str:
    least = min(chances[seat] for chances in moves.values())
    return next(move for move, chances in moves.items() if chances[seat] <= least + EQUAL)


def play(game: Game, estimate: Estimate, follower: int, cup: Cup) -> tuple[list[float], float]:
    """One seat follows the estimate, the rest play best: each position's error, and what that seat gave away."""
    model, errors, cost = model_for(game.rules, len(game.players)), [], 0.0
    while not game.over:
        solved, estimated, seat = model.chances(game), estimate(game), game.round.seat
        right, advised = best(solved, seat), best(estimated, seat)
        errors.append(float(np.abs(np.subtract(estimated[advised], solved[right])).max()))
        move = advised if seat == follower else right
        cost += solved[move][seat] - solved[right][seat]
        game = game.play(move, cup)
    return errors, cost


def measure(starts: Sequence[Game], estimate_for: Callable[[Game], Estimate]) -> list[str]:
    cup, errors, costs = Cup(1), [], []
    for start in starts:
        solve(start.rules, len(start.players))
        estimate = estimate_for(start)
        for number in range(GAMES // len(starts)):
            wrong, cost = play(start, estimate, number % len(start.players), cup)
            errors += wrong
            costs.append(cost)
    figures = np.mean(errors), np.percentile(errors, 99), max(errors)
    return [f"{len(errors):,}", *(f"{100 * figure:.2f}" for figure in figures), f"{100 * np.mean(costs):.3f}"]


def random_duels() -> Iterator[Game]:
    rng = random.Random(1)
    for _ in range(RANDOM_TABLES):
        house = {rule.name: rng.choice(rule.values) for rule in RULEBOOKS["schock"].house_rules}
        yield opening(resolve_rules("schock", house=house), 2)


def rows() -> Iterator[list[str]]:
    for preset, players in SHIPPED:
        starts = [opening(resolve_rules("schock", preset), players)]
        yield [f"`{preset}`, {players}", *measure(starts, as_used)]
        if players > 2:
            yield [f"`{preset}`, {players}, habit only", *measure(starts, by_habit)]
    yield [f"{RANDOM_TABLES} random sets of house rules, 2", *measure(list(random_duels()), as_used)]


def main() -> None:
    columns = ["table, players", "positions", "mean error", "99th percentile", "largest", "cost in a game"]
    print_table(f"The Schock estimate against solved tables, in points, over {GAMES} games each", columns, rows())


if __name__ == "__main__":
    main()
