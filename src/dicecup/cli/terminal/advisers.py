"""Bots and the coach at the terminal's table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from rich.table import Table
from rich.text import Text

from dicecup.cli.solving import progress_bar
from dicecup.cli.terminal.screen import Screen
from dicecup.cli.wording import move_label, percent, points, reason_text
from dicecup.errors import DicecupError
from dicecup.games.game import Game
from dicecup.names import name_key
from dicecup.solver import BOTS, has_solver, odds, solve

# A bot is known by its name, so that a saved game needs nothing beyond its record.
_BOT_NAME = re.compile(rf"({'|'.join(BOTS)}) bot(?: [0-9]+)?")
_SOLVING_BOT = "best"


def bot_level(name: str) -> str | None:
    match = _BOT_NAME.fullmatch(name_key(name))
    return match[1] if match else None


def with_bots(names: Sequence[str], levels: Iterable[str]) -> list[str]:
    """The names, then one such as "Best Bot" or "Best Bot 2" for each level."""
    players = list(names)
    for level in map(str.lower, levels):
        if level not in BOTS:
            raise DicecupError("bot-level-unknown", level=level, valid=list(BOTS))
        taken = set(map(name_key, players))
        players.append(next(name for name in _names_for(level) if name_key(name) not in taken))
    return players


def prepare_solver(game: Game, screen: Screen, coach: bool) -> None:
    """Solves the table before the first move if anyone will need that, so that the game itself never waits."""
    if coach and not has_solver(game.rules):
        screen.note(screen.say("error.no-solver", game=game.rules.game), "red")
    if (coach or _SOLVING_BOT in map(bot_level, game.players)) and not game.over:
        with progress_bar(screen.say("terminal.solving")) as progress:
            solve(game.rules, len(game.players), progress)


def show_coach(game: Game, screen: Screen) -> None:
    """Each player's chance of buying the round, and the mover's after each of the best moves."""
    if not has_solver(game.rules):
        return
    advice, language = odds(game), screen.language
    chances = [f"{name} {percent(chance, language, 1)}" for name, chance in advice.lose.items() if chance]
    method = screen.say(f"terminal.method.{advice.method}")
    screen.note(screen.say("terminal.coach", method=method, chances=chances), "magenta")
    if advice.why:
        best, *others = advice.moves
        screen.note(f"{screen.say('solver.odds.best', move=best.move)} {reason_text(advice.why, language)}", "magenta")
        costs = [screen.say("terminal.best"), *(points(each.lose - best.lose, language, "+", 1) for each in others)]
        table = Table.grid(padding=(0, 2, 0, 4), pad_edge=True)
        for each, cost in zip(advice.moves, costs, strict=True):
            move = move_label(each.move, game.dice, language)
            table.add_row(Text(move, "magenta"), Text(percent(each.lose, language, 1).rjust(7)), Text(cost, "dim"))
        screen.console.print(table)


def _names_for(level: str) -> Iterator[str]:
    yield f"{level.title()} Bot"
    yield from (f"{level.title()} Bot {number}" for number in count(2))
