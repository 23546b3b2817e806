"""Tables and seeded games for the solver's tests."""

import random

from dicecup.games.dice import Cup
from dicecup.games.game import new_game


def table(game, players, rules="classic", first="P0", **house):
    house = {rule.replace("_", "-"): value for rule, value in house.items()}
    return new_game(game, [f"P{seat}" for seat in range(players)], rules=rules, house=house, first=first)


def positions(game, bot, seed):
    """Every position from this one to the end."""
    cup = Cup(seed)
    yield game
    while not game.over:
        game = game.play(bot(game), cup)
        yield game


def played(game, bot, seed):
    *_, end = positions(game, bot, seed)
    return end


def erratic(seed):
    """A bot that moves at random."""
    rng = random.Random(seed)
    return lambda game: rng.choice(game.legal)
