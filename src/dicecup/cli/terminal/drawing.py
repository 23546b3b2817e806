"""Dice, the cup and the score, drawn with characters."""

from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from dicecup.cli.terminal.story import Story
from dicecup.games.dice import Dice
from dicecup.games.game import Game
from dicecup.games.scoreboard import Look, Scoreboard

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
_KEPT, _PILE = "yellow", "yellow"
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
    """Each seat's marks and who is safe, as the round begins; None while there is nothing to show."""
    board = game.scoreboard
    rows = [(name, _standing(game, board, seat, story)) for seat, name in enumerate(game.players)]
    if board.stack:
        rows.insert(0, (story.say("terminal.stack"), [_pile(board.stack)]))
    table = Table.grid(padding=(0, 2), pad_edge=True)
    for name, parts in rows:
        if shown := [(drawable(text, ascii_only), style) for text, style in parts]:
            table.add_row(Text(name), Text("  ").join(Text(*part) for part in shown))
    return table if table.row_count else None


def _standing(game: Game, board: Scoreboard, seat: int, story: Story) -> list[tuple[str, str]]:
    return list(_marks(board, seat, story)) if seat in game.round.order else [(story.say("terminal.safe"), "green")]


def _marks(board: Scoreboard, seat: int, story: Story) -> Iterator[tuple[str, str]]:
    for mark, counts, out_of in board.marks:
        count = counts[seat]
        words = story.say(f"mark.{mark.name}", count=count)
        if mark.look is Look.PILE:
            yield _pile(count)
        elif out_of:
            yield f"{'●' * count}{'○' * (out_of - count)} {words}", "red" if count else ""
        elif count:
            yield words, "red"


def _pile(count: int) -> tuple[str, str]:
    return f"{count:2} {'●' * count}", _PILE if count else "dim"


def _die(face: int, frame: str) -> list[str]:
    top_left, edge, top_right, side, bottom_left, bottom_right = tuple(frame)
    middle = [f"{side} {pips} {side}" for pips in _PIPS[face]]
    return [top_left + edge * 7 + top_right, *middle, bottom_left + edge * 7 + bottom_right]
