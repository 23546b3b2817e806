"""OpenDocument spreadsheets, whose cells are plain XML. Their libraries build the whole tree, or are compiled."""

import re
from datetime import datetime, time
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]

from dicecup.errors import TooLarge
from dicecup.sheets.grid import MAX_COLUMNS, MAX_GAMES, Cell, Grid, Merged, NumberedRow, bounded, unguarded
from dicecup.sheets.workbook_limits import MAX_CELLS, MAX_UNPACKED_BYTES, Allowance, reading
from dicecup.sheets.xlsx_archive import Archive

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_GAPS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_DURATION = re.compile(r"PT(\d+)H(\d+)M")


def read_ods(data: bytes) -> list[Grid]:
    grids: list[Grid] = []
    hiding_styles = set()
    sheet, allowance = _Sheet(), Allowance(MAX_CELLS)
    with reading(), Archive(data, MAX_UNPACKED_BYTES).open("content.xml") as xml:
        for _, node in iterparse(xml):
            if node.tag == f"{_TABLE}table-row":
                sheet.add(node, allowance)
                node.clear()
            elif node.tag == f"{_TABLE}table":
                is_hidden = node.get(f"{_TABLE}style-name") in hiding_styles
                grids.append(Grid(node.get(f"{_TABLE}name", ""), sheet.rows, sheet.merged, is_hidden))
                sheet = _Sheet()
            elif node.tag == f"{_STYLE}style" and any(part.get(f"{_TABLE}display") == "false" for part in node):
                hiding_styles.add(node.get(f"{_STYLE}name"))
    return grids


class _Sheet:
    def __init__(self) -> None:
        self.rows: list[NumberedRow] = []
        self.merged: list[Merged] = []
        self._line = 1

    def add(self, row: Element, allowance: Allowance) -> None:
        """Like cells and rows are written once with a count, the empty ones up to the sheet's very edge."""
        cells: list[Cell] = []
        column, line = 0, self._line
        for node in row:
            value, times = _value(node), _count(node, "columns-repeated")
            if value is not None and column < MAX_COLUMNS:
                cells += [None] * (column - len(cells)) + [value] * min(times, MAX_COLUMNS - column)
                down, across = _count(node, "rows-spanned"), _count(node, "columns-spanned")
                if down * across > 1:
                    self.merged.append(Merged(range(line, line + down), range(column, column + across)))
            column += times
        self._line += _count(row, "rows-repeated")
        if cells:
            if len(self.rows) + self._line - line > 2 * MAX_GAMES:
                raise TooLarge("sheet-too-big")
            allowance.spend(cells, self._line - line)
            self.rows += [(repeated, cells) for repeated in range(line, self._line)]


def _count(node: Element, what: str) -> int:
    return max(int(node.get(f"{_TABLE}number-{what}", 1)), 1)


def _value(cell: Element) -> Cell:
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "currency" | "percentage":
            return float(cell.attrib[f"{_OFFICE}value"])
        case "date":
            return datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"])
        case "time" if clock := _DURATION.match(cell.attrib[f"{_OFFICE}time-value"]):
            return time(int(clock[1]) % 24, int(clock[2]))
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value") == "true"
    return unguarded(bounded("\n".join(map(_text, cell.findall(f"{_TEXT}p"))))) or None


def _text(node: Element) -> str:
    return _GAPS.get(node.tag, node.text or "") + "".join(_text(part) + (part.tail or "") for part in node)
