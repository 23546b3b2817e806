"""A slow, obvious twin of the Bar Dice solver: it tries every move and every throw of one round on the real referee.

Where the round ends it takes the solver's word for the next one. If the two agree on every kind of round, then by
induction they agree on the game, and a void round's value is a true fixed point.
"""

from dicecup.games.dice import throws_of
from dicecup.solver.advice import Adviser


class Twin:
    def __init__(self, start):
        self.round = len(start.rounds)
        self.known = {}

    def chances(self, game):
        """Every seat's chance of losing."""
        if len(game.rounds) > self.round:
            key = (game.round.score, game.round.order, game.loser)
            if key not in self.known:
                self.known[key] = list(Adviser(wait=True).advise(game).chances)
            return self.known[key]
        moves = self.moves(game)
        return moves[best_of(moves, game.round.seat)]

    def moves(self, game):
        """Every seat's chance of losing after each legal move."""
        known = self.known.setdefault((lead(game), game.turn.throws), {})
        moves = {}
        for move in game.legal:
            # The dice that go back in the cup are forgotten.
            key = (move, game.hand) if move == "stand" else move
            if key not in known:
                known[key] = self.average(game, move)
            moves[move] = known[key]
        return moves

    def average(self, game, move):
        count = game.dice_for(move)
        total = [0.0] * len(game.players)
        for thrown, ways in throws_of(count).items():
            for seat, chance in enumerate(self.chances(game.play(move, thrown))):
                total[seat] += chance * ways / 6**count
        return total


def lead(game):
    """Whose turn it is, its limit, and the turns that nobody has beaten."""
    strengths = [(game.referee.round.strength(turn.hand, turn.throws), turn.seat) for turn in game.round.turns]
    best = max(strengths, default=(0,))[0]
    unbeaten = tuple(each for each in strengths if each[0] == best > 0)
    return game.round.seat, game.throw_limit, unbeaten


def best_of(moves, seat):
    least = min(chances[seat] for chances in moves.values())
    return min((move for move in moves if moves[move][seat] <= least + 1e-12), key=preference)


def preference(move):
    kept = move.removeprefix("keep ").removeprefix("roll")
    return move != "stand", -len(kept), kept
