"""What the commands that ask the solver share: a progress bar, a heading and tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TypeVar

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from dicecup.cli.console import make_console, print_json
from dicecup.cli.files import load_records
from dicecup.cli.wording import table_title
from dicecup.games.game import Game
from dicecup.games.rules import Rules
from dicecup.solver import Odds, Review
from dicecup.words import say

Answer = TypeVar("Answer", Odds, Review)


def answer_each(
    file: str, ask: Callable[..., Answer], show: Callable[[Game, Answer, str], None], as_json: bool, language: str
) -> list[Answer]:
    """Asks the solver about each game of a record, and prints its answers."""
    answers = []
    # The whole file is read first, so that a slip in it does not come to light after a long solve.
    for number, record in enumerate(list(load_records(file))):
        with progress_bar(say("solver.solving", language)) as progress:
            answer = ask(record.game, progress=progress)
        answers.append(answer)
        if as_json:
            print_json(asdict(answer))
            continue
        if number:
            print()
        show(record.game, answer, language)
    return answers


@contextmanager
def progress_bar(text: str) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. It pulses until it is told a fraction, and goes when done."""
    console = make_console(stderr=True)
    if not console.is_interactive:
        yield lambda done: None
        return
    columns = (TextColumn(text, markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(text, total=None)
        yield lambda done: bar.update(task, total=1, completed=done)


def heading(rules: Rules, state: str, language: str) -> Text:
    return Text(f"{table_title(rules, language)}: {state}", style="bold")


def table(columns: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> Table:
    """`align` has `<` or `>` for each column."""
    grid = Table(box=None, pad_edge=False, header_style="dim")
    for column, side in zip(columns, align, strict=True):
        grid.add_column(column, justify="left" if side == "<" else "right", overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid
