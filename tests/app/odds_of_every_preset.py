"""Run by CPython and by Pyodide alike."""

import dataclasses
import random

from dicecup import Cup, new_game, odds
from dicecup.games.catalogue import RULEBOOKS
from dicecup.solver import has_solver

# Two are solved afresh. For the others a table that ships is used, or else the estimate, with its packed standings.
PLAYERS = (2, 3, 4, 7)


def odds_of_every_preset():
    found = {}
    for name, book in RULEBOOKS.items():
        for preset in book.presets:
            for players in PLAYERS:
                game = new_game(name, list("ABCDEFG"[:players]), rules=preset)
                cup, choose, played = Cup(players), random.Random(players).choice, []
                while has_solver(game.rules) and not game.over:
                    played.append(game)
                    game = game.play(choose(game.legal), cup)
                for number in range(0, len(played), len(played) // 4 + 1):
                    answer = odds(played[number], wait=players == 2)
                    found[f"{name} {preset} {players} {number}"] = dataclasses.asdict(answer)
    return found
