"""A workbook's archive, which refuses a part before the XML parser can build too much from it."""

import io
import zipfile
from typing import IO, Any
from xml.parsers import expat

from dicecup.errors import DicecupError, TooLarge

_MOST_PARTS = 10_000
_PART_SIGNATURE = b"PK\x01\x02"
# Real workbooks hold about one element for each byte of the file, and those made to unfold hold hundreds.
_ELEMENTS_A_BYTE = 4
_ELEMENTS_OF_ANY_FILE = 500_000
# Rows and shared strings are dropped as they are read. Every other element stays, at about a kilobyte.
_DROPPED = ("row", "si", "table-row")
_MOST_IN_A_ROW = 100_000
_MOST_KEPT = 200_000
_LONGEST_ELEMENT = 1_000_000
_PIECE = 1 << 16
# Strict Open XML differs from the usual kind in these names alone, as far as cells' values go.
_STRICT_NAMES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/": b"http://schemas.openxmlformats.org/spreadsheetml/2006/",
    b"http://purl.oclc.org/ooxml/officeDocument/": b"http://schemas.openxmlformats.org/officeDocument/2006/",
}


class Archive(zipfile.ZipFile):
    """Only the parts that are opened count, and they count each time."""

    def __init__(self, data: bytes, most_unpacked: int) -> None:
        self.bytes_left = most_unpacked
        self.elements_left = _ELEMENTS_OF_ANY_FILE + _ELEMENTS_A_BYTE * len(data)
        self.kept_left = _MOST_KEPT
        self.merged: list[str] = []  # such as A2:A4; openpyxl drops these when it reads row by row
        if data.count(_PART_SIGNATURE) > _MOST_PARTS:
            raise TooLarge("sheet-too-intricate")
        super().__init__(io.BytesIO(data))

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        part = self.getinfo(name) if isinstance(name, str) else name
        # No spreadsheet uses another method, and zipfile cannot unpack those piece by piece.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise DicecupError("sheet-unreadable")
        if part.file_size > self.bytes_left:
            raise TooLarge("sheet-too-big")
        return io.BufferedReader(_CountedPart(super().open(part), self))


class _CountedPart(io.RawIOBase):
    def __init__(self, part: IO[bytes], archive: Archive) -> None:
        self._part = part
        self._archive = archive
        self._unread = b""
        self._elements = 0
        self._bytes_of_element = 0
        self._row_depth = 0
        self._row_began = 0
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.StartDoctypeDeclHandler = self._refuse_entities

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        unread = self._unread or self._next_piece()
        piece, self._unread = unread[: len(buffer)], unread[len(buffer) :]
        buffer[: len(piece)] = piece
        return len(piece)

    def _next_piece(self) -> bytes:
        piece, before, archive = self._part.read(_PIECE), self._elements, self._archive
        self._parser.Parse(piece)
        archive.bytes_left -= len(piece)
        archive.elements_left -= self._elements - before
        self._bytes_of_element = 0 if self._elements > before else self._bytes_of_element + len(piece)
        in_row = self._elements - self._row_began if self._row_depth else 0
        if archive.bytes_left < 0:
            raise TooLarge("sheet-too-big")
        is_spent = archive.elements_left < 0 or archive.kept_left < 0
        if is_spent or in_row > _MOST_IN_A_ROW or self._bytes_of_element > _LONGEST_ELEMENT:
            raise TooLarge("sheet-too-intricate")
        if not before:
            for strict, usual in _STRICT_NAMES.items():
                piece = piece.replace(strict, usual)
        return piece

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._row_depth:
            self._row_depth += 1
        elif name.rpartition(":")[2] in _DROPPED:
            self._row_depth, self._row_began = 1, self._elements
        else:
            self._archive.kept_left -= 1
            if name.endswith("mergeCell"):
                self._archive.merged.append(attributes.get("ref", ""))

    def _end(self, _: str) -> None:
        if self._row_depth:
            self._row_depth -= 1

    def _refuse_entities(self, *_: object) -> None:
        raise DicecupError("sheet-unreadable")
