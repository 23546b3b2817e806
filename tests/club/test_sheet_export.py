import csv
import io
import re
from datetime import date, datetime
from functools import partial

import openpyxl
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from dicecup.club.nights import Period
from dicecup.club.people import key_of, tidy
from dicecup.club.sheet_export import make_sheet
from dicecup.errors import DicecupError
from dicecup.sheets.grid import Sheet
from dicecup.sheets.writing import write_sheet
from dicecup.words import LANGUAGES, say
from tests.support.club_entries import played
from tests.support.clubs import Book, workbook

AWKWARD = [
    *("=1+1", "@x", "+49 170", "-", "-x", "'=1", "'t Hooft", "007", "1.5", "TRUE", "#N/A", "Mai 3", "_x0041_"),
    *("<r>x</r>", "<r>&", "</r>", "{=1}"),
    *("_x000D_", "_x005F_", "ax005F_b", "_x000D_x000D_", "_x005F_x000D_", "_xFFFF_", "<r>_x000D_", "_xD800_"),
    *(
        "Meier, Hans",
        'Al "Ace" B',
        '"',
        'a" ,b',
        "Tom & Jo",
        "a;b",
        "A/B",
        "Jürgen 🍺",
        "שרה",
        "<b>",
        "Datum",
        "x\uffff",
    ),
]


def exported(club, file_format, contents="results", language="en"):
    return write_sheet(make_sheet(club, contents, Period(), lambda key: say(key, language), date.max), file_format)


def csv_rows(data):
    assert data.startswith(b"\xff\xfe")
    return list(csv.reader(io.StringIO(data.decode("utf-16"), newline=""), csv.excel_tab))


def xlsx_cells(data):
    return list(openpyxl.load_workbook(io.BytesIO(data)).active.iter_rows())


@pytest.fixture(scope="module")
def awkward():
    club = Book()
    for name, other in zip(AWKWARD, AWKWARD[1:] + AWKWARD[:1], strict=True):
        club.enter([name, other], name)
    return club


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_awkward_names_come_back_unchanged(awkward, file_format, language):
    other = Book()
    other.take(exported(awkward, file_format, language=language))
    assert other.games() == awkward.games()


def test_a_text_that_needs_the_whole_workbook_in_memory_is_refused_in_a_huge_one():
    sheet = Sheet("Games", ["Loser"], [("Anna",)] * 100_000 + [("_x000D_x000D_",)])
    with pytest.raises(DicecupError, match="sheet-awkward-text") as raised:
        write_sheet(sheet, "xlsx")
    assert raised.value.facts == {"text": "_x000D_x000D_"}
    assert csv_rows(write_sheet(sheet, "csv"))[-1] == ["_x000D_x000D_"]


def test_a_csv_export_that_was_saved_again_as_a_workbook_has_the_same_names(awkward):
    def as_excel_saves(cell):
        return re.sub("_(?=x[0-9A-F]{4}_)", "_x005F_", cell).replace("\uffff", "_xFFFF_")

    rows = [list(map(as_excel_saves, row)) for row in csv_rows(exported(awkward, "csv"))]
    other = Book()
    other.take(workbook(Results=rows))
    assert other.games() == awkward.games()


@given(
    st.lists(st.text(" \"',;=-/&+a1\u00a0é，und", min_size=1, max_size=6) | st.text(max_size=5), min_size=2, max_size=4)
)
@example(["Datum", "Verlierer"])
def test_any_names_come_back_unchanged(names):
    club, other = Book(), Book()
    try:
        assume(len({key_of(tidy(name)) for name in names}) == len(names))
    except DicecupError:
        assume(False)
    club.enter(names, names[0])
    other.take(exported(club, "csv"))
    assert other.games() == club.games()


@pytest.mark.parametrize("contents", ["results", "standings"])
def test_no_name_becomes_a_formula_or_a_number(awkward, contents):
    for row in xlsx_cells(exported(awkward, "xlsx", contents)):
        assert row[1].data_type == "s"
        assert not any(cell.data_type in "fe" for cell in row)
    names = [row[1] for row in csv_rows(exported(awkward, "csv", contents))]
    assert not any(re.match(r"[-=+@#\d]|TRUE|Mai", name) for name in names)
    assert {"'=1+1", "'@x", "'t Hooft", "Jürgen 🍺"} <= set(names)


def test_results_have_the_night_and_the_time_on_the_clubs_clock():
    club = Book(zone="Europe/Berlin")
    club.log(played(when="2026-01-15 23:30"))
    assert csv_rows(exported(club, "csv", language="de")) == [
        ["Datum", "Verlierer", "Spieler", "Spiel", "Beendet"],
        ["2026-01-15", "Anna", "Anna, Ben", "Schocken", "2026-01-16 00:30"],
    ]
    values = [cell.value for cell in xlsx_cells(exported(club, "xlsx"))[1]]
    assert values == [datetime(2026, 1, 15), "Anna", "Anna, Ben", "Schock", datetime(2026, 1, 16, 0, 30)]


def test_standings_are_numbers_in_xlsx_and_have_no_decimal_mark_in_csv():
    club = Book()
    club.log(played(["Anna", "Ben", "Cem", "Dan"], feats={"Anna": {"schock-aus": 2}}))
    export = partial(exported, club, contents="standings")
    headings, *_, last = [[cell.value for cell in row] for row in xlsx_cells(export("xlsx"))]
    anna = dict(zip(headings, last, strict=True))
    assert (anna["Name"], anna["Expected losses"], anna["Losses spared"], anna["Schock aus"]) == (
        "Anna",
        0.25,
        -0.75,
        2,
    )
    headings, *_, last = csv_rows(export("csv"))
    anna = dict(zip(headings, last, strict=True))
    assert (anna["Losses"], anna["Expected losses × 100"], anna["Losses spared × 100"]) == ("1", "25", "-75")


@pytest.mark.parametrize("contents", ["results", "standings"])
def test_a_club_without_games_exports_its_headings(contents):
    assert len(csv_rows(exported(Book(), "csv", contents))) == len(xlsx_cells(exported(Book(), "xlsx", contents))) == 1
