"""Dice, the cup and the score, drawn with characters."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.table import Table
from rich.text import Text

from dicecup.cli.terminal.story import Story
from dicecup.games.dice import Dice
from dicecup.games.game import Game

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("    ●", "     ", "●    "),
    3: ("    ●", "  ●  ", "●    "),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_CUP = ("   ╭─────╮   ", "  ╭╯     ╰╮  ", "  │   ?   │  ", " ╭╯       ╰╮ ", " ╘═════════╛ ")
_ASCII = str.maketrans("╭╮╰╯╘╛╔╗╚╝─═│║●○·", "++++++++++-=|Ho.-")
# Kept dice have a frame of their own, so that it does not take colour to tell them apart.
_THROWN_FRAME, _KEPT_FRAME = "╭─╮│╰╯", "╔═╗║╚╝"
_KEPT, _COASTER = "yellow", "yellow"
_DIE_WIDTH = 10


def drawable(text: str, ascii_only: bool) -> str:
    return text.translate(_ASCII) if ascii_only else text


def dice_row(kept: Dice, thrown: Sequence[int] | None, ascii_only: bool) -> Text:
    """The kept dice set aside on the left, then those just thrown, or the cup if they are under it."""
    pictures = [(_die(face, _KEPT_FRAME), _KEPT) for face in kept]
    if kept:
        pictures.append(([" "] * len(_CUP), ""))
    if thrown is None:
        pictures.append((list(_CUP), "dark_orange3"))
    else:
        pictures += [(_die(face, _THROWN_FRAME), "bold") for face in thrown]
    rows = [
        Text(" ").join([Text(" "), *(Text(drawable(lines[row], ascii_only), style) for lines, style in pictures)])
        for row in range(len(_CUP))
    ]
    return Text("\n", no_wrap=True, overflow="crop").join(rows)


def dice_fit(count: int, width: int) -> bool:
    return (count + 1) * _DIE_WIDTH - 6 <= width


def scoreboard(game: Game, story: Story, ascii_only: bool) -> Table | None:
    """Coasters, horses, lost halves and who is safe, as the round begins; None while there is nothing to show."""
    board = game.referee.score.board(game.round.score)
    rows = [(name, _standing(game, board, seat, story)) for seat, name in enumerate(game.players)]
    if board.get("stack"):
        rows.insert(0, (story.say("terminal.stack"), [_coasters(board["stack"])]))
    table = Table.grid(padding=(0, 2), pad_edge=True)
    for name, parts in rows:
        if shown := [(drawable(text, ascii_only), style) for text, style in parts]:
            table.add_row(Text(name), Text("  ").join(Text(*part) for part in shown))
    return table if table.row_count else None


def _standing(game: Game, board: dict[str, Any], seat: int, story: Story) -> list[tuple[str, str]]:
    return list(_marks(board, seat, story)) if seat in game.round.order else [(story.say("terminal.safe"), "green")]


def _marks(board: dict[str, Any], seat: int, story: Story) -> Iterator[tuple[str, str]]:
    if "tokens" in board:
        yield _coasters(board["tokens"][seat])
    if seat in board.get("halves_lost", ()):
        yield story.say("terminal.lost-a-half"), "red"
    if "horses" in board and board["final"]:
        horses = board["horses"][seat]
        track = "●" * horses + "○" * (board["horses_to_lose"] - horses)
        yield f"{track} {story.say('terminal.horses', count=horses)}", "red" if horses else ""


def _coasters(count: int) -> tuple[str, str]:
    return f"{count:2} {'●' * count}", _COASTER if count else "dim"


def _die(face: int, frame: str) -> list[str]:
    top_left, edge, top_right, side, bottom_left, bottom_right = tuple(frame)
    middle = [f"{side} {pips} {side}" for pips in _PIPS[face]]
    return [top_left + edge * 7 + top_right, *middle, bottom_left + edge * 7 + bottom_right]
