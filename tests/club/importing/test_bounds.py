"""Small files that would cost hours or gigabytes. Each is far enough out that a fault meets the suite's timeout."""

import io
import zipfile

import pytest

from dicecup.club.importing.player_lists import NameSplitter
from dicecup.club.importing.read import read_sheet
from dicecup.errors import DicecupError
from dicecup.sheets.grid import Sheet
from dicecup.sheets.xlsx_file import write_xlsx

HEADINGS, ROW = ["date", "loser", "players", "note"], ["2026-01-15", "Anna", "Anna, Ben", "a note"]
SHEET, STRINGS, STYLES = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml"


def workbook(part, old, new, rows=1, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    plain = zipfile.ZipFile(io.BytesIO(write_xlsx(Sheet("Games", HEADINGS, [ROW] * rows))))
    with zipfile.ZipFile(out, "w", method) as copy:
        assert old in plain.read(part)
        for name in plain.namelist():
            copy.writestr(name, plain.read(name).replace(old, new) if name == part else plain.read(name))
    return out.getvalue()


def refusal(data):
    with pytest.raises(DicecupError) as raised:
        read_sheet(data, "UTC")
    return raised.value.code


def players(data):
    return [game.players for game in read_sheet(data, "UTC").games]


def test_a_long_run_of_spaces_is_passed_once():
    cell = "Anna" + " " * 1_000_000 + "Ben and Carl"
    assert [name.split() for name in NameSplitter([]).split(cell)] == [["Anna", "Ben"], ["Carl"]]


def test_spaces_in_a_cell_change_nothing():
    spaced = b"Anna," + b" " * 20_000 + b"Ben"
    assert players(workbook(STRINGS, b"Anna, Ben", spaced)) == [("anna", "ben")]
    assert players(b"date;loser;players\n2026-01-15;Anna;" + spaced) == [("anna", "ben")]


def test_a_long_note_is_let_be_and_a_long_list_is_never_cut_in_silence():
    assert players(workbook(STRINGS, b"a note", b"blah " * 6_000)) == [("anna", "ben")]
    assert refusal(workbook(STRINGS, b"Anna, Ben", b"Anna, Ben" + b"," * 9_000 + b"Carl")) == "sheet-name"


@pytest.mark.parametrize(
    ("part", "before", "filler", "times"),
    [
        (SHEET, b"</row></sheetData>", b"<c/>", 150_000),
        (SHEET, b"</sheetData>", b"<row/>", 1_000_000),
        (SHEET, b"<sheetData>", b"<x/>", 300_000),
        (STYLES, b"</cellXfs>", b"<xf/>", 300_000),
        (STRINGS, b"</sst>", b"<si/>", 1_000_000),
        (STRINGS, b"a note", b"x", 2_000_000),
    ],
    ids=["cells", "rows", "strays", "styles", "strings", "text"],
)
@pytest.mark.slow
def test_a_workbook_that_unfolds_is_refused(part, before, filler, times):
    assert refusal(workbook(part, before, filler * times + before)) == "sheet-too-intricate"


def test_one_long_cell_counts_each_time_that_it_is_used():
    assert refusal(workbook(STRINGS, b"a note", b"x" * 900_000, rows=300)) == "sheet-too-big"


def test_a_part_that_holds_no_cells_is_never_unpacked():
    assert players(workbook("xl/theme/theme1.xml", b"</a:theme>", b"<x/>" * 1_000_000)) == [("anna", "ben")]


def test_entities_and_odd_packing_are_refused():
    assert refusal(workbook(STRINGS, b"<sst", b'<!DOCTYPE sst [<!ENTITY a "b">]><sst')) == "sheet-unreadable"
    assert refusal(workbook(STRINGS, b"Anna", b"Anna", method=zipfile.ZIP_BZIP2)) == "sheet-unreadable"


def test_a_line_of_nothing_but_separators_is_refused():
    assert refusal(b"date,loser,players\n" + b"," * 2_000_000) == "sheet-too-intricate"
