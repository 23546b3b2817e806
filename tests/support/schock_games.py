"""Schock positions and seeded play for the solver's tests."""

import random

from dicecup.games.catalogue import RULEBOOKS
from dicecup.games.dice import Cup, faces_in
from dicecup.games.game import new_game
from dicecup.solver.advice import Adviser


def schock(players, rules="classic", house=None, moves=()):
    """A game that the first seat opens, after moves such as "roll: 246", "keep 1 covered" or "call 642 in 1"."""
    game = new_game("schock", [f"P{seat}" for seat in range(players)], rules=rules, house=house, first="P0")
    for each in moves:
        move, _, dice = each.partition(": ")
        game = game.play(move, faces_in(dice) or ())
    return game


def random_house(seed, **fixed):
    rng = random.Random(seed)
    return {rule.name: rng.choice(rule.values) for rule in RULEBOOKS["schock"].house_rules} | fixed


def at_random(game, seed, calls=0.0):
    """Every position of a game played at random, but its end. Throwing on is favoured, so that turns run long."""
    rng, cup = random.Random(seed), Cup(seed)
    while not game.over:
        yield game
        if game.calls and rng.random() < calls:
            covered = [call for call in game.calls if "covered" in call]
            move = rng.choice((rng.random() < 0.5 and covered) or game.calls)
        else:
            move = rng.choice(game.legal + game.legal[1:])
        game = game.play(move, cup)


def at_best(game, cup):
    """Every position of a game played as the solver advises, its end too."""
    while not game.over:
        yield game
        game = game.play(game.legal[0] if len(game.legal) == 1 else Adviser(wait=True).advise(game).best, cup)
    yield game


def chances(game):
    """As `odds` gives them, but without working out the reason, which would take twice as long again."""
    return list(Adviser(wait=True).advise(game).chances)


def unknown_hands(game):
    return len(game.round.order) - sum(not turn.covered for turn in game.round.turns)
