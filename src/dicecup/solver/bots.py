"""The built-in bots. A bot is one function from a position to a move; these always answer a position alike."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from dicecup.games.errors import DicecupError
from dicecup.games.game import Game
from dicecup.games.moves import STAND
from dicecup.games.turn import Hand, TurnRules
from dicecup.solver.advice import check_is_game, odds
from dicecup.solver.catalogue import rule_of_thumb

Bot = Callable[[Game], str]

# A hand looks good to a beginner if it beats this share of first throws.
_LOOKS_GOOD = 0.75


def easy(game: Game) -> str:
    """A beginner who never looks at the others' dice: keeps the ones and throws on until the hand looks good."""
    if forced := _only_move(game):
        return forced
    if STAND in game.legal and _looks_good(game.referee.turn, game.hand):
        return STAND
    throws = game.menu.throws
    return max(throws, key=lambda move: (throws[move].kept.count(1), -len(throws[move].kept)))


def regular(game: Game) -> str:
    """A pub player's rules of thumb."""
    return _only_move(game) or rule_of_thumb(game)


def best(game: Game) -> str:
    """The solver's move. The first one at a table may have to wait for it to be solved."""
    return _only_move(game) or odds(game).moves[0].move


BOTS: Mapping[str, Bot] = {"easy": easy, "regular": regular, "best": best}


def _only_move(game: Game) -> str | None:
    """The move, if there is no choice. Where there is no move at all, asking for one is refused."""
    check_is_game(game)
    if game.over:
        raise DicecupError("game-over", loser=game.loser)
    return game.legal[0] if len(game.legal) == 1 else None


@lru_cache(maxsize=1024)
def _looks_good(rules: TurnRules, hand: Hand) -> bool:
    throws = rules.after_keeping((), 1)
    beaten = sum(ways for turn, ways in throws.items() if rules.rank[rules.hand(turn)] < rules.rank[hand])
    return beaten >= _LOOKS_GOOD * sum(throws.values())
