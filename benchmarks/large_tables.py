"""How good the Schock estimate is at five, six and eight, where no solved table can say. Seeded, and free of timings.

It takes about 16 minutes. `python -m benchmarks.large_tables classic 8` measures one table.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from benchmarks.playouts import Playouts, Position, draw
from benchmarks.tables import opening, print_table
from dicecup.games.catalogue import resolve_rules
from dicecup.games.dice import Cup
from dicecup.games.game import Game
from dicecup.solver.arrays import Floats
from dicecup.solver.schock.model import SchockModel

FORECAST_GAMES, STRONGER_GAMES = 300, 48
BANDS = (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1)
# The stronger player doubts the next best moves that are this close, and tries them out in batches.
RIVALS, CLOSE, BATCH, BATCHES = 2, 0.01, 4, 5
CHECKS = 8


class Figure(NamedTuple):
    """With half the width of its 95 % interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, samples: Sequence[float] | Floats, weights: Floats | None = None) -> "Figure":
        """Each sample is a sum over as many cases as its weight says."""
        weights = np.ones(len(samples)) if weights is None else weights
        mean = np.sum(samples) / weights.sum()
        return cls(
            float(mean), float(1.96 * np.std(samples - mean * weights, ddof=1) * len(samples) ** 0.5 / weights.sum())
        )

    def __str__(self) -> str:
        return f"{100 * self.mean:+.2f} ± {100 * self.margin:.2f}"


def forecasts(playouts: Playouts, start: Game, seed: int) -> tuple[Floats, Floats]:
    """By turn of one game and seat: the chance that was foretold, and by how much it was too low."""
    position = playouts.opening(start.round.score, 0)
    steps = list(playouts.steps(position, np.zeros(len(start.players)), np.random.default_rng(seed)))
    corrections = np.array([step.correction for step in steps])
    told = [step.forecast is not None for step in steps]
    to_come = corrections.sum(axis=0) - corrections.cumsum(axis=0)
    return np.array([step.forecast for step in steps if step.forecast is not None]), to_come[told]


def calibration(playouts: Playouts, start: Game, games: int) -> list[Figure]:
    """The true chance less the forecast: for the game's opener, and then in each band. A game is one sample."""
    played = [forecasts(playouts, start, seed) for seed in range(games)]
    sums = np.array([np.histogram(told[told > 0], BANDS, weights=off[told > 0])[0] for told, off in played])
    counts = np.array([np.histogram(told[told > 0], BANDS)[0] for told, _ in played])
    return [Figure.of([off[0, 0] for _, off in played]), *map(Figure.of, sums.T, counts.T)]


def leads(
    playouts: Playouts, game: Game, move: str, over: str, rng: np.random.Generator, whole: bool
) -> Iterator[float]:
    """Samples of one move's true lead over another: to the end of the `whole` game, or to the next round's opener.

    Only the endings in which the two differ are played out, and both with the same dice.
    """
    values, seat = playouts.values, game.round.seat
    position = Position(game.round.score, game.round.order, values.sight(game))
    worth, more = values.ahead(*position).endings, values.endings_after(game, over) - values.endings_after(game, move)

    def correction(endings: Floats, seed: int) -> float:
        dice, total = np.random.default_rng(seed), 0.0
        ending = int(draw(endings, dice.random()))
        for step in playouts.steps(position.after(ending), worth[ending], dice):
            total += step.correction[seat]
            if step.opens and not whole:
                break
        return total

    told, apart = float(more @ worth[:, seat]), float(more.clip(0).sum())
    while True:
        seed = int(rng.integers(2**32))
        yield told + (
            apart * (correction(more.clip(0), seed) - correction((-more).clip(0), seed)) if apart > 1e-9 else 0
        )


def stronger_move(playouts: Playouts, game: Game, losses: dict[str, float], rng: np.random.Generator) -> str:
    """`losses` has the moves, best first. The stronger player believes what the others really do after each."""
    best, *rivals = losses
    found = {best: 0.0}
    for rival in rivals[:RIVALS]:
        if losses[rival] - losses[best] < CLOSE:
            trials, tried = leads(playouts, game, rival, best, rng, whole=False), []
            for _ in range(BATCHES):
                tried += [next(trials) for _ in range(BATCH)]
                found[rival], margin = Figure.of(tried)
                if found[rival] + margin <= 0:
                    break
    return max(found, key=found.__getitem__)


def gain_in_a_game(playouts: Playouts, game: Game, seat: int, seed: int) -> list[float]:
    """What each departure from `best` gains for the one stronger player. Fresh dice judge it, to the game's end."""
    cup, rng, gains = Cup(seed), np.random.default_rng(seed), []
    while not (game.over or playouts.is_known(game.round.score)):
        move = game.legal[0]
        if len(game.legal) > 1:
            losses = {each: chances[game.round.seat] for each, chances in playouts.values.chances(game).items()}
            losses = dict(sorted(losses.items(), key=lambda item: round(item[1], 12)))
            move = best = next(iter(losses))
            if game.round.seat == seat and (move := stronger_move(playouts, game, losses, rng)) != best:
                checks = leads(playouts, game, move, best, rng, whole=True)
                gains.append(float(np.mean([next(checks) for _ in range(CHECKS)])))
        game = game.play(move, cup)
    return gains


def main() -> None:
    tables = [(sys.argv[1], int(sys.argv[2]))] if sys.argv[1:] else product(("stammtisch", "classic"), (5, 6, 8))
    starts = {f"`{preset}`, {size}": opening(resolve_rules("schock", preset), size) for preset, size in tables}
    playouts = {name: Playouts(SchockModel(start.rules, len(start.players))) for name, start in starts.items()}

    bands = [f"{100 * low:.0f} to {100 * high:.0f} %" for low, high in pairwise(BANDS)]
    rows = ([name, *calibration(playouts[name], start, FORECAST_GAMES)] for name, start in starts.items())
    title = f"The true chance less the forecast, in points, over {FORECAST_GAMES} games each"
    print_table(title, ["table", "the opener, at the start", *bands], rows)

    def gains(name: str) -> list[object]:
        start = starts[name]
        games = [
            gain_in_a_game(playouts[name], start, seed % len(start.players), seed) for seed in range(STRONGER_GAMES)
        ]
        return [name, sum(map(len, games)), Figure.of([sum(each) for each in games])]

    title = f"A stronger player against `best`, over {STRONGER_GAMES} games each"
    print_table(title, ["table", "other moves", "gain in points a game"], map(gains, starts))


if __name__ == "__main__":
    main()
