"""The card of best openings: what the opener of a game does with each first throw, at the tables of a usual night."""

from collections import defaultdict
from itertools import combinations_with_replacement

from dicecup.games.dice import FACES
from dicecup.games.game import start_game
from dicecup.games.moves import ROLL
from dicecup.games.rules import Rules
from dicecup.solver.advice import Adviser
from dicecup.solver.results import Opening, Openings

TABLE_SIZES = (5, 6, 8)


def best_openings(rules: Rules) -> Openings:
    adviser = Adviser(wait=True)
    starts = [start_game(rules, map(str, range(players)), first="0") for players in TABLE_SIZES]
    referee = starts[0].referee
    thrown = [
        [start.play(ROLL, dice) for start in starts] for dice in combinations_with_replacement(FACES, referee.turn.dice)
    ]
    choices = [games for games in thrown if games[0].throws and len(games[0].legal) > 1]
    alike: dict[tuple[str, ...], list[list[int]]] = defaultdict(list)
    for games in sorted(choices, key=lambda games: referee.round.strength(games[0].hand, 1)):
        alike[tuple(adviser.advise(game).best for game in games)].append(sorted(games[0].dice, reverse=True))
    openings = [Opening(throws, list(moves)) for moves, throws in alike.items()]
    return Openings(adviser.advise(starts[-1]).method, list(TABLE_SIZES), openings)
