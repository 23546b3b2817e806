"""How a regular plays Schock."""

from dicecup.games.game import Game
from dicecup.games.moves import STAND, Throw

# The least hand worth standing on while no lower one is in sight, by how many hands are still unknown.
_GOOD_ENOUGH = {1: "621", 2: "541", 3: "521"}
_GOOD_ENOUGH_IN_A_CROWD = "431"


def rule_of_thumb(game: Game) -> str:
    """Stand once someone else is lower, or on a fair hand; otherwise keep the ones, and turn sixes where one may."""
    if STAND in game.legal and _is_content(game):
        return STAND
    return max(game.menu.throws, key=lambda move: _promise(game.menu.throws[move]))


def _is_content(game: Game) -> bool:
    rules, turns = game.referee.round, game.round.turns
    lowest = rules.to_beat(turns)
    if lowest and rules.strength(game.hand, game.turn.throws) > rules.strength(lowest.hand, lowest.throws):
        return True
    unknown = len(game.round.order) - 1 - sum(not turn.covered for turn in turns)
    rank = game.referee.turn.rank
    return unknown > 0 and rank[game.hand] >= rank[_GOOD_ENOUGH.get(unknown, _GOOD_ENOUGH_IN_A_CROWD)]


def _promise(throw: Throw) -> tuple[int, int, bool]:
    return throw.kept.count(1), -len(throw.kept), not throw.covered
