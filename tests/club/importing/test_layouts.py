"""Sheets as clubs keep them, which import with no question."""

import random
from typing import get_args

import pytest

from dicecup.club.importing.proposal import Numbers, Role
from tests.club.importing.reading import (
    D5,
    D12,
    FIRST,
    HEADINGS,
    LIST,
    SECOND,
    TICKS,
    TWO,
    changed,
    doubts,
    notes,
    people,
    read,
    reading,
    short,
)
from tests.support.clubs import Book, workbook


def merged(rows, *cells):
    return changed(workbook(Games=rows), lambda sheet: [sheet.merge_cells(reference) for reference in cells])


SAME_TWO_GAMES = {
    "crosses beside ticks": TICKS + "5.3.26;Eva;✓;✔️;✅\n12.3.26;Finn;✓;✓;✘",
    "an x beside ticks": TICKS + "5.3.26;Eva;✓;x;X\n12.3.26;Finn;ja;1;",
    "crosses alone": TICKS + "5.3.26;Eva;✗;✗;✗\n12.3.26;Finn;✗;✗;",
    "thumbs": TICKS + "5.3.26;Eva;👍🏽;👍;👍\n12.3.26;Finn;👍;👍;👎",
    "excused": TICKS + "5.3.26;Eva;x;x;x\n12.3.26;Finn;x;x;entsch.",
    "boxes": TICKS + "5.3.26;Eva;WAHR;WAHR;WAHR\n12.3.26;Finn;WAHR;WAHR;FALSCH\n1.1.62;;FALSCH;FALSCH;FALSCH",
    "the loser's 1": TICKS + "5.3.26;Eva;1;0;0\n12.3.26;Finn;0;1;",
    "sums": TICKS + "5.3.26;Eva;x;x;x\n12.3.26;Finn;x;x;\n;Total;2;2;1\n;;2;2;1\nQuote;;50%;50%;0%",
    "harmless columns": "No,Date,Loser,Eva,Finn,Gül,Players,Paid?,Pub,Notes\n"
    "1,2026-03-05,Eva,x,x,x,3,x,Anchor,close\n2,2026-03-12,Finn,x,x,,2,,Bell,",
    "guests": "Datum;Verlierer;Eva;Finn;Gäste\n5.3.26;Eva;x;x;Gül\n12.3.26;Finn;x;x;-",
    "the loser as a mark": "Tag;Eva;Finn;Gül\n5.3.26;L;W;W\n12.3.26;x;💀;",
    "minus one": "Nr;Am;Eva;Finn;Gül;Zusammen\n1;5.3.26;-1;0;0;-1\n2;12.3.26;1;-1;;0\nSumme;;0;-1;0",
    "people as rows": "Nr;Name;5.3.26;12.3.26;Gesamt\n1;Eva;V;x;1\n2;Finn;x;V;1\n3;Gül;x;e;0",
    "a row a person": "Datum;Name;Verloren\n5.3.26;Eva;x\n;Finn;\n;Gül;\n12.3.26;Eva;nein\n12.3.26;Finn;ja",
    "who was there": "Datum;Name;Anwesend;Verloren\n5.3.26;Eva;x;1\n;Finn;x;\n;Gül;x;\n"
    "12.3.26;Eva;x;\n;Finn;x;1\n;Gül;;",
    "the others": "Datum;Verlierer;Mitspieler\n5.3.26;Eva;Finn, Gül\n12.3.26;Finn;Eva",
    "Mitspieler as all": "Datum;Verlierer;Mitspieler\n5.3.26;Eva;Eva, Finn, Gül\n12.3.26;Finn;Eva, Finn",
    "places": "Date,Winner,2nd,Loser\n2026-03-05,Finn,Gül,Eva\n2026-03-12,Eva,,Finn",
    "notes": LIST + "5.3.26;Eva;Eva, Finn (spät, müde) u. Gül (Gast)\n12.3.26;Finn;Gül (krank), Eva/Finn",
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
    "called off": LIST + "5.3.26;Eva;Eva, Finn, Gül\n6.3.26;fällt aus;\n7.3.26;;abgesagt\n12.3.26;Finn;Eva, Finn",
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
        Table=[["Name", "Spiele", "Verloren"], ["Eva", 2, 1]],
    ),
}


@pytest.mark.parametrize("layout", SAME_TWO_GAMES)
def test_the_same_games_however_the_club_lays_them_out(layout):
    sheet = SAME_TWO_GAMES[layout]
    # Beside people who are known, as the losers are, a name over a column is a question unless the club has it.
    found = read(
        sheet, ["Gül"] if "erl" in str(sheet) or "Loser" in str(sheet) or layout.startswith("two rows") else []
    )
    assert (short(found), people(found)) == (TWO, ["Eva", "Finn", "Gül"])


@pytest.mark.parametrize(
    "sheet",
    [
        LIST + "5.3.26;Eva;Eva, Finn\n;Finn;Eva, Finn\n;Finn;",
        workbook(Games=[HEADINGS, [D5, "Eva", "Eva, Finn"], ['"', "Finn", '"'], ['"', '"', '"']]),
        'Date,Loser,Players,Pub\n2026-03-05,Eva,"Eva, Finn",Al\n2026-03-05,Finn,"""",\n2026-03-05,dito,same,',
        "Datum;Zeit;Verlierer;Spieler\n5.3.26;23:00;Eva;Eva, Finn\n;0:10;Finn;Eva, Finn\n〃;0:40;Finn;Eva, Finn",
        "Datum;Anwesend;Spiel 1;Spiel 2;Spiel 3;Spiel 4\n5.3.26;Eva, Finn;Eva;Finn;Finn;-",
        "Date,Loser 1,Loser 2,Loser 3,Eva,Finn\n2026-03-05,Eva,Finn,Finn,x,x",
        merged([HEADINGS, [D5, "Eva", "Eva, Finn"], [None, "Finn"], [None, None, "Finn, Eva"]], "A2:A4", "B3:B4"),
    ],
    ids=["blank", "ditto", "ditto in a CSV", "past midnight", "games", "losers", "merged"],
)
def test_what_holds_for_a_night_is_written_once(sheet):
    assert short(read(sheet)) == "5 E:F, 5 F:E, 5 F:E"


@pytest.mark.parametrize(
    "headings",
    [
        "1. Hälfte;2. Hälfte;Finale",
        "Loser (first half);Loser (second half);Loser",
        "HZ1;HZ2;Gesamt",
    ],
)
def test_halves(headings):
    found = read(f"Datum;Spieler;{headings}\n5.3.26;Eva, Finn;Eva;Finn;Finn\n5.3.26;Eva, Finn;Eva;Eva;")
    assert [(game.loser, game.halves) for game in found.rows.games] == [("Finn", ["Eva", "Finn"]), ("Eva", ["Eva"] * 2)]


def test_numbered_losers_before_a_final_may_be_halves():
    sheet = "Datum;Spieler;Verlierer 1;Verlierer 2;Finale\n5.3.26;Eva, Finn;Eva;Finn;Finn"
    assert doubts(sheet) == [("column", None)] * 3
    found = read(sheet, columns={"Verlierer 1": "first-half", "Verlierer 2": "second-half"})
    assert [(game.loser, game.halves) for game in found.rows.games] == [("Finn", ["Eva", "Finn"])]


def test_a_durchmarsch_is_both_halves_and_halves_that_cannot_be_are_named():
    found = read("Datum;Verlierer;Spieler;Durchmarsch\n5.3.26;Eva;Eva, Finn;x\n5.3.26;Eva;Eva, Finn;")
    assert [game.halves for game in found.rows.games] == [["Eva", "Eva"], ()]
    found = read("Datum;Verlierer;Spieler;Hälfte 1;Hälfte 2\n5.3.26;Eva;Eva, Finn;Finn;Finn")
    assert (found.rows.games[0].halves, notes(found)["halves"]["lines"]) == ((), ["2 (Finn, Finn)"])


def test_a_feats_column_names_who_threw_it():
    found = read(LIST[:-1] + ";Schock aus\n5.3.26;Eva;Eva, Finn;Finn, finn\n5.3.26;Eva;Eva, Finn;Hans")
    assert [game.feats for game in found.rows.games] == [{"Finn": {"schock-aus": 2}}, {}]
    assert notes(found)["feats"]["lines"] == ["3 (Hans)"]


def test_counts_are_so_many_games_and_a_night_alone_is_named():
    found = read("Name;5.3.26;12.3.26;Summe\nEva;2;1;3\nFinn;1;;1", numbers="losses")
    assert (short(found), notes(found)["alone"]["lines"]) == ("5 E:F, 5 E:F, 5 F:E", ["2 (2026-03-12: Eva)"])


@pytest.mark.parametrize(
    "sheet",
    [
        "Datum;Eva;Finn\n5.3.26;1,50 €;0\n12.3.26;2,-;€0.5\nSumme;3,50;0,50",
        "Datum;Eva;Finn;Summe\n5.3.26;-1,5;;-1,5\n12.3.26;-2;-0,5;-4",
        "Name;5.3.26;12.3.26\nEva;1,5;2\nFinn;krank;0,5\n;1,5;2,5",
        "Datum;Name;Betrag\n5.3.26;Eva;1,5\n12.3.26;Eva;2\n;Finn;0,5\n;Summe;4",
    ],
)
def test_amounts_are_fines_and_no_games(sheet):
    rows = read(sheet, numbers="fines").rows
    fines = [(each.night, each.name, each.kind, each.cents) for each in rows.sums]
    assert (rows.games, fines) == ([], [(D5, "Eva", "fine", 150), (D12, "Eva", "fine", 200), (D12, "Finn", "fine", 50)])


def test_a_column_for_each_month():
    sums = read("Strafen 2026\nName;Jan;März 2026;Dez;Summe\nEva;1,5;2;;3,5", numbers="fines").rows.sums
    assert [(str(each.night), each.cents) for each in sums] == [("2026-01-01", 150), ("2026-03-01", 200)]


def test_beside_an_amount_words_under_fine_are_its_reason():
    (fine,) = read("Datum;Name;Strafe;Betrag\n5.3.26;Eva;zu spät;1 €", numbers="fines").rows.sums
    assert (fine.cents, fine.reason) == (100, "zu spät")


def test_whatever_is_said_of_a_sheet_it_gives_doubts_or_rows_that_the_club_takes():
    chance = random.Random(22)
    sheets = [*SAME_TWO_GAMES.values(), "Datum;Name;Art;Betrag;Bezahlt\n5.3.26;Eva;Strafe;1;ja\n;Finn;Zahlung;2,5;1"]
    taken = 0
    for _ in range(300):
        sheet, club = chance.choice(sheets), Book()
        labels = [column.label for column in reading(sheet).proposal.columns]
        choices = {
            "columns": {label: chance.choice(get_args(Role)) for label in chance.sample(labels, chance.randint(0, 2))},
            "numbers": chance.choice([None, *get_args(Numbers)]),
            "totals": chance.choice([None, None, "running"]),
            "headings": chance.choice([None] * 9 + [0, 2, 50]),
            "skip": chance.choice([[], [2], ["all"]]),
        }
        if not reading(sheet, **choices).doubts:
            taken += club.take(sheet, **choices).changes
    assert taken > 20


def test_whatever_is_left_out_is_named():
    assert notes(read(SAME_TWO_GAMES["other sheets"])) == {
        "unfit.other-game": {"sheet": "Darts", "count": 1},
        "unfit.no-date": {"sheet": "Table", "count": 1},
    }
    assert notes(read(SAME_TWO_GAMES["ruled"]))["passed"]["lines"] == ["2 (---)", "5 (=====)", "6 (Gesamt)"]
    assert notes(read(SAME_TWO_GAMES["notes"]))["away"] == {"names": ["Gül (krank)"]}


def test_a_note_that_is_part_of_a_name_stays():
    rows = "5.3.26;Eva;Eva, Jo (M), AC/DC\n5.3.26;Eva;Eva, Al (Gast), Eva (Köln)"
    found = read(LIST + rows, ["Al (Gast)"], people={"Eva (Köln)": "Eva (Köln)"})
    assert people(found) == ["AC/DC", "Al (Gast)", "Eva", "Eva (Köln)", "Jo (M)"]
