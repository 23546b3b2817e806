"""Bots for the arena's tests, most of them faulty."""

import os
import random
import sys

from dicecup.solver import BOTS

not_a_function = 7


def at_random(game):
    return random.choice(game.legal)


def chatty(game):
    print("thinking")
    return BOTS["regular"](game)


def says_where_it_runs(game):
    os.write(2, b"%d\n" % os.getpid())
    return BOTS["regular"](game)


def raises(game):
    if game.dice:
        raise ValueError("no idea\x1b[31m")
    return game.legal[0]


def exits(game):
    sys.exit(0)


def dies(game):
    os._exit(1)


def cheats(game):
    return game.calls[-1]


def forgets_to_answer(game):
    pass


def answers_a_list(game):
    return [game.legal[0]]
