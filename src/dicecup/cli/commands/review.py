"""`dicecup review`: was it luck or skill?"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dicecup.cli.console import make_console
from dicecup.cli.options import Json, Language, RecordFile
from dicecup.cli.wording import move_label, points
from dicecup.games.dice import spell
from dicecup.games.game import Game
from dicecup.words import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from rich.console import RenderableType

    from dicecup.solver import Habit, Review

_MISTAKES_SHOWN = 5


def review(file: RecordFile, as_json: Json = False, language: Language = DEFAULT_LANGUAGE) -> None:
    """Chart a game, name its mistakes, and tell luck from skill."""
    from dicecup import solver
    from dicecup.cli.solving import answer_each

    reviews = answer_each(file, solver.review, _show, as_json, language)
    if reviews and not as_json:
        habits = solver.costliest_habits(mistake for each in reviews for mistake in each.mistakes)
        _show_habits(habits, len(reviews), language)


def _show_habits(habits: list["Habit"], games: int, language: str) -> None:
    console = make_console()
    console.print("\n" + say("habit.title", language, count=games), style="bold")
    for habit in habits:
        cost = say("habit.cost", language, count=habit.count, points=points(habit.cost, language))
        console.print(f"{habit.player}: {say(f'habit.{habit.code}', language)}. {cost}")
    if not habits:
        console.print(say("habit.none", language))


def _show(game: Game, answer: "Review", language: str) -> None:
    from dicecup.cli.chart import chart
    from dicecup.cli.solving import heading

    console = make_console()
    state = say("solver.odds.over" if answer.loser else "solver.review.unfinished", language, player=answer.loser)
    console.print(heading(game.rules, state, language))
    console.print(say(f"solver.method.{answer.method}", language))
    sections: dict[str, list[RenderableType]] = {
        "chart": [chart(answer, console, language)],
        "mistakes": list(_mistakes(answer, language)),
        "split": list(_splits(answer, language)),
    }
    for title, parts in sections.items():
        console.print("\n" + say(f"solver.review.{title}", language), style="bold")
        console.print(*parts, sep="\n")


def _mistakes(answer: "Review", language: str) -> Iterator["RenderableType"]:
    from dicecup.cli.solving import table

    if not answer.mistakes:
        decided = any(split.decisions for split in answer.splits)
        yield say("solver.review.no-mistakes" if decided else "solver.review.no-decisions", language)
        return
    keys = ("review.round", "odds.player", "review.throw", "review.dice", "review.played", "review.better", "odds.cost")
    rows = [
        (
            str(m.round),
            m.player,
            str(m.throws),
            spell(m.dice),
            *(move_label(move, m.dice, language) for move in (m.move, m.better)),
            points(m.cost, language),
        )
        for m in answer.mistakes[:_MISTAKES_SHOWN]
    ]
    yield table([say(f"solver.{key}", language) for key in keys], rows, "><><<<>")
    if more := len(answer.mistakes[_MISTAKES_SHOWN:]):
        yield say("solver.review.more-mistakes", language, count=more)


def _splits(answer: "Review", language: str) -> Iterator["RenderableType"]:
    from dicecup.cli.solving import table

    keys = ("odds.player", "review.seat", "review.luck", "review.own", "review.others", "review.result")
    rows = [
        (
            split.player,
            points(split.seat, language),
            *(points(share, language, sign="+") for share in (split.luck, split.own, split.others)),
            points(split.result, language),
        )
        for split in answer.splits
    ]
    yield table([say(f"solver.{key}", language) for key in keys], rows, "<>>>>>")
    if called := sum(split.called_turns for split in answer.splits):
        yield say("solver.review.called", language, count=called)
