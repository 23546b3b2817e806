"""Plays a few turns under some rules, to see what the referee makes of them."""

from dicecup import new_game
from dicecup.games.moves import throw_move


def faces(digits):
    return tuple(sorted(map(int, digits)))


def all_of(*claims):
    return lambda trial: all(claim(trial) for claim in claims)


def in_scene(claim, **house):
    """The claim, with these house rules setting the scene of all that it tries."""
    return lambda trial: claim(Trial(trial.rules, **trial.scene | house))


class Trial:
    """House rules given to a method set the scene: they are never the ones that a claim is about."""

    def __init__(self, rules, **scene):
        self.rules, self.scene = rules, scene

    def after(self, *turns, players="AB", first="A", **house):
        """The game after turns such as `135 keep 1, 114`. One that ends in ` ?` is left open; cups are lifted."""
        game = new_game(self.rules.game, list(players), house=dict(self.rules.house) | self.scene | house, first=first)
        hidden = []
        for turn in turns:
            kept = ()
            for throw in turn.removesuffix(" ?").split(", "):
                dice, _, keeps = throw.partition(" keep ")
                if throw_move(kept) in game.legal:
                    game = game.play(throw_move(kept), faces(dice))
                else:
                    game = game.play(throw_move(kept, covered=True))
                    hidden.append(faces(dice))
                kept = faces(keeps)
            if game.turn.throws and not turn.endswith("?"):
                game = game.play("stand")
            while game.legal == ("lift",):
                game = game.play("lift", hidden.pop(0))
        return game

    def may(self, move, *turns, **table):
        return bool({move, f"{move} covered"} & set(self.after(*turns, **table).legal))

    def winner(self, *turns, **table):
        """Of the last round that these turns finish."""
        game = self.after(*turns, **table)
        seat = game.rounds[-1].winner
        return None if seat is None else game.players[seat]

    def board(self, *turns, **table):
        game = self.after(*turns, **table)
        return game.referee.score.board(game.round.score)

    def ranks(self, *hands):
        """Whether these are all hands, best first."""
        rank = self.after().referee.turn.rank
        return set(hands) <= set(rank) and list(hands) == sorted(hands, key=rank.get, reverse=True)

    def best(self, count):
        return list(self.after().referee.turn.hands[::-1][:count])
