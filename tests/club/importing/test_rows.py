"""One sheet however it was saved, and what is said of a wrong row or a wrong file."""

import io
import random
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest

from dicecup.errors import DicecupError
from dicecup.sheets import workbooks
from tests.club.importing.reading import (
    LIST,
    doubts,
    notes,
    people,
    read,
    reading,
    refused,
    short,
)
from tests.support.clubs import workbook

FILES = Path(__file__).parent / "files"
GAMES = [("2026-01-15", "Jürgen", ["Anna", "Jürgen", "Mary Ann"]), ("2026-02-03", "Anna", ["Anna", "Jürgen"])]
CLEAN = 'date,loser,players\n2026-01-15,Jürgen,"Anna, Jürgen, Mary Ann"\n2026-02-03,Anna,"Anna, Jürgen"\n'
GERMAN = "Datum;Verlierer;Spieler\n15.01.2026;Jürgen;Anna, Jürgen, Mary Ann\n03.02.2026;Anna;Anna, Jürgen\n"
ROWS = [["Date", "Loser", "Players"], *([date.fromisoformat(day), loser, ", ".join(who)] for day, loser, who in GAMES)]

SAME_GAMES = {
    "clean": CLEAN,
    "german": GERMAN,
    "tabs": GERMAN.replace(";", "\t"),
    "old mac": GERMAN.replace("\n", "\r"),
    **{
        code: GERMAN.replace("\n", "\r\n").encode(code)
        for code in ("cp1252", "cp850", "mac-roman", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")
    },
    "decomposed": CLEAN.replace("ü", "u\u0308"),
    "title": "sep=;\nStammtisch, 2026, Liste, alt\n\n" + GERMAN,
    "empty rows": GERMAN.replace("\n", "\n;;\n \n"),
    "case and spaces": " DATUM ; verlierer: ;Spieler*innen\n15.01.2026 ;JÜRGEN;Anna ,Jürgen, Mary\xa0 Ann\n"
    "3.2.26;anna;anna,jürgen",
    "spaces round quotes": CLEAN.replace(',"', ', "').replace('"\n', '" \n'),
    "other columns": "Nr.;Tag;Spieler;Datum (TT.MM.JJ);Verlierer;Ort\n"
    "1;Do;Anna, Jürgen und Mary Ann;15.1.26;Jürgen;Anker\n"
    "2;Di;Anna & Jürgen;3.2.26;Anna",
    "other separators": 'date,loser,players\n2026-01-15,Jürgen,"Anna\nJürgen\nMary Ann"\n2026-02-03,Anna,Anna/Jürgen',
    "a column a seat": "date,loser,Player 1,Player 2,Player 3\n2026-01-15,Jürgen,Anna,Jürgen,Mary Ann\n"
    "2026-02-03,Anna,Anna,-,Jürgen",
    "a column a person": "Datum;Anna;Jürgen;Mary Ann;Verlierer;bezahlt;Wetter\n15.01.26;x;X;✓;Jürgen;x;kalt\n"
    "03.02.26;1;ja;;Anna;x;\nSumme;2;2;1",
    "people in capitals": "DATE,LOSER,ANNA,JÜRGEN,Mary Ann\n2026-01-15,Jürgen,x,x,x\n2026-02-03,Anna,x,x,",
    "months and headings again": GERMAN.replace("03.02", "Februar 2026\n22.01.2026;;\nDatum;Verlierer;Spieler\n03.02"),
    "xlsx": workbook(Games=ROWS),
    "xlsx with a title and notes": workbook(
        Notes=[["Hello"]], Games=[["Our games"], [], *([None, *row] for row in ROWS)]
    ),
    "a sheet a month": workbook(Jan=ROWS[:2], Feb=[ROWS[0], [datetime(2026, 2, 4, 0, 30), *ROWS[2][1:]]], Mar=ROWS[:1]),
}


def games_of(sheet, **choices):
    return [
        (str(game.night), game.loser, list(game.players)) for game in read(sheet, ["Mary Ann"], **choices).rows.games
    ]


@pytest.mark.parametrize("saved", SAME_GAMES)
def test_a_sheet_gives_the_same_games_however_it_was_saved(saved):
    assert games_of(SAME_GAMES[saved]) == GAMES


def test_names_that_run_on_past_their_heading_are_asked_about():
    sheet = CLEAN.replace('"', "")
    assert doubts(sheet) == [("column", None)] * 2
    assert games_of(sheet, columns={"#4": "players", "#5": "players"}) == GAMES


def test_names_that_hold_a_separator_stay_whole_where_the_sheet_shows_it():
    sheet = "date\tloser\tplayers\n2026-01-15\tMeier, Hans\tMeier, Hans; Kurz, Eva\n2026-01-16\tTom & Jo\tTom & Jo, Al"
    assert [players for *_, players in games_of(sheet)] == [["Meier, Hans", "Kurz, Eva"], ["Tom & Jo", "Al"]]


def test_the_game_is_read_where_it_is_named():
    rows = "".join(f"15.01.2026;A;A, B;{game}\n" for game in ("Schocken", "Bar Dice", "3"))
    games = read(f"Datum;Verlierer;Spieler;Spiel\n{rows}").rows.games
    assert [game.game for game in games] == ["schock", "bar-dice", None]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("03/04/2026;Anna;Anna, Ben", "sheet-date-ambiguous"),
        ("04.02.2062;Anna;Anna, Ben", "sheet-date-future"),
        ("04.02.2026;Anna, Ben;Anna, Ben, Cem", "sheet-two-losers"),
        ("31.02.2026;Anna;Anna, Ben", "sheet-date"),
        ("07.15.2026;Anna;Anna, Ben", "sheet-date-turned"),
        ("04.02.2026;;Anna, Ben", "sheet-loser-missing"),
        ('04.02.2026;"Cem\nsecond line";Anna, Ben', "result-loser-absent"),
        ("04.02.2026;Anna;Anna Ben Cem", "result-one-player"),
        ("04.02.2026;Anna;", "result-players"),
        ("04.02.2026;Anna;Anna, anna", "result-player-twice"),
        ("04.02.2026;Anna;Anna, \x1b[31mBen", "sheet-name"),
        ("04.02.2026;Anna;Anna, " + "B" * 25, "sheet-name"),
        ("04.02.2026,Anna,Anna,Ben", "sheet-one-cell"),
        ("Spieler;Verlierer;Datum", "sheet-new-headings"),
    ],
)
def test_a_wrong_row_is_named_by_its_line_from_the_top(row, code):
    sheet = f"Title\n\n{GERMAN}{row}\n"
    assert doubts(sheet) == [(code.removeprefix("sheet-"), 6)]
    assert len(read(sheet, skip=[6]).rows.games) == 2


@pytest.mark.parametrize(
    ("sheet", "choices", "doubt"),
    [
        ("date,loser,players\n", {}, ("no-games", None)),
        ("date,loser,players\n,A,A/B\n2026-01-15,A,A/B", {}, ("date-missing", 2)),
        ("date;players\n2026-01-15;A, B", {}, ("no-loser", 1)),
        ("loser;players\nA;A, B", {}, ("no-date", 1)),
        ("date,loser\n2026-01-15,A", {}, ("no-players", 1)),
        ("date,loser,loser,players\n2026-01-15,A,B,A/B", {}, ("column", None)),
        ("date,A,B,A\n2026-01-15,V,x,x", {}, ("column-twice", None)),
        ("date,time,loser,players\n2026-01-15,late,A,A/B", {}, ("time", 2)),
        (LIST + "18.12.;Eva;Eva, Finn\n8.1.;Eva;Eva, Finn", {"year": 2025}, ("date-new-year", 3)),
        (LIST + "3/25/26;Eva;Eva, Finn", {"dates": "day-first"}, ("date-other-order", 2)),
        ("Date,Winner,Loser\n2026-03-05,Eva,Finn & Gül", {}, ("two-losers", 2)),
        ("Datum;Eva;Finn;Gül\n5.3.26;V;V;x", {}, ("two-losers", 2)),
        ("Name;5.3.26;6.3.26\nEva;V;V\nFinn;V;x", {}, ("two-losers", None)),
        ("Datum;Eva;Finn\n5.3.26;V;x\nDatum;Finn;Eva\n12.3.26;V;x", {}, ("new-headings", 3)),
        ("Datum;Eva;Finn\n5.3.26;1,5;0", {"numbers": "losses"}, ("count", 2)),
        ("Datum;Eva;Finn\n5.3.26;1;\n6.3.26;;1", {"numbers": "losses"}, ("all-alone", None)),
        ("Datum;Eva;Finn;Gül\n5.3.26;2 (spät);0;1\n6.3.26;1;0;0", {"numbers": "losses"}, ("number", 2)),
        ("Datum;Name;Strafe\n5.3.26;Eva;1\n5.3.26;Eva, Finn;1\n6.3.26;Gül;1", {}, ("several-names", 3)),
        ("Datum;Name;Strafe\n5.3.26;Eva;1\n5.3.26;;1", {}, ("no-name", 3)),
        ("Datum;Eva;Finn\n5.3.26;V;x", {"columns": {"Kim": "person"}}, ("no-such-column", None)),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_doubt_has_its_true_cause(sheet, choices, doubt):
    assert doubts(sheet, **choices) == [doubt]


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ("", "sheet-no-table"),
        ("%PDF-1.7", "sheet-other-kind"),
        (bytes(range(32)) * 9, "sheet-not-text"),
        (GERMAN + '4.2.26;Anna;"Anna, Ben\n5.2.26;Anna;Anna, Ben', "sheet-quote"),
        ('Datum;Verlierer;Spieler;Ort\n5.3.26;A;A, B;"Eck\n6.3.26;A;A, B;Anker"', "sheet-quote"),
        (b"\xd0\xcf\x11\xe0 an old .xls, or a password", "sheet-unreadable"),
        (SAME_GAMES["xlsx"][:-300], "sheet-unreadable"),
        ("Datum;Eva;Finn\n" + "5.3.26;50;50\n" * 501, "club-full"),
    ],
    ids=lambda value: value if str(value).startswith("sheet") else "",
)
def test_a_wrong_file_says_what_is_wrong(sheet, code):
    assert refused(sheet, numbers="losses").code == code


def test_all_wrong_rows_are_found_in_one_go():
    sheet = workbook(Good=ROWS, Bad=[ROWS[0], *[[date(2026, 1, 1), "Cem", "Anna, Ben"]] * 130])
    found = reading(sheet)
    assert [(doubt.facts["sheet"], doubt.facts["line"]) for doubt in found.doubts] == [
        ("Bad", n) for n in range(2, 102)
    ]
    assert found.faulty == [f"Bad:{line}" for line in range(2, 132)]
    assert len(read(sheet, skip=["all"]).rows.games) == 2


def test_dotted_dates_turn_round_when_that_is_said():
    sheet = LIST + "03.05.2026;Eva;Eva/Finn\n03.15.2026;Eva;Eva/Finn"
    assert short(read(sheet, dates="month-first")) == "5 E:F, 15 E:F"


@pytest.mark.parametrize("name", ["games.xls", "games.ods"])
def test_other_workbooks(name):
    """Written by xlwt and odfpy, each with times, merged cells, truth values and a hidden sheet."""
    data = (FILES / name).read_bytes()
    assert (games_of(data), notes(read(data, ["Mary Ann"]))["sheets-hidden"]) == (GAMES, {"names": ["Alt"]})
    assert refused(data[: len(data) // 3]).code == "sheet-unreadable"


def edited(data, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy:
        parts = {name: source.read(name) for name in source.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            copy.writestr(name, part.replace(old, new))
    return out.getvalue()


def test_an_open_documents_struck_and_hidden_rows():
    struck = b'<style:text-properties style:text-line-through-style="solid"/>'
    styles = b'<style:style style:name="gone">' + struck + b"</style:style></office:automatic-styles>"
    data = edited((FILES / "games.ods").read_bytes(), b"</office:automatic-styles>", styles)
    data = edited(data, b'office:boolean-value="false"', b'office:boolean-value="false" table:style-name="gone"')
    data = edited(data, b"<table:table-row>", b'<table:table-row table:visibility="collapse">')
    assert doubts(data, ["Mary Ann"]) == [("struck", 3)]
    assert notes(read(data, ["Anna", "Mary Ann"], struck="skip"))["hidden-rows"]["lines"] == ["2"]


def test_a_workbook_that_understates_its_size_is_read_whole():
    assert games_of(edited(SAME_GAMES["xlsx"], b'ref="A1:C3"', b'ref="A1:A1"')) == GAMES


def test_a_hidden_sheet_is_not_read():
    sheet = edited(workbook(Games=ROWS, Copy=ROWS), b'sheetId="2" state="visible"', b'sheetId="2" state="hidden"')
    assert games_of(sheet) == GAMES


def test_strict_open_xml():
    data = SAME_GAMES["xlsx"]
    for part in (b"spreadsheetml", b"officeDocument"):
        data = edited(data, b"schemas.openxmlformats.org/%s/2006" % part, b"purl.oclc.org/ooxml/%s" % part)
    assert games_of(data) == GAMES


def test_a_small_workbook_that_unfolds_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 100_000)
    assert refused(edited(SAME_GAMES["xlsx"], b"<sheetData>", b"<sheetData>" + b" " * 100_000)).code == "sheet-too-big"
    assert refused(edited(SAME_GAMES["xlsx"], b'<c r="C3"', b'<c r="C300000"')).code == "sheet-too-big"


def test_long_cells_are_answered():
    assert people(read(f"{LIST}5.3.26;Anna;Anna,{' ' * 100_000}Ben")) == ["Anna", "Ben"]
    assert doubts(f"{LIST}5.3.26;Anna;Anna, Ben{'(' * 100_000}") == [("name", 2)]


def test_a_mangled_file_is_read_or_refused_and_never_crashes():
    chance = random.Random(6)
    files = [sheet.encode() if isinstance(sheet, str) else sheet for sheet in SAME_GAMES.values()]
    outcomes = set()
    for _ in range(400):
        data = bytearray(chance.choice(files))
        for _ in range(chance.randint(1, 4)):
            place = chance.randrange(len(data))
            data[place : place + chance.randint(0, 3)] = chance.choice(
                [b"", b"\0", b"\xff", *map(str.encode, '",;\n/9²')]
            )
        try:
            outcomes.update(doubt.code for doubt in reading(bytes(data)).doubts)
        except DicecupError as error:
            outcomes.add(error.code)
    assert len(outcomes) > 10
