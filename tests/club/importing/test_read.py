import io
import random
import zipfile
from datetime import date, datetime

import pytest

from dicecup.club.importing.read import MAX_PROBLEMS, read_sheet
from dicecup.errors import DicecupError
from dicecup.sheets import xlsx_file
from dicecup.words import LANGUAGES, explain
from tests.support.clubs import Book, workbook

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
        for code in ("cp1252", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")
    },
    "two encodings": GERMAN[:65].encode() + GERMAN[65:].encode("cp1252"),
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
    "unquoted": CLEAN.replace('"', ""),
    "remarks with no heading": GERMAN.replace("Ann\n", "Ann;knapp\n"),
    "a column a seat": "date,loser,Player 1,Player 2,Player 3\n2026-01-15,Jürgen,Anna,Jürgen,Mary Ann\n"
    "2026-02-03,Anna,Anna,-,Jürgen",
    "more seats than headings": "date,loser,P,Spieler 1,Spieler 2\n2026-01-15,Jürgen,,Anna,Jürgen,Mary Ann\n"
    "2026-02-03,Anna,,Anna,,Jürgen",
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


def games_of(sheet):
    club = Book()
    club.take(sheet)
    return club.games()


def refusal_of(sheet):
    with pytest.raises(DicecupError) as refusal:
        games_of(sheet)
    for language in LANGUAGES:
        assert explain(refusal.value, language).isprintable()
    return refusal.value


@pytest.mark.parametrize("saved", SAME_GAMES)
def test_a_sheet_gives_the_same_games_however_it_was_saved(saved):
    assert games_of(SAME_GAMES[saved]) == GAMES


def test_names_that_hold_a_separator_stay_whole_where_the_sheet_shows_it():
    sheet = "date\tloser\tplayers\n2026-01-15\tMeier, Hans\tMeier, Hans; Kurz, Eva\n2026-01-16\tTom & Jo\tTom & Jo, Al"
    assert [players for *_, players in games_of(sheet)] == [["Meier, Hans", "Kurz, Eva"], ["Tom & Jo", "Al"]]


def test_the_game_is_read_where_it_is_named():
    rows = "".join(f"15.01.2026;A;A, B;{game}\n" for game in ("Schocken", "Bar Dice", "3"))
    sheet = read_sheet(f"Datum;Verlierer;Spieler;Spiel\n{rows}".encode(), "UTC")
    assert [game.game for game in sheet.games] == ["schock", "bar-dice", None]


def test_what_was_passed_over_is_told():
    preview = Book().take(workbook(A=[[*ROWS[0], "Pub"], [*ROWS[1], "Anchor", "close"], ["Summer break"]], B=[]))
    assert (preview.sheets, preview.unused_columns, preview.rows_without_game) == (["A"], ["Pub", "#5"], 1)


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("03/04/2026;Anna;Anna, Ben", "sheet-date-ambiguous"),
        ("31.02.2026;Anna;Anna, Ben", "sheet-date"),
        ("07.15.2026;Anna;Anna, Ben", "sheet-date-turned"),
        ("04.02.2026;;Anna, Ben", "sheet-loser-missing"),
        ('04.02.2026;"Cem\nsecond line";Anna, Ben', "result-loser-absent"),
        ("04.02.2026;Anna;Anna Ben Cem", "result-one-player"),
        ("04.02.2026;Anna;", "result-players"),
        ("04.02.2026;Anna;Anna, anna", "result-player-twice"),
        ("04.02.2026;Anna;Anna, \x1b[31mBen", "sheet-name"),
        ("04.02.2026;Anna;Anna, " + "B" * 25, "sheet-name"),
        ('04.02.2026;Anna;"Anna, Ben\n05.02.2026;Anna;Anna, Ben', "sheet-quote"),
        ("04.02.2026,Anna,Anna,Ben", "sheet-one-cell"),
        ("Spieler;Verlierer;Datum", "sheet-new-headings"),
    ],
)
def test_a_wrong_row_is_named_by_its_line_from_the_top(row, code):
    refusal = refusal_of(f"Title\n\n{GERMAN}{row}\n")
    assert (refusal.code, refusal.facts["line"]) == (code, 6)


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ("", "sheet-no-headings"),
        (GERMAN.partition("\n")[2], "sheet-no-headings"),
        ("date,loser,players\n", "sheet-no-games"),
        ("date,loser,players\n,A,A/B\n2026-01-15,A,A/B", "sheet-date-missing"),
        ("date;winner;players\n2026-01-15;A;A, B", "sheet-no-loser"),
        ("loser;players\nA;A, B", "sheet-no-date"),
        ("date,loser\n2026-01-15,A", "sheet-no-players"),
        ("date,loser,loser,players\n2026-01-15,A,B,A/B", "sheet-column-twice"),
        ("date,loser,A,B\n2026-01-15,A,x,x\n2026-01-15,B,x,ill", "sheet-mark"),
        ("date,time,loser,players\n2026-01-15,late,A,A/B", "sheet-time"),
        (b"\xd0\xcf\x11\xe0 an old .xls, or a password", "sheet-unreadable"),
        (SAME_GAMES["xlsx"][:-300], "sheet-unreadable"),
        (GERMAN.encode("utf-16")[:-1], "sheet-unreadable"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_wrong_file_says_what_is_wrong(sheet, code):
    assert refusal_of(sheet).code == code


def test_all_wrong_rows_are_found_in_one_go_and_a_workbooks_name_their_sheet():
    refusal = refusal_of(workbook(Good=ROWS, Bad=[ROWS[0], *[[date(2026, 1, 1), "Cem", "Anna, Ben"]] * 30]))
    assert [problem.facts["line"] for problem in refusal.problems] == list(range(2, 2 + MAX_PROBLEMS))
    assert explain(refusal) == "sheet “Bad”, line 2: The loser, Cem, is not among the players (Anna, Ben)."


def edited(data, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy:
        parts = {name: source.read(name) for name in source.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            copy.writestr(name, part.replace(old, new))
    return out.getvalue()


def test_a_workbook_that_understates_its_size_is_read_whole():
    assert games_of(edited(SAME_GAMES["xlsx"], b'ref="A1:C3"', b'ref="A1:A1"')) == GAMES


def test_a_hidden_sheet_is_not_read():
    sheet = edited(workbook(Games=ROWS, Copy=ROWS), b'sheetId="2" state="visible"', b'sheetId="2" state="hidden"')
    assert games_of(sheet) == GAMES


def test_a_small_workbook_that_unfolds_without_end_is_refused(monkeypatch):
    monkeypatch.setattr(xlsx_file, "MAX_UNPACKED_BYTES", 100_000)
    monkeypatch.setattr(xlsx_file, "MAX_CELLS", 100_000)
    assert (
        refusal_of(edited(SAME_GAMES["xlsx"], b"<sheetData>", b"<sheetData>" + b" " * 100_000)).code == "sheet-too-big"
    )
    assert refusal_of(edited(SAME_GAMES["xlsx"], b'<row r="3"', b'<row r="999999999999"')).code == "sheet-too-big"


def test_a_mangled_file_is_read_or_refused_and_never_crashes():
    chance = random.Random(6)
    files = [sheet.encode() if isinstance(sheet, str) else sheet for sheet in SAME_GAMES.values()]
    outcomes = set()
    for _ in range(600):
        data = bytearray(chance.choice(files))
        for _ in range(chance.randint(1, 4)):
            place = chance.randrange(len(data))
            data[place : place + chance.randint(0, 3)] = chance.choice(
                [b"", b"\0", b"\xff", *map(str.encode, '",;\n/9²')]
            )
        try:
            outcomes.add(bool(games_of(bytes(data))))
        except DicecupError as error:
            outcomes.add(error.code)
            assert explain(error)
    assert len(outcomes) > 10
