"""Reads a text into games, or says on which line it goes wrong and why."""

import os
import re
from collections.abc import Iterator
from itertools import takewhile

from dicecup.errors import DicecupError
from dicecup.games.catalogue import RULEBOOKS
from dicecup.games.checks import require
from dicecup.games.game import Game
from dicecup.games.position import Phase
from dicecup.record.entries import Throws, read_entry
from dicecup.record.header import GAME, known_keys, read_header
from dicecup.record.lines import ABANDONED, AtLine, HeaderLine, Line, TurnLine, classify, find_player, word
from dicecup.record.model import Record
from dicecup.record.text import excerpt, numbered_lines
from dicecup.record.turns import play_typed

Lines = list[tuple[int, Line]]

_YEAR = re.compile(r"\b20[0-9]{2}\b")
# These could be read as dice, but "2." and "Vier" number a game far more often.
_HEADING = re.compile(r"^\W*[0-9]+[.!)\]]|^(?!covered|dunkel)[^0-9⚀-⚅]*$", re.IGNORECASE)


def read_records(source: bytes | str) -> Iterator[Record]:
    """The games of a text, or of a file's bytes, one at a time. An error has the fact `line`."""
    if isinstance(source, os.PathLike):
        raise DicecupError("record-is-a-path")
    require(source, (str, bytes, bytearray), "source")
    return _records(source)


def _records(source: bytes | str) -> Iterator[Record]:
    sections = _sections(source)
    titles, has_game = next(sections)
    if not has_game:
        raise DicecupError("record-no-game", line=titles[0][0] if titles else 1)
    for lines, is_followed in sections:
        yield _read_game(titles, lines, is_followed)
        titles = []


def read_record(source: bytes | str) -> Record:
    """The game of a text that holds only one."""
    records = read_records(source)
    record = next(records)
    if second := next(records, None):
        raise DicecupError("record-second-game", line=second.line)
    return record


def _sections(source: bytes | str) -> Iterator[tuple[Lines, bool]]:
    """The lines before the first game, then those of each game; with each, whether a game follows."""
    section: Lines = []
    for number, text in numbered_lines(source):
        with AtLine(number):
            line = classify(text)
        if isinstance(line, HeaderLine) and line.key == GAME:
            yield section, True
            section = []
        section.append((number, line))
    yield section, False


def _read_game(titles: Lines, lines: Lines, is_followed: bool) -> Record:
    _refuse_keys(titles)
    header = [(number, line) for number, line in takewhile(_is_header, lines) if isinstance(line, HeaderLine)]
    body = lines[len(header) :]
    game, proof = read_header(header, ends_at=(body or header)[0][0])
    _refuse_turns(titles, game)
    while is_followed and body and _is_title(body[-1][1], game):
        body.pop()

    abandoned = False
    step_lines: list[int] = []
    for number, line in body:
        with AtLine(number):
            if abandoned:
                raise DicecupError("record-after-abandoned")
            if _says_abandoned(line):
                _refuse_if_over(game)
                abandoned = True
            else:
                positions = _play_line(game, line)
                game = positions[-1]
                step_lines += [number] * len(positions)
    return Record(game, abandoned, proof, header[0][0], tuple(step_lines))


def _play_line(game: Game, line: Line) -> list[Game]:
    if isinstance(line, HeaderLine):
        raise DicecupError("record-late-key", key=excerpt(line.key))
    if isinstance(line, str):
        raise DicecupError("record-unreadable-line", text=excerpt(line))
    _refuse_if_over(game)
    if game.turn.throws:
        raise DicecupError("record-after-open-turn", player=game.to_move)
    player = find_player(line.name, game.players)
    if player is None:
        raise DicecupError("unknown-player", name=excerpt(line.name), valid=list(game.players))
    if player != game.to_move:
        if game.round.phase is Phase.LIFT:
            raise DicecupError("lift-first", player=game.to_move)
        if game.round.phase is Phase.ROLL_OFF:
            raise DicecupError("record-roll-off-order", player=game.to_move, other=player)
        raise DicecupError("record-out-of-turn", player=game.to_move, other=player)
    return play_typed(game, line.entry)


def _refuse_if_over(game: Game) -> None:
    if game.over:
        raise DicecupError("game-over", loser=game.loser)


def _is_header(numbered: tuple[int, Line]) -> bool:
    return isinstance(numbered[1], HeaderLine)


def _says_abandoned(line: Line) -> bool:
    return isinstance(line, str) and word(line) == ABANDONED


def _refuse_keys(titles: Lines) -> None:
    for number, line in titles:
        if isinstance(line, HeaderLine) and not _is_prose(line):
            raise DicecupError("record-before-game", line=number)


def _refuse_turns(titles: Lines, game: Game) -> None:
    for number, line in titles:
        if isinstance(line, TurnLine) and find_player(line.name, game.players) and _is_entry(line.entry, game):
            raise DicecupError("record-before-game", line=number)


def _is_title(line: Line, game: Game) -> bool:
    """Whether a line between two games is the title of the second, and not a mistyped turn of the first."""
    if isinstance(line, TurnLine):
        return find_player(line.name, game.players) is None and not _is_entry(line.entry, game)
    if isinstance(line, HeaderLine):
        return _is_prose(line)
    # A turn may have lost its colon, or its name as well.
    starts = [player for player in ("", *game.players) if line.casefold().startswith(player.casefold())]
    rests = (line[len(start) :].lstrip(" ;.,") for start in starts)
    return not _says_abandoned(line) and not any(_is_entry(rest, game) for rest in rests)


def _is_prose(line: HeaderLine) -> bool:
    """Whether the `=` is part of a title: several words before it, which no game has as a key."""
    return "-" in line.key and not any(line.key in known_keys(game) for game in RULEBOOKS)


def _is_entry(text: str, game: Game) -> bool:
    """Whether it has the form of a turn. A 7 may be a slip of the finger, but 2026 is a year."""
    try:
        entry = read_entry(text, game.referee, rolling_off=True)
    except DicecupError as error:
        return error.code == "bad-face" and not _YEAR.search(text) and not _HEADING.search(text)
    return not (isinstance(entry, Throws) and _HEADING.search(text))
