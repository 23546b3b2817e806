"""A slow, obvious twin of the Schock solver: it makes every move and throws every throw at the real referee."""

import numpy as np

from dicecup.games.dice import throws_of
from dicecup.games.moves import read_throw


def preferred(moves, seat):
    """The best move; of equal ones stand, or else keep more dice, then the lower ones, then throw uncovered."""
    least = min(chances[seat] for chances in moves.values())
    equal = [move for move, chances in moves.items() if chances[seat] <= least + 1e-12]
    return min(equal, key=lambda move: (-len(throw.kept), *throw) if (throw := read_throw(move)) else ())


class Twin:
    """`between` values a round that is about to begin, instead of playing on; `choose` picks instead of best play."""

    def __init__(self, between=None, choose=None):
        self.between = between
        self.choose = choose or (lambda game, moves: preferred(moves, game.round.seat))
        self._values, self._after_throws = {}, {}

    def moves(self, game):
        # The dice that go back in the cup are forgotten.
        thrown = self._after_throws.setdefault((between_turns(game), game.turn.throws), {})
        return {move: thrown[move] if move in thrown else self._after(game, move, thrown) for move in game.legal}

    def value(self, game):
        if game.over:
            return np.array([float(name == game.loser) for name in game.players])
        key = between_turns(game), game.turn
        if (value := self._values.get(key)) is None:
            if self.between and not game.round_steps:
                value = np.array(self.between(game))
            else:
                moves = self.moves(game)
                value = moves[self.choose(game, moves)]
            self._values[key] = value
        return value

    def _after(self, game, move, thrown):
        count = game.dice_for(move)
        if not count:
            return self.value(game.play(move))
        falls = throws_of(count)
        thrown[move] = np.dot([*falls.values()], [self.value(game.play(move, dice)) for dice in falls]) / 6**count
        return thrown[move]


def between_turns(game):
    strength = game.referee.round.strength
    turns = [
        (turn.dice, turn.throws) if turn.covered else strength(turn.hand, turn.throws) for turn in game.round.turns
    ]
    return game.round.score, game.round.order, game.round.terms, *turns
