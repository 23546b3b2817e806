"""The built-in bots. A bot is one function from a position to a move; these always answer a position alike."""

from collections.abc import Callable, Mapping

from dicecup.errors import DicecupError
from dicecup.games.checks import require
from dicecup.games.game import Game
from dicecup.games.moves import STAND
from dicecup.solver.advice import Adviser
from dicecup.solver.catalogue import has_solver, rules_of_thumb_for
from dicecup.solver.rules_of_thumb import looks_good

Bot = Callable[[Game], str]


def easy(game: Game) -> str:
    """A beginner who never looks at the others' dice, and throws on until the hand looks good."""
    if forced := _only_move(game):
        return forced
    return STAND if STAND in game.legal and looks_good(game) else rules_of_thumb_for(game.rules).beginners_throw(game)


def regular(game: Game) -> str:
    """A pub player's rules of thumb."""
    return _only_move(game) or rules_of_thumb_for(game.rules).regulars_move(game)


def best(game: Game) -> str:
    """The solver's move, or a regular's in a game without one. The first at a table may wait for it to be solved."""
    if _only_move(game) or not has_solver(game.rules):
        return regular(game)
    return Adviser(wait=True).advise(game).best


BOTS: Mapping[str, Bot] = {"easy": easy, "regular": regular, "best": best}


def _only_move(game: Game) -> str | None:
    """The move, if there is no choice. Where there is no move at all, asking for one is refused."""
    require(game, Game, "game")
    if game.over:
        raise DicecupError("game-over", loser=game.loser)
    return game.legal[0] if len(game.legal) == 1 else None
