"""How a beginner and a regular play Bar Dice."""

from functools import partial

from dicecup.games.bar_dice.turn import ACE, FIVE_ACES, POINTS
from dicecup.games.dice import Dice
from dicecup.games.game import Game
from dicecup.games.moves import STAND
from dicecup.solver.rules_of_thumb import RulesOfThumb, keep_every

# The least hand worth standing on, by throws made, while others are still to throw.
_GOOD_ENOUGH = {1: "33", 2: "42"}


def regulars_move(game: Game) -> str:
    """Stand on a good lead, or on any lead as the last to throw; otherwise keep the ones and the likeliest set."""
    if STAND in game.legal and _is_content(game):
        return STAND
    lead = game.referee.round.to_beat(game.round.turns)
    to_beat = lead.hand if lead and lead.hand != FIVE_ACES else None
    return max(game.menu.throws, key=lambda move: _promise(game.menu.throws[move].kept, to_beat))


def _is_content(game: Game) -> bool:
    rank = game.referee.turn.rank
    return game.round.seat == game.round.order[-1] or rank[game.hand] >= rank[_GOOD_ENOUGH[game.turn.throws]]


def _promise(kept: Dice, to_beat: str | None) -> tuple[int, int, int]:
    """Fewer dice still to find are better, then fewer dice kept, then the higher face."""
    face = max(POINTS, key=lambda face: (kept.count(face), face))
    # A single die is no reason to settle on its face.
    held = kept.count(ACE) + (kept.count(face) if kept.count(face) > 1 else 0)
    needed = int(to_beat[0]) + (face < int(to_beat[1])) if to_beat else 0
    return (held - needed if needed <= len(POINTS) else -needed), -len(kept), face


RULES_OF_THUMB = RulesOfThumb(beginners_throw=partial(keep_every, ACE), regulars_move=regulars_move)
