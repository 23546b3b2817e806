"""Sheets as clubs keep them. A game is written as its day, its loser, and the others by their initials."""

import io
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from dicecup.club.importing.proposal import Choices
from dicecup.club.importing.read import read_sheet
from dicecup.errors import DicecupError
from dicecup.words import LANGUAGES, explain, say
from tests.club.importing.test_read import GAMES, SAME_GAMES, edited, games_of
from tests.support.clubs import workbook

D5, D12 = date(2026, 3, 5), date(2026, 3, 12)
LIST, TICKS = "Datum;Verlierer;Spieler\n", "Datum;Verlierer;Eva;Finn;Gül\n"
HEADINGS = ["Datum", "Verlierer", "Spieler"]
FIRST, SECOND = [D5, "Eva", "Eva, Finn, Gül"], [D12, "Finn", "Eva, Finn"]
COUNTS = "Abend;Eva;Finn;Gül\n5.3.26;1;0;0\n12.3.26;0;1;\n"
TWO = "5 E:FG, 12 F:E"


def merged(rows, *cells):
    book = openpyxl.load_workbook(io.BytesIO(workbook(Games=rows)))
    for reference in cells:
        book.active.merge_cells(reference)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def read(sheet, known=(), **choices):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    found = read_sheet(data, "Europe/Berlin", known, Choices(**choices), latest=date(2026, 6, 1))
    for language in LANGUAGES:
        assert all(say(f"import.note.{note.code}", language, **note.facts) for note in found.notes)
    return found


def short(found):
    def game(each):
        others = sorted(found.names[key][0] for key in each.players if key != each.loser)
        return f"{each.night.day} {found.names[each.loser][0]}:{''.join(others)}"

    assert {(each.night.year, each.night.month) for each in found.games} == {(2026, 3)}
    return ", ".join(map(game, found.games))


def refused(sheet, **choices):
    with pytest.raises(DicecupError) as refusal:
        read(sheet, **choices)
    assert all(explain(refusal.value, language) != str(refusal.value) for language in LANGUAGES)
    return refusal.value


def notes(found):
    return {note.code: note.facts for note in found.notes}


SAME_TWO_GAMES = {
    "crosses beside ticks": TICKS + "5.3.26;Eva;✓;✔️;✅\n12.3.26;Finn;✓;✓;✘",
    "an x beside ticks": TICKS + "5.3.26;Eva;✓;✓;✓\n12.3.26;Finn;✓;✓;x",
    "crosses alone": TICKS + "5.3.26;Eva;✗;✗;✗\n12.3.26;Finn;✗;✗;",
    "thumbs": TICKS + "5.3.26;Eva;👍🏽;👍;👍\n12.3.26;Finn;👍;👍;👎",
    "one emoji for all": TICKS + "5.3.26;Eva;🦊;🦊;🦊\n12.3.26;Finn;🦊;🦊;",
    "excused": TICKS + "5.3.26;Eva;x;x;x\n12.3.26;Finn;x;x;entsch.",
    "boxes": TICKS + "5.3.26;Eva;WAHR;WAHR;WAHR\n12.3.26;Finn;WAHR;WAHR;FALSCH\n1.1.62;;FALSCH;FALSCH;FALSCH",
    "the loser's 1": TICKS + "5.3.26;Eva;1;0;0\n12.3.26;Finn;0;1;",
    "sums": TICKS + "5.3.26;Eva;x;x;x\n12.3.26;Finn;x;x;\n;Total;2;2;1\n;;2;2;1\nQuote;;50%;50%;0%",
    "flags and counts": "Date,Loser,Eva,Finn,Gül,Players,Heads,Paid?,Bought round,Rain\n"
    "2026-03-05,Eva,x,x,x,3,3,x,x,yes\n2026-03-12,Finn,x,x,,2,2,,,no",
    "guests": "Datum;Verlierer;Eva;Finn;Gäste\n5.3.26;Eva;x;x;Gül\n12.3.26;Finn;x;x;-",
    "the loser as a mark": "Tag;Eva;Finn;Gül\n5.3.26;L;W;W\n12.3.26;x;💀;",
    "minus one": "Nr;Am;Eva;Finn;Gül;Zusammen\n1;5.3.26;-1;0;0;\n2;12.3.26;1;-1;;\nSumme;;0;-1;0",
    "people as rows": "Nr;Name;5.3.26;12.3.26;Gesamt\n1;Eva;V;x;1\n2;Finn;x;V;1\n3;Gül;x;e;0",
    "a row a person": "Datum;Name;Verloren\n5.3.26;Eva;x\n;Finn;\n;Gül;\n12.3.26;Eva;nein\n12.3.26;Finn;ja",
    "the others": "Datum;Verlierer;Mitspieler\n5.3.26;Eva;Finn, Gül\n12.3.26;Finn;Eva",
    "Mitspieler as all": "Datum;Verlierer;Mitspieler\n5.3.26;Eva;Eva, Finn, Gül\n12.3.26;Finn;Eva, Finn",
    "places": "Date,Winner,2nd,Loser\n2026-03-05,Finn,Gül,Eva\n2026-03-12,Eva,,Finn",
    "notes": LIST + "5.3.26;Eva;Eva, Finn (spät, müde) u. Gül (Gast)\n12.3.26;Finn*;Gül (krank), Eva/Finn",
    "unknown headings": "Wanneer;Verliezer;Wie\n5.3.26;Eva;Eva, Finn en Gül\n12.3.26;Finn;Eva, Finn",
    "a form": "Timestamp,Who lost?,Who played?\n2026/03/05 9:30:00 PM GMT+1,Eva,Eva;Finn;Gül\n"
    "2026/03/13 12:30:00\u202fAM CST,Finn,Eva;Finn",
    "a form's grid": "Zeitstempel,Wer hat verloren?,Wer war da? [Eva],Wer war da? [Finn],Wer war da? [Gül]\n"
    "05.03.2026 21:00:00 MEZ,Eva,Ja,Ja,Ja\n12.03.2026 21:00:00 MEZ,Finn,Ja,Ja,Nein",
    "ruled": LIST + "---;---;---\n5.3.26;Eva;Eva, Finn, Gül\n12.3.26;Finn;Eva, Finn\n=====\nGesamt;2 Spiele;",
    "the year in the title": "Liste 2026\n" + LIST + "5.3.;Eva;Eva, Finn, Gül\n12. März;Finn;Eva, Finn",
    "dates as subtitles": "Do, 5.3.2026\nNr;Verlierer;Spieler\n1;Eva;Eva, Finn, Gül\nAm 12.3.2026\n1;Finn;Eva, Finn",
    "two rows of headings": merged(
        [["Datum", "Verlierer", "Dabei"], [None, None, "Eva", "Finn", "Gül"], [D5, "Eva", "x"], [D12, "Finn", 1, 1]],
        *("A1:A2", "C1:E1", "C3:E3"),
    ),
    "a sheet a night": workbook(
        **{
            "Abend 05.03.26": [["Name", "Spiel 1", "Summe"], ["Eva", "V", 1], ["Finn", "x", 0], ["Gül", "x", 0]],
            "2026-03-12": [["Verlierer", "Spieler"], SECOND[1:]],
        }
    ),
    "an overview": workbook(A=[HEADINGS, FIRST], All=[HEADINGS, FIRST, SECOND], B=[["Termin", *HEADINGS[1:]], SECOND]),
    "other sheets": workbook(
        Games=[HEADINGS, FIRST, SECOND],
        Darts=[HEADINGS, [D5, "Gül", "Eva, Gül"]],
        Dues=[["Datum", "Eva", "Finn"], [D5, 2.5, 1]],
        Table=[["Name", "Spiele", "Verloren"], ["Eva", 2, 1]],
    ),
}


@pytest.mark.parametrize("layout", SAME_TWO_GAMES)
def test_the_same_games_however_the_club_lays_them_out(layout):
    found = read(SAME_TWO_GAMES[layout])
    assert (short(found), sorted(found.names.values())) == (TWO, ["Eva", "Finn", "Gül"])


@pytest.mark.parametrize(
    "sheet",
    [
        LIST + "5.3.26;Eva;Eva, Finn\n;Finn;Eva, Finn\n;Finn;",
        LIST + '5.3.26;Eva;Eva, Finn\n";Finn;"\n";";"',
        'Date,Loser,Players,Bar\n2026-03-05,Eva,"Eva, Finn",Al\n2026-03-05,Finn,"Eva, Finn","\n2026-03-05,dito,same,"',
        "Datum;Zeit;Verlierer;Spieler\n5.3.26;23:00;Eva;Eva, Finn\n;0:10;Finn;Eva, Finn\n〃;0:40;Finn;Eva, Finn",
        "Datum;Anwesend;Spiel 1;Spiel 2;Spiel 3;Spiel 4\n5.3.26;Eva, Finn;Eva;Finn;Finn;-",
        "Date,Loser 1,Loser 2,Loser 3,Eva,Finn\n2026-03-05,Eva,Finn,Finn,x,x",
        merged([HEADINGS, [D5, "Eva", "Eva, Finn"], [None, "Finn"], [None, None, "Finn, Eva"]], "A2:A4", "B3:B4"),
        merged([["Datum", "Dabei", "Verlierer"], [None, None, 1, 2, 3], [D5, "Eva/Finn", "Eva", "Finn", "Finn"]]),
    ],
    ids=["blank", "ditto", "ditto beside quotes", "past midnight", "games", "losers", "merged", "numbered"],
)
def test_what_holds_for_a_night_is_written_once(sheet):
    assert short(read(sheet)) == "5 E:F, 5 F:E, 5 F:E"


@pytest.mark.parametrize(
    "headings",
    [
        "1. Hälfte;2. Hälfte;Finale",
        "Loser (first half);Loser (second half);Loser",
        "HZ1;HZ2;Gesamt",
        "Verlierer 1;Verlierer 2;Verlierer (Finale)",
    ],
)
def test_halves(headings):
    found = read(f"Datum;Spieler;{headings}\n5.3.26;Eva, Finn;Eva;Finn;Finn\n5.3.26;Eva, Finn;Eva;Eva;")
    assert [(game.loser, game.halves) for game in found.games] == [("finn", ("eva", "finn")), ("eva", ("eva", "eva"))]


def test_a_durchmarsch_is_both_halves_and_halves_that_cannot_be_are_named():
    found = read("Datum;Verlierer;Eva;Finn;Durchmarsch\n5.3.26;Eva;x;x;x\n5.3.26;Eva;x;x;")
    assert [game.halves for game in found.games] == [("eva", "eva"), ()]
    found = read("Datum;Verlierer;Spieler;Hälfte 1;Hälfte 2\n5.3.26;Eva;Eva, Finn;Finn;Finn")
    assert (found.games[0].halves, notes(found)["halves"]["lines"]) == ((), ["2 (Finn, Finn)"])


@pytest.mark.parametrize(
    ("sheet", "doubt", "answer"),
    [
        (COUNTS, "sheet-numbers", {"numbers": "losses"}),
        (COUNTS + ";1;1;0", "sheet-numbers", {"numbers": "losses"}),
        (COUNTS, "sheet-numbers", {"numbers": "highest"}),
        ("Datum;Eva;Finn;Gül\n5.3.26;3;9;7\n12.3.26;8;2;", "sheet-numbers", {"numbers": "lowest"}),
        (";5.3.26;12.3.26\nEva;I;0\nFinn;0;|\nGül;x;-", "sheet-numbers", {"numbers": "losses"}),
        (TICKS + "5.3.26;Eva;3;2;7\n12.3.26;Finn;0;4;", "sheet-numbers", {"numbers": "played"}),
        (TICKS + "5.3.26;Eva;x;x;x\n12.3.26;Finn;x;x;Reha", "sheet-mark", {"marks": {"REHA": "absent"}}),
        (TICKS + "5.3.26;Eva;x;x;x\n12.3.26;Finn;x;x;V", "sheet-mark", {"marks": {"v": "absent"}}),
        ("Datum;Eva;Finn;Gül\n5.3.26;V;;\n12.3.26;;V;-", "sheet-empty-cell", {"marks": {"": "played"}}),
        ("Datum;Eva;Finn;Gül\n5.3.26;✗;✓;✓\n12.3.26;✓;✗;", "sheet-mark", {"marks": {"✗": "lost"}}),
        (LIST + "5.3.;Eva;Eva, Finn, Gül\n12.3.;Finn;Eva, Finn", "sheet-date-no-year", {"year": 2026}),
        (
            "Datum;Zahlt;Spieler\n5.3.26;Eva;Eva, Finn, Gül\n12.3.26;Finn;Eva, Finn",
            "sheet-no-loser",
            {"columns": {"zahlt": "loser"}},
        ),
        (
            "Datum;Was;Verlierer;Spieler\n5.3.26;Schock;Eva;Eva, Finn, Gül\n12.3.26;Skat;;\n;Schocken;Finn;Eva, Finn",
            "sheet-which-games",
            {"games": ["schocken"]},
        ),
        (
            workbook(Old=[HEADINGS, FIRST, [date(2026, 1, 1), *FIRST[1:]]], New=[HEADINGS, FIRST, SECOND]),
            "sheet-which-sheets",
            {"sheets": ["New"]},
        ),
        (
            LIST + "5.3.26;Eva;Eva, Finn, Gül\n12.3.26;Fin;Eva, Finn",
            "result-loser-absent",
            {"people": {"Fin": "Finn"}},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith(("sheet", "result")) else "",
)
def test_a_doubt_is_asked_and_an_answer_settles_it(sheet, doubt, answer):
    refusal = refused(sheet)
    assert (refusal.code, bool(refusal.proposal.columns)) == (doubt, True)
    assert short(read(sheet, **answer)) == TWO


@pytest.mark.parametrize(
    ("sheet", "known", "choices"),
    [
        ("Datum;Eva;Finn;Gül;Pott\n5.3.26;V;x;x;7\n12.3.26;x;V;;0", [], {}),
        ("Datum;Eva;Finn;Gül;Pott\n5.3.26;-1;0;0;7\n12.3.26;0;-1;;4", [], {}),
        ("Datum;Pott;Eva;Finn;Gül\n5.3.26;0;1;0;0\n12.3.26;2;0;1;", ["Eva"], {"numbers": "losses"}),
    ],
    ids=["beside marks", "always the most", "beside the club's people"],
)
def test_numbers_under_an_unknown_heading_that_stand_out_are_asked_about(sheet, known, choices):
    refusal = refused(sheet, known=known, **choices)
    assert (refusal.code, refusal.facts["label"]) == ("sheet-person", "Pott")
    found = read(sheet, known, columns={"Pott": "unused"}, **choices)
    assert (short(found), found.unused_columns) == (TWO, ["Pott"])


def test_each_stranger_is_asked_about_until_it_is_said_who_they_are():
    sheet, known = "Datum;Eva;Finn;Gühl\n5.3.26;0;2;3", ["Eva", "Gül"]
    problems = refused(sheet, known=known, numbers="losses").problems
    assert [problem.facts["label"] for problem in problems] == ["Finn", "Gühl"]
    found = read(sheet, known, numbers="losses", columns={"Finn": "person"}, people={"Gühl": "Gül"})
    assert [game.loser for game in found.games] == ["finn"] * 2 + ["gül"] * 3


def test_counts_are_so_many_games_and_a_night_alone_is_named():
    found = read("Name;5.3.26;12.3.26;Summe\nEva;2;1;3\nFinn;1;;1", numbers="losses")
    assert short(found) == "5 E:F, 5 E:F, 5 F:E"
    assert notes(found)["alone"] == {"count": 1, "all": 4, "nights": ["2026-03-12: Eva"]}


def test_amounts_are_fines_and_no_games():
    found = read("Datum;Eva;Finn\n5.3.26;1,50 €;0\n12.3.26;2,-;€0.5\nSumme;3,50;0,50", numbers="fines")
    fines = [(fine.night, fine.person, float(fine.amount)) for fine in found.fines]
    assert (found.games, fines) == ([], [(D5, "eva", 1.5), (D12, "eva", 2), (D12, "finn", 0.5)])


def test_whatever_is_left_out_is_named():
    assert notes(read(SAME_TWO_GAMES["other sheets"])) == {
        "unfit.other-game": {"sheet": "Darts", "count": 1},
        "unfit.unclear": {"sheet": "Dues", "count": 1},
        "unfit.no-date": {"sheet": "Table", "count": 1},
    }
    assert notes(read(SAME_TWO_GAMES["ruled"]))["passed"]["lines"] == ["2 (---)", "5 (=====)", "6 (Gesamt)"]
    assert read(SAME_TWO_GAMES["flags and counts"]).unused_columns == [
        "Players",
        "Heads",
        "Paid?",
        "Bought round",
        "Rain",
    ]
    assert notes(read(SAME_TWO_GAMES["notes"]))["away"] == {"names": ["Gül (krank)"]}


def test_a_note_that_tells_two_people_apart_stays():
    rows = "5.3.26;Eva;Eva, Eva (Köln), Jo (M), AC/DC\n5.3.26;Jo;Jo, Al (Gast), Eva (Köln)"
    assert {*read(LIST + rows, ["Al (Gast)"]).names.values()} == {
        "Eva",
        "Eva (Köln)",
        "Jo",
        "Jo (M)",
        "AC/DC",
        "Al (Gast)",
    }


@pytest.mark.parametrize(
    ("sheet", "choices", "code", "line"),
    [
        (LIST + "5.3.26;Eva;Eva, Finn\n5.3.62;Eva;Eva, Finn", {}, "sheet-date-future", 3),
        (LIST + "05.03.2026;Eva;Eva, Finn\n04.15.2026;Eva;Eva, Finn", {}, "sheet-date-turned", 3),
        (LIST + "18.12.;Eva;Eva, Finn\n8.1.;Eva;Eva, Finn", {"year": 2025}, "sheet-date-new-year", 3),
        (LIST + "5.3.26;Eva, Finn;Eva, Finn, Gül", {}, "sheet-two-losers", 2),
        ("Date,Winner,Loser\n2026-03-05,Eva,Finn & Gül", {}, "sheet-two-losers", 2),
        ("Datum;Eva;Finn;Gül\n5.3.26;V;V;x", {}, "sheet-two-losers", 2),
        ("Datum;Eva;Finn\n5.3.26;V;x\nDatum;Finn;Eva\n12.3.26;V;x", {}, "sheet-new-headings", 3),
        ("Datum;Eva;Finn\n5.3.26;1,5;0", {"numbers": "losses"}, "sheet-count", 2),
        ("Datum;Eva;Finn\n5.3.26;-2;3", {"numbers": "fines"}, "sheet-amount-signs", 2),
        ('Datum;Verlierer;Spieler;Ort\n5.3.26;A;A, B;"Eck\n6.3.26;A;A, B;Anker"', {}, "sheet-quote", 2),
        (COUNTS, {"columns": {"Kim": "person"}}, "sheet-no-such-column", None),
        (SAME_TWO_GAMES["an overview"], {"sheets": ["C"]}, "sheet-no-such-sheet", None),
        (' [{"date": "2026-03-05"}]', {}, "archive-foreign", None),
        ("Eva;Finn\n2;0\n1;1", {}, "sheet-no-date", 1),
        ("Datum;Eva;Finn;Gül\n5.3.26;2 (spät);0;1", {"numbers": "losses"}, "sheet-mark", 2),
        ("%PDF-1.7", {}, "sheet-other-kind", None),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("sheet") else "",
)
def test_a_refusal_gives_the_true_cause(sheet, choices, code, line):
    refusal = refused(sheet, **choices)
    assert (refusal.code, refusal.facts.get("line")) == (code, line)


def test_dotted_dates_turn_round_when_that_is_said():
    assert (
        short(read(LIST + "03.05.2026;Eva;Eva/Finn\n03.15.2026;Eva;Eva/Finn", dates="month-first")) == "5 E:F, 15 E:F"
    )


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac_roman", ["Jürgen", "René"]),
        ("mac_roman", ["Jörg", "Al"]),
        ("cp850", ["Jürgen", "Jörg"]),
        ("cp1252", ["Miloš", "Saša", "O’Neil"]),
    ],
)
def test_old_encodings(encoding, names):
    assert list(read(f"{LIST}5.3.26;{names[0]};{', '.join(names)}".encode(encoding)).names.values()) == names


@pytest.mark.parametrize("name", ["games.xls", "games.ods"])
def test_other_workbooks(name):
    """Written by xlwt and odfpy, each with times, merged cells, truth values and a hidden sheet."""
    data = (Path(__file__).parent / "files" / name).read_bytes()
    assert (games_of(data), notes(read(data))) == (GAMES, {"sheets-hidden": {"names": ["Alt"]}})
    assert refused(data[: len(data) // 3]).code == "sheet-unreadable"


def test_an_open_document_that_repeats_a_row_without_end_is_refused():
    data = (Path(__file__).parent / "files" / "games.ods").read_bytes()
    endless = edited(data, b"<table:table-row>", b'<table:table-row table:number-rows-repeated="999999999">')
    assert refused(endless).code == "sheet-too-big"


def test_strict_open_xml():
    data = SAME_GAMES["xlsx"]
    for part in (b"spreadsheetml", b"officeDocument"):
        data = edited(data, b"schemas.openxmlformats.org/%s/2006" % part, b"purl.oclc.org/ooxml/%s" % part)
    assert games_of(data) == GAMES
