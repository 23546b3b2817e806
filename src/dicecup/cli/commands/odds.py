"""`dicecup odds`: who is likely to lose, and the best move."""

from typing import TYPE_CHECKING

from dicecup.cli.console import make_console
from dicecup.cli.options import Json, Language, RecordFile
from dicecup.cli.wording import move_label, percent, points, reason_text
from dicecup.games.dice import spell
from dicecup.games.game import Game
from dicecup.games.position import Phase
from dicecup.words import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from dicecup.solver import Odds


def odds(file: RecordFile, as_json: Json = False, language: Language = DEFAULT_LANGUAGE) -> None:
    """Give the odds and the best move where a record ends."""
    from dicecup import solver
    from dicecup.cli.solving import answer_each

    answer_each(file, solver.odds, _show, as_json, language)


def _show(game: Game, answer: "Odds", language: str) -> None:
    from dicecup.cli.solving import heading, table

    console = make_console()
    player, move, loses, cost = (say(f"solver.odds.{key}", language) for key in ("player", "move", "loses", "cost"))
    console.print(heading(game.rules, _state(game, language), language))
    console.print(say(f"solver.method.{answer.method}", language), end="\n\n")
    console.print(table([player, loses], [(name, percent(lose, language)) for name, lose in answer.lose.items()], "<>"))
    if not answer.why:
        return
    console.print()
    if game.dice:
        facts = {"dice": spell(game.dice), "hand": game.hand, "throws": game.turn.throws, "limit": game.throw_limit}
        console.print(say("solver.odds.dice", language, player=game.to_move, **facts))
    console.print(say("solver.odds.best", language, move=answer.moves[0].move))
    console.print(reason_text(answer.why, language))
    least = answer.moves[0].lose
    rows = [
        (move_label(each.move, game.dice, language), percent(each.lose, language), points(each.lose - least, language))
        for each in answer.moves
    ]
    console.print(table([move, loses, cost], rows, "<>>"))


def _state(game: Game, language: str) -> str:
    key = {Phase.OVER: "over", Phase.ROLL_OFF: "roll-off"}.get(game.round.phase, "to-move")
    return say(f"solver.odds.{key}", language, player=game.to_move or game.loser, round=len(game.rounds) + 1)
