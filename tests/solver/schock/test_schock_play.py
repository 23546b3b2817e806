"""Seeded play through the real referee agrees with the chances, within its error bars."""

import numpy as np
import pytest

from dicecup.games.dice import Cup
from tests.support.schock_games import at_best, chances, schock

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("preset", "players", "house", "games", "moves_in"),
    [
        ("classic", 2, {"tokens": 4, "cover": "choice", "opener": "most-tokens"}, 800, 8),
        pytest.param("classic", 2, {}, 3000, 12, marks=slow),
        pytest.param("stammtisch", 2, {}, 600, 50, marks=slow),
        pytest.param("classic", 3, {}, 500, 40, marks=slow),
        pytest.param("classic", 5, {"tokens": 6}, 300, 30, marks=slow),
    ],
)
def test_players_lose_as_often_as_foretold(preset, players, house, games, moves_in):
    start, cup = schock(players, preset, house), Cup(7)
    opener_loses, favourite_loses = [], []
    for _ in range(games):
        positions = list(at_best(start, cup))
        end = positions[-1]
        opener_loses.append((chances(start)[0], end.loser == "P0"))
        # Some rounds in, the chances are far from even, which a solver that knew nothing could not foretell.
        late = chances(positions[: moves_in + 1][-1])
        favourite_loses.append((max(late), end.loser == start.players[np.argmax(late)]))
    for trials in (opener_loses, favourite_loses):
        foretold, lost = np.array(trials).T
        error_bar = np.sqrt((foretold * (1 - foretold)).sum())
        assert abs(lost.sum() - foretold.sum()) < 4 * error_bar
    assert lost.sum() > games / players + 4 * error_bar
