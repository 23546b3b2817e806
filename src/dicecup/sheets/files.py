"""What kind of file some bytes are, told by their content alone."""

import re

from dicecup.errors import DicecupError, TooLarge
from dicecup.sheets.grid import MAX_FILE_BYTES

_OTHER_KINDS = {
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"{\\rtf": "RTF",
    b"SQLite format": "SQLite",
}
_OTHER_ARCHIVES = {b"Index/Document.iwa": "Numbers", b"word/document.xml": "Word"}
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+(?:[]{["]|\d++\s*+,))')
_MARKUP = re.compile(r"\s*+<(?:(\?xml)|!doctype|html|table)", re.IGNORECASE)


def is_json(data: bytes) -> bool:
    return bool(_JSON.match(_beginning(data)))


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def check_is_sheet(data: bytes) -> None:
    """Refuses what people take for a spreadsheet, by its name."""
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge("sheet-too-big")
    kinds = [kind for start, kind in _OTHER_KINDS.items() if data.startswith(start)]
    kinds += [kind for part, kind in _OTHER_ARCHIVES.items() if is_workbook(data) and part in data]
    if markup := _MARKUP.match(_beginning(data)):
        kinds.append("XML" if markup[1] else "HTML")
    if kinds:
        raise DicecupError("sheet-other-kind", kind=kinds[0])


def _beginning(data: bytes) -> str:
    return data[:200].decode("ascii", "ignore").replace("\0", "")
