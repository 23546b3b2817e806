"""How a beginner and a regular play Schock."""

from functools import partial

from dicecup.games.game import Game
from dicecup.games.moves import STAND, Throw
from dicecup.solver.rules_of_thumb import RulesOfThumb, keep_every

_WORTH_ANOTHER_TRY = ("schock-2", "schock-3")
# The least hands to stand on with nobody lower in sight. An opener who stands also cuts the others' throws.
_FAIR_FOR_THE_OPENER, _FAIR = "541", "652"
# Among this many, not being the lowest counts for more than the chance of a Schock.
_CROWD = 4


def regulars_move(game: Game) -> str:
    """Keep the ones, turning sixes where one may, and go for a Schock. Stand on a good hand or above someone else."""
    throws, is_last = game.menu.throws, game.throws + 1 == game.throw_limit
    throw = max(throws, key=lambda move: _promise(throws[move], is_last))
    return STAND if STAND in game.legal and _is_content(game, has_ones=bool(throws[throw].kept)) else throw


def _is_content(game: Game, has_ones: bool) -> bool:
    hand, order, turns = game.hand or "", game.round.order, game.round.turns
    if hand in _WORTH_ANOTHER_TRY or (hand.isdigit() and has_ones and len(order) < _CROWD):
        return False
    rules, rank = game.referee.round, game.referee.turn.rank
    lowest = rules.to_beat(turns)
    if lowest and rules.strength(hand, game.turn.throws) > rules.strength(lowest.hand, lowest.throws):
        return True
    unknown = len(order) - 1 - sum(not turn.covered for turn in turns)
    sets_limit = not turns and game.rules.value("limit") == "opener"
    return unknown > 0 and rank[hand] >= rank[_FAIR_FOR_THE_OPENER if sets_limit else _FAIR]


def _promise(throw: Throw, is_last: bool) -> tuple[int, int, bool]:
    """Covering a throw that ends the turn anyway costs nothing."""
    return throw.kept.count(1), -len(throw.kept), throw.covered == is_last


RULES_OF_THUMB = RulesOfThumb(beginners_throw=partial(keep_every, 1), regulars_move=regulars_move)
