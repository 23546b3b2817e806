import codecs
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
        *("a;b", "a;=1+1", "a,'=1", "Freilos", "?", "dito", "Summe", "Uwe (Gast)"),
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


def csv_rows(data, separator=","):
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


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


def test_a_workbook_that_would_pass_excels_last_row_is_refused():
    with pytest.raises(DicecupError, match="sheet-past-last-row"):
        write_sheet(Sheet("Games", ["Loser"], [("Anna",)] * 1_048_576), "xlsx")


def test_no_formula_begins_where_a_spreadsheet_of_another_language_splits_the_line(awkward):
    assert not re.search(r'[,;]"?[-=+@]', exported(awkward, "csv").decode())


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
@example([",", ";"])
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
    assert [row[:-1] for row in csv_rows(exported(club, "csv", language="de"), ";")] == [
        ["Datum", "Verlierer", "Spieler", "Spiel", "Beendet"],
        ["2026-01-15", "Anna", "Anna, Ben", "Schocken", "2026-01-16 00:30"],
    ]
    values = [cell.value for cell in xlsx_cells(exported(club, "xlsx"))[1][:-1]]
    assert values == [datetime(2026, 1, 15), "Anna", "Anna, Ben", "Schock", datetime(2026, 1, 16, 0, 30)]


def test_standings_are_numbers_in_xlsx_and_plain_decimals_in_csv():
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
    assert csv_rows(export("csv"))[-1][3:6] == ["1", "0.25", "-0.75"]
    assert csv_rows(export("csv", language="de"), ";")[-1][3:6] == ["1", "0,25", "-0,75"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_results_keep_their_feats_and_come_back_as_the_same_games(file_format, language):
    club, other = Book(), Book()
    club.log(played(["Anna", "Ben"], feats={"Anna": {"schock-aus": 2}, "Ben": {"schock-aus": 1}}))
    other.take(exported(club, file_format, language=language))
    assert [list(result.feats.values()) for result in other.results] == [[{"schock-aus": 2}, {"schock-aus": 1}]]
    club.correct(1, loser="Ben")
    assert other.take(exported(club, file_format, language=language)).games == 0
    assert other.games() == club.games()


@pytest.mark.parametrize(("currency", "written"), [("EUR", "12,50"), ("JPY", "1250"), ("KWD", "1,250")])
@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_the_kitty_has_its_currencys_decimals_and_comes_back(currency, written, file_format):
    club, other = Book(), Book()
    club.take(f"Datum;Name;Art;Betrag;Währung;Grund\n1.5.26;Anna;Strafe;{written};{currency};=spät")
    assert csv_rows(exported(club, "csv", "kitty", "de"), ";")[1][3:6] == [written, currency, "'=spät"]
    (anna,) = other.take(exported(club, file_format, "kitty")).people
    assert (anna.owes, other.currency) == (1250, currency)


def test_the_csv_files_of_earlier_releases_still_import():
    results = "Date\tLoser\tPlayers\tGame\tEnded\r\n2026-01-15\t'=1\tAnna, =1\tSchock\t2026-01-16 00:30\r\n"
    kitty = (
        "Datum\tName\tArt\tBetrag × 100\tWährung\tGrund\r\n"
        "2026-01-15\t'=1\tSpiel verloren\t350\tEUR\t\r\n2026-01-15\t'=1\tZahlung\t100\tEUR\t\r\n"
    )
    club = Book()
    club.take(results.encode("utf-16"))
    (person,) = club.take(kitty.encode("utf-16")).people
    assert (person.name, person.losses, person.owes) == ("=1", 1, 250)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_exported_standings_are_known_for_what_they_are(awkward, file_format, language):
    with pytest.raises(DicecupError, match="sheet-is-standings"):
        Book().take(exported(awkward, file_format, "standings", language))


@pytest.mark.parametrize("contents", ["results", "standings"])
def test_a_club_without_games_exports_its_headings(contents):
    assert len(csv_rows(exported(Book(), "csv", contents))) == len(xlsx_cells(exported(Book(), "xlsx", contents))) == 1
