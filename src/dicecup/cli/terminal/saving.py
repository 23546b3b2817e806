"""The file that a game is saved to, and the one that it is resumed from."""

from collections import deque
from pathlib import Path
from typing import NamedTuple

from dicecup.cli.files import STANDARD_STREAM, read_input, write_output
from dicecup.errors import DicecupError
from dicecup.games.game import Game
from dicecup.record import read_records, write_record
from dicecup.record.text import decoded_lines, numbered_lines

# A record does not say whose dice they were, so a comment on its first line does.
_REAL_DICE = "  # real dice"


class Resumed(NamedTuple):
    file: str
    game: Game
    real: bool
    lines_before: list[str]


def resume(file: str) -> Resumed:
    """The last game of a file."""
    data = read_input(file)
    (record,) = deque(read_records(data), maxlen=1)
    if record.abandoned:
        raise DicecupError("resume-abandoned", line=record.line)
    lines = decoded_lines(data)
    real = lines[record.line - 1].rstrip().endswith(_REAL_DICE.strip())
    return Resumed(file, record.game, real, lines[: record.line - 1])


class SaveFile:
    """Holds the game as it stands after every move, below the games that the file held already."""

    def __init__(self, name: str, resumed: Resumed | None, real: bool) -> None:
        self.name = name
        self._real = real
        path = Path(name)
        # What is written to a stream cannot be written over, so a stream gets the game once, at the end.
        self._is_stream = name == STANDARD_STREAM or path.is_fifo() or path.is_char_device()
        self._before = "" if self._is_stream or not path.is_file() else _text_to_keep(name, resumed)
        same_file = resumed and _is_same(name, resumed.file)
        self._written = resumed.game if resumed and same_file else None

    def update(self, game: Game) -> None:
        if not self._is_stream:
            self.finish(game)

    def finish(self, game: Game) -> None:
        if game is self._written:
            return
        first_line, _, rest = write_record(game).partition("\n")
        text = f"{self._before}{first_line}{_REAL_DICE if self._real else ''}\n{rest}"
        if self.name == STANDARD_STREAM:
            print(text, end="")
        else:
            write_output(self.name, text.encode())
        self._written = game


def _is_same(name: str, other: str) -> bool:
    return Path(name).resolve() == Path(other).resolve()


def _text_to_keep(name: str, resumed: Resumed | None) -> str:
    if resumed and _is_same(name, resumed.file):
        return "".join(f"{line}\n" for line in resumed.lines_before)
    data = read_input(name)
    try:
        if any(numbered_lines(data)):
            deque(read_records(data), maxlen=0)
    except DicecupError:
        raise DicecupError("save-not-a-record", file=name) from None
    text = "\n".join(decoded_lines(data)).rstrip()
    return f"{text}\n\n" if text else ""
