"""What kind of line a line is, and how names are quoted in it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import TracebackType

from dicecup.errors import DicecupError
from dicecup.names import name_key, normalised
from dicecup.record.text import excerpt

ABANDONED = "abandoned"

_CURLY = "“”„‟"
_NEEDS_QUOTES = re.compile(f'[,:=#"]|^[{_CURLY}]')
_STRAIGHT_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*+(?=[,:#]|$)')
_CURLY_QUOTED = re.compile(rf'["{_CURLY}]((?:[^"{_CURLY}\\]|\\.)*+)["{_CURLY}]\s*+(?=[,:#]|$)')
_ESCAPED_CURLY = re.compile(rf"(\\\\)|\\[{_CURLY}]")
_BARE_SPEAKER = re.compile(r"[^:=#]*")
_BARE_LISTED = re.compile(r"[^,#]*")
_STRAIGHTENED = str.maketrans(_CURLY + "‘’‚", '"' * len(_CURLY) + "'" * 3)
_SPACE = re.compile(r"\s*")
_DATE = r"[0-9]{1,4}[./-] ?[0-9]{1,2}(?:[./-](?: ?[0-9]{2,4})?)?"
_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:\s?[ap]\.?\s?m\.?|\sUhr)?"
_WHEN = rf"(?:{_DATE},?\s)?{_TIME}(?:,?\s{_DATE})?"
# What a chat puts before the sender when messages are copied or exported, and after one that was edited.
_TIME_STAMP = re.compile(rf"\u200e?(?:\[{_WHEN}\]|{_WHEN}\s[-–])\s+(?:~\s)?", re.IGNORECASE)
_EDITED = re.compile(r"<[^<>]{1,60}>$")
_HEADER = re.compile(r"(\w[\w\s\-‐‑–]*+)=(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class HeaderLine:
    key: str
    value: str
    """As typed, with its comment: only a list of names knows whether a `#` is inside quotes."""


@dataclass(frozen=True, slots=True)
class TurnLine:
    name: str
    entry: str


Line = HeaderLine | TurnLine | str


class AtLine:
    """Gives its line to any error raised inside it. It is entered for every line, where `contextmanager` is slow."""

    def __init__(self, number: int) -> None:
        self._number = number

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, DicecupError):
            error.facts["line"] = self._number


@lru_cache(maxsize=16384)
def classify(line: str) -> Line:
    """A header, a turn, or else the line's bare text."""
    if stamp := _TIME_STAMP.match(line):
        return _message(_EDITED.sub("", line[stamp.end() :]))
    return _classify(line)


def _message(text: str) -> Line:
    """A chat's message is its sender's turn, unless it is a line of a record by itself."""
    line = _classify(text)
    if not isinstance(line, TurnLine):
        return line
    inner = _classify(line.entry)
    return line if isinstance(inner, str) and word(inner) != ABANDONED else inner


def _classify(line: str) -> Line:
    if header := _HEADER.match(line):
        return HeaderLine(word(header[1]), header[2].strip())
    name, end = _name_at(line, 0, _BARE_SPEAKER)
    if line[end : end + 1] == ":":
        return TurnLine(name, uncommented(line[end + 1 :]))
    return uncommented(line)


def uncommented(text: str) -> str:
    return text.partition("#")[0].strip()


def word(text: str) -> str:
    """A key or a value as it is written: `Bar Dice` and `"bar_dice"` are `bar-dice`."""
    bare = normalised("NFKC", uncommented(text)).strip(f'"{_CURLY}')
    return re.sub(r"(?<=\w)[\s_\-‐–]+", "-", bare.casefold())


def read_names(text: str) -> list[str]:
    """The names of a list such as `Anna, "Ben, Jr."  # a comment`. A comma at its end is let pass."""
    names = []
    position = 0
    while position < len(text) and text[position] != "#":
        is_quoted = _quoted_at(text, position) is not None
        name, position = _name_at(text, position, _BARE_LISTED)
        if not is_quoted and name.startswith('"'):
            raise DicecupError("record-bad-quotes", text=excerpt(name))
        if not is_quoted and (":" in name or "=" in name):
            raise DicecupError("record-name-needs-quotes", text=excerpt(name))
        names.append(name)
        position = _end_of(_SPACE, text, position + (text[position : position + 1] == ","))
    return names


def find_player(typed: str, players: Sequence[str]) -> str | None:
    """The player meant, whatever the letter case, the Unicode form, or an editor's curling of an apostrophe."""
    if typed in players:
        return typed
    for key in (name_key, lambda name: name_key(name.translate(_STRAIGHTENED))):
        wanted = key(typed)
        matches = [player for player in players if key(player) == wanted]
        if len(matches) == 1:
            return matches[0]
    return None


def write_name(name: str) -> str:
    """In quotes if it holds the notation's own signs, or begins with what a reader would take for a quote."""
    return json.dumps(name, ensure_ascii=False) if _NEEDS_QUOTES.search(name) else name


def _name_at(text: str, start: int, bare: re.Pattern[str]) -> tuple[str, int]:
    """The name that begins at `start`, and where what follows it begins."""
    if quoted := _quoted_at(text, start):
        return _unescape(quoted[1]), quoted.end()
    end = _end_of(bare, text, start)
    return text[start:end].strip(), end


def _quoted_at(text: str, start: int) -> re.Match[str] | None:
    return _STRAIGHT_QUOTED.match(text, start) or _CURLY_QUOTED.match(text, start)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _unescape(quoted: str) -> str:
    straightened = _ESCAPED_CURLY.sub(lambda match: match[1] or '\\"', quoted)
    try:
        return str(json.loads(f'"{straightened}"', strict=False))
    except ValueError:
        raise DicecupError("record-bad-quotes", text=excerpt(quoted)) from None
