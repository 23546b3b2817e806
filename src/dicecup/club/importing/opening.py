"""Opens a file as grids, and knows dicecup's own: the exports that come back in, and those that belong elsewhere."""

import codecs
import re
from collections.abc import Sequence
from typing import NamedTuple

from dicecup.club.importing.marks import mark_of
from dicecup.club.importing.tables import LINES_TO_SEARCH, weight_as_headings
from dicecup.decoding import encoding_of
from dicecup.errors import DicecupError
from dicecup.sheets.csv_file import SEPARATORS, read_csv
from dicecup.sheets.files import check_is_sheet, is_workbook
from dicecup.sheets.grid import Cell, Grid, shown, text_of
from dicecup.words import LANGUAGES, topic_texts

# The likeliest of the first three is taken. A small sheet has too few letters to tell more apart.
_CODE_PAGES = ("cp1252", "mac-roman", "cp850", "cp1250", "cp1254", "cp1257", "cp1251", "cp1253")
_GUESSED = _CODE_PAGES[:3]
# Western, Central European and Turkish Windows agree on these, and no usual name is misread as them.
SURE_LETTERS = re.compile(r"[\0-\x7fÄÖÜäöüßÉéíóúçëâîô’´]*")
_NO_LETTER = re.compile(r"[^\w\0-\x7f’]")
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
# The keys of the headings with which each export begins.
RESULTS = [f"club.column.{column}" for column in ("date", "loser", "players", "game", "ended")]
KITTY = [f"kitty.column.{column}" for column in ("date", "name", "kind", "amount", "currency", "reason")]
_EXPORTS_ONLY_TO_READ = {
    "sheet-is-standings": [f"club.column.{column}" for column in ("rank", "name", "games", "losses", "expected")],
    "sheet-is-ranking": [f"tournament.sheet.{column}" for column in ("place", "name", "points", "losses", "halves")],
}
_OTHER_OWN_FILES = {
    "sheet-is-phone-backup": re.compile(rb'.{0,20}"format"\s*:\s*"dicecup-phone"', re.DOTALL),
    "sheet-is-record": re.compile(rb"(?:\xef\xbb\xbf)?(?:#.*\s+)*game = [\w-]+\s"),
    "sheet-is-store": re.compile(rb"SQLite format.*dicecup_entries", re.DOTALL),
}


class Opened(NamedTuple):
    """`is_guessed` if the `encoding` is a code page that nobody has chosen."""

    grids: list[Grid]
    encoding: str | None = None
    is_guessed: bool = False

    @property
    def code_page(self) -> str | None:
        return None if str(self.encoding).startswith("utf") else self.encoding


def open_file(data: bytes, encoding: str | None, heading_line: int | None) -> Opened:
    check_is_sheet(data)
    if is_workbook(data):
        from dicecup.sheets.workbooks import read_workbook  # A phone's first download lacks its library.

        return Opened(read_workbook(data))
    name = encoding or encoding_of(data, _GUESSED)
    if name is None:
        raise DicecupError("sheet-not-text")
    try:
        text = data.decode(name, "replace").removeprefix("\ufeff")
    except (LookupError, ValueError):
        raise DicecupError("sheet-no-such-encoding", value=shown(name), names=["utf-8", *_CODE_PAGES]) from None
    grid = read_csv(text, _line_of_headings(text, heading_line))
    return Opened([grid], codecs.lookup(name).name, not encoding and name in _GUESSED)


def check_belongs_here(data: bytes) -> None:
    for code, beginning in _OTHER_OWN_FILES.items():
        if beginning.match(data[:4096]):
            raise DicecupError(code)


def is_own_export(headings: Sequence[Cell], is_whole_file: bool) -> bool:
    """Of results or of the kitty. Any other export is refused, with what to take instead."""
    found = [mark_of(text_of(heading).partition(" × ")[0]) for heading in headings]

    def begin_with(keys: list[str]) -> bool:
        return any(found[: len(keys)] == [mark_of(_headings(language)[key]) for key in keys] for language in LANGUAGES)

    for code, keys in _EXPORTS_ONLY_TO_READ.items():
        if is_whole_file and begin_with(keys):
            raise DicecupError(code)
    return begin_with(RESULTS) or begin_with(KITTY)


def _headings(language: str) -> dict[str, str]:
    """Each file is read by a new process, which would take long to load all texts."""
    return topic_texts(language, "club") | topic_texts(language, "kitty") | topic_texts(language, "tournament")


def spelled_in_each(names: list[str], encoding: str) -> dict[str, list[str]]:
    """The names as each code page gives them, where that differs from those before it."""
    spellings: dict[str, list[str]] = {}
    for other in dict.fromkeys([encoding, *_CODE_PAGES, "utf-8"]):
        spelled = [shown(name.encode(encoding, "replace").decode(other, "replace")) for name in names]
        if spelled not in spellings.values() and (other == encoding or not _NO_LETTER.search("".join(spelled))):
            spellings[other] = spelled
    return spellings


def _line_of_headings(text: str, chosen: int | None) -> str:
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=LINES_TO_SEARCH)[:LINES_TO_SEARCH]
    if chosen and chosen <= len(lines) and _SEPARATOR.search(lines[chosen - 1]):
        return lines[chosen - 1]
    split = {line: _SEPARATOR.split(line[:2_000]) for line in lines if _SEPARATOR.search(line) and line[:4] != "sep="}
    return max(split, key=lambda line: weight_as_headings(split[line]), default="")
