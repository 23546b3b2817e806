"""A review's chart in block characters: a strip for each player, above the numbers of the rounds."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from dicecup.cli.wording import percent
from dicecup.solver import Point, Review
from dicecup.words import say

_BLOCKS, _ASCII = " ▁▂▃▄▅▆▇█", " __..oo##"
_MOST_LINES, _TALLEST_STRIP = 16, 4
_NARROWEST, _WIDEST, _MARGINS = 10, 100, 12


def chart(review: Review, console: Console, language: str) -> Table:
    """All strips have one scale, and each is as tall as its player's worst moment."""
    label = say("solver.review.round", language)
    room = console.width - max(map(cell_len, [label, *review.players])) - _MARGINS
    columns = _columns(review.points, max(_NARROWEST, min(_WIDEST, room)))
    height = max(1, min(_TALLEST_STRIP, _MOST_LINES // len(review.players)))
    blocks = _ASCII if console.options.ascii_only else _BLOCKS
    grid = Table.grid(padding=(0, 2))
    grid.add_column(vertical="bottom", overflow="fold")
    grid.add_column(no_wrap=True, overflow="crop")
    grid.add_column(vertical="bottom", justify="right", overflow="fold")
    for seat, name in enumerate(review.players):
        strip = _strip([point.lose[seat] for point in columns], height, blocks)
        colour = "red" if name == review.loser else "cyan"
        grid.add_row(name, Text(strip, style=colour), percent(columns[-1].lose[seat], language, places=0))
    grid.add_row(label, _axis(columns), "", style="dim")
    return grid


def _columns(points: Sequence[Point], room: int) -> list[Point]:
    """A short game is stretched and a long one thinned out; the first and last points always stay."""
    if len(points) <= room:
        return [point for point in points for _ in range(room // len(points))]
    return [points[column * (len(points) - 1) // (room - 1)] for column in range(room)]


def _strip(chances: Sequence[float], height: int, blocks: str) -> str:
    full = len(blocks) - 1
    # Only a player who is safe has an empty column.
    levels = [max(chance > 0, round(chance * height * full)) for chance in chances]
    lines = ("".join(blocks[max(0, min(full, level - line * full))] for level in levels) for line in range(height))
    return "\n".join(reversed([line for line in lines if line.strip()]))


def _axis(columns: Sequence[Point]) -> str:
    """Each round's number at its first column, where there is room for it."""
    axis, start = "", 0
    for number, span in groupby(columns, key=lambda point: point.round):
        if len(axis) <= start and start + len(str(number)) <= len(columns):
            axis = f"{axis:<{start}}{number} "
        start += len(list(span))
    return axis.rstrip()
