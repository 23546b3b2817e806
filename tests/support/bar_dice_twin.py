"""A slow, obvious twin of the Bar Dice solver: it tries every move and every throw of one round on the real referee.

Where the round ends it takes the solver's word for the next one. If the two agree on every kind of round, then by
induction they agree on the game, and a void round's value is a true fixed point.
"""

from dicecup.games.dice import throws_of
from dicecup.solver import odds


class Twin:
    def __init__(self, start):
        self.round = len(start.rounds)
        self.known = {}

    def chances(self, game):
        """Every seat's chance of losing."""
        if len(game.rounds) > self.round:
            key = (game.round.score, game.round.order, game.loser)
            return self.remembered(key, lambda: list(odds(game).lose.values()))
        return self.after(game, self.best_move(game))

    def best_move(self, game):
        losses = {move: self.after(game, move)[game.round.seat] for move in game.legal}
        least = min(losses.values())
        return min((move for move in losses if losses[move] <= least + 1e-12), key=preference)

    def after(self, game, move):
        if move == "stand":
            return self.remembered((lead(game), game.turn.throws, game.hand), lambda: self.chances(game.play(move)))
        return self.remembered((lead(game), game.turn.throws, move), lambda: self.average(game, move))

    def average(self, game, move):
        count = game.dice_for(move)
        total = [0.0] * len(game.players)
        for thrown, ways in throws_of(count).items():
            for seat, chance in enumerate(self.chances(game.play(move, thrown))):
                total[seat] += chance * ways / 6**count
        return total

    def remembered(self, key, work):
        if key not in self.known:
            self.known[key] = work()
        return self.known[key]


def lead(game):
    """Whose turn it is, its limit, and the turns that nobody has beaten."""
    strengths = [(game.referee.round.strength(turn.hand, turn.throws), turn.seat) for turn in game.round.turns]
    best = max(strengths, default=(0,))[0]
    unbeaten = tuple(each for each in strengths if each[0] == best > 0)
    return game.round.seat, game.throw_limit, unbeaten


def preference(move):
    kept = move.removeprefix("keep ").removeprefix("roll")
    return move != "stand", -len(kept), kept
