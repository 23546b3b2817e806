"""How a game stands, as JSON values."""

from typing import Any

from dicecup.games.checks import require
from dicecup.games.game import Game
from dicecup.games.score import Outcome


def verdict(game: Game) -> dict[str, Any]:
    """The finished rounds, void ones too, and who has lost or is to move."""
    require(game, Game, "game")
    return {
        "game": game.rules.game,
        "over": game.over,
        "loser": game.loser,
        "to_move": game.to_move,
        "rounds": [_round(game, outcome) for outcome in game.rounds],
    }


def _round(game: Game, outcome: Outcome[Any]) -> dict[str, Any]:
    names = game.players
    return {
        "turns": [{"player": names[turn.seat], "hand": turn.hand, "throws": turn.throws} for turn in outcome.turns],
        "winner": None if outcome.winner is None else names[outcome.winner],
        **game.referee.score.report(outcome, names),
    }
