"""Seeded play through the real referee agrees with the chances, within its error bars."""

from collections import defaultdict

import numpy as np
import pytest

from dicecup.games.dice import Cup
from tests.support.schock_games import at_best, chances, schock

slow = pytest.mark.slow


def side_by_side(plays):
    """Each yields how the tokens lie before a round. Alike rounds go together, while the solver has them in mind."""
    waiting = defaultdict(list, start=plays)
    while waiting:
        for play in waiting.pop(max(waiting, key=lambda tokens: len(waiting[tokens]))):
            if tokens := next(play, None):
                waiting[tokens].append(play)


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
    at_first, opener_loses, favourite_loses = chances(start), [], []

    def play():
        for moves, game in enumerate(at_best(start, cup)):
            if not game.round_steps:
                yield game.round.score, game.round.order
            # Some rounds in, the chances are far from even, which a solver that knew nothing could not foretell.
            if moves == moves_in or (game.over and moves < moves_in):
                late = chances(game)
        opener_loses.append((at_first[0], game.loser == "P0"))
        favourite_loses.append((max(late), game.loser == start.players[np.argmax(late)]))

    side_by_side([play() for _ in range(games)])
    assert len(opener_loses) == games
    for trials in (opener_loses, favourite_loses):
        foretold, lost = np.array(trials).T
        error_bar = np.sqrt((foretold * (1 - foretold)).sum())
        assert abs(lost.sum() - foretold.sum()) < 4 * error_bar
    assert lost.sum() > games / players + 4 * error_bar
