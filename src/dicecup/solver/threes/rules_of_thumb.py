"""How the simple bots play Threes."""

from functools import partial

from dicecup.games.game import Game
from dicecup.games.moves import STAND
from dicecup.games.threes.turn import THREE, total
from dicecup.solver.rules_of_thumb import RulesOfThumb, keep_every, look_one_throw_ahead

# What so many dice add to a total on average, when they are played for nothing else.
_MEAN_TOTAL = (0.0, 3.0, 4.39, 5.23, 5.83)


def regulars_move(game: Game) -> str:
    """Plays for the lowest total on average, but never settles for one that cannot win the round."""
    rank, throws = game.referee.turn.rank, game.menu.throws
    lead = game.referee.round.to_beat(game.round.turns)
    leads = not lead or rank[game.hand] > rank[lead.hand]
    if leads and game.round.seat == game.round.order[-1]:
        return STAND
    kept = {move: throw.kept for move, throw in throws.items()} | ({STAND: game.dice} if leads else {})
    if lead:  # With threes for the rest, these would still do.
        kept = {move: dice for move, dice in kept.items() if rank.get(f"total-{total(dice)}", 0) >= rank[lead.hand]}
    if not kept:
        return look_one_throw_ahead(game)
    return min(kept, key=lambda move: total(kept[move]) + _MEAN_TOTAL[len(game.dice) - len(kept[move])])


RULES_OF_THUMB = RulesOfThumb(beginners_throw=partial(keep_every, THREE), regulars_move=regulars_move)
