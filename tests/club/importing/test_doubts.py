"""Ordinary sheets that could be misread. Each gives the right value, at once or after a question."""

from datetime import date, datetime

import pytest
from openpyxl.styles import Font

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
    losses,
    notes,
    owed,
    people,
    read,
    reading,
    refused,
    short,
)
from tests.support.clubs import workbook

COUNTS = "Abend;Eva;Finn;Gül\n5.3.26;1;0;0\n12.3.26;0;1;\n"
FINES = "Datum;Name;Strafe\n5.3.26;Eva;2,00\n"
RUNNING = "Stand\nDatum;Eva;Finn;Gül\n5.3.26;2;0;1\n12.3.26;2;1;3\n19.3.26;4;1;4\n26.3.26;5;3;4\n"


@pytest.mark.parametrize(
    ("sheet", "doubt", "answer"),
    [
        (COUNTS, "numbers", {"numbers": "losses"}),
        (COUNTS + ";1;1;0", "numbers", {"numbers": "losses"}),
        (COUNTS, "numbers", {"numbers": "highest"}),
        ("Datum;Eva;Finn;Gül\n5.3.26;3;9;7\n12.3.26;8;2;", "numbers", {"numbers": "lowest"}),
        (";5.3.26;12.3.26\nEva;I;0\nFinn;0;|\nGül;x;-", "numbers", {"numbers": "losses"}),
        (TICKS + "5.3.26;Eva;3;2;7\n12.3.26;Finn;0;4;", "numbers", {"numbers": "played"}),
        (TICKS + "5.3.26;Eva;x;x;x\n12.3.26;Finn;x;x;Reha", "mark", {"marks": {"REHA": "absent"}}),
        (TICKS + "5.3.26;Eva;🦊;🦊;🦊\n12.3.26;Finn;🦊;🦊;", "mark", {"marks": {"🦊": "played"}}),
        (TICKS + "5.3.26;Eva;✓;✓;✓\n12.3.26;Finn;✓;✓;x", "mark", {"marks": {"x": "absent"}}),
        (TICKS + "5.3.26;Eva;x;x;x\n12.3.26;Finn;x;x;V", "two-losers", {"marks": {"v": "absent"}}),
        ("Datum;Eva;Finn;Gül\n5.3.26;V;;\n12.3.26;;V;-", "empty-cell", {"marks": {"": "played"}}),
        ("Datum;Eva;Finn;Gül\n5.3.26;✗;✓;✓\n12.3.26;✓;✗;", "mark", {"marks": {"✗": "lost"}}),
        (LIST + "5.3.;Eva;Eva, Finn, Gül\n12.3.;Finn;Eva, Finn", "date-no-year", {"year": 2026}),
        (LIST + "5/3/26;Eva;Eva, Finn, Gül\n12/3/26;Finn;Eva, Finn", "date-ambiguous", {"dates": "day-first"}),
        (
            "Datum;Zahlt;Spieler\n5.3.26;Eva;Eva, Finn, Gül\n12.3.26;Finn;Eva, Finn",
            "column",
            {"columns": {"zahlt": "loser"}},
        ),
        (LIST + "5.3.26;Eva;Eva, Finn, Gül;knapp\n12.3.26;Finn;Eva, Finn", "column", {"columns": {"#4": "unused"}}),
        ("5.3.26;Eva;Eva, Finn, Gül\n12.3.26;Finn;Eva, Finn", "column", {"columns": {"#2": "loser"}}),
        (
            "Datum;Verlierer;Spieler;Betrag\n5.3.26;Eva;Eva, Finn, Gül;2\n12.3.26;Finn;Eva, Finn;1",
            "column",
            {"columns": {"Betrag": "amount"}},
        ),
        ("Datum;Eva;Finn;Gül;Umsatz\n5.3.26;V;x;x;7\n12.3.26;x;V;;4", "person", {"columns": {"Umsatz": "unused"}}),
        (
            "Datum;Spiel;Verlierer;Spieler\n5.3.26;Schock;Eva;Eva, Finn, Gül\n12.3.26;Skat;;\n;Schocken;Finn;Eva, Finn",
            "which-games",
            {"games": ["schocken"]},
        ),
        (
            workbook(Old=[HEADINGS, FIRST, [date(2026, 1, 1), *FIRST[1:]]], New=[HEADINGS, FIRST, SECOND]),
            "which-sheets",
            {"sheets": ["New"]},
        ),
        (LIST + "5.3.26;Eva;Eva, Finn, Gül\n12.3.26;Fin;Eva, Finn", "result-loser-absent", {"people": {"Fin": "Finn"}}),
        (LIST + "5.3.26;Eva;Eva, Finn*, Gül\n12.3.26;Finn;Eva, Finn", "same-person", {"people": {"Finn*": "Finn"}}),
        (LIST + "5.3.26;Eva;Eva, Finn, Gül\n6.3.26;?;Eva, ?\n12.3.26;Finn;Eva, Finn", "no-person", {"skip": [3]}),
        (LIST + "5.3.26;Eva;Eva, Finn., Gül\n12.3.26;Finn;Eva, Finn", "same-person", {"people": {"Finn.": "Finn"}}),
        ("Name;46086;46093\nEva;1;0\nFinn;0;1\nGül;0;", "numbers", {"numbers": "losses"}),
        (
            "Datum;Verlierer;Spieler;Bezahlt\n5.3.26;Eva;Eva, Finn, Gül;4,50\n12.3.26;Finn;Eva, Finn;3",
            "column",
            {"columns": {"Bezahlt": "unused"}},
        ),
        (COUNTS + "Summe;1;2;0", "total", {"skip": [4], "numbers": "losses"}),
        (COUNTS + ";1;2;0", "total", {"skip": [4], "numbers": "losses"}),
        (
            "Name;5.3.26;12.3.26;Summe\nEva;1;0;1\nFinn;0;1;2\nGül;0;;0",
            "total-column",
            {"columns": {"Summe": "unused"}, "numbers": "losses"},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_doubt_is_asked_and_an_answer_settles_it(sheet, doubt, answer):
    known = ["Gül"] if str(sheet).startswith(TICKS) else []
    assert doubt in dict(doubts(sheet, known))
    assert short(read(sheet, known, **answer)) == TWO


def test_a_payment_is_no_fine():
    sheet = "Datum;Name;Art;Betrag\n5.3.26;Eva;Strafe;4,00\n5.3.26;Finn;Strafe;2,50\n12.3.26;Eva;Einzahlung;4,00\n"
    assert owed(read(sheet, numbers="fines")) == owed(read(sheet)) == {"Eva": 0, "Finn": 250}
    sheet += "12.3.26;Finn;bar;1\n12.3.26;Gül;zu spät;1\n12.3.26;;Ausgabe;3"
    assert doubts(sheet) == [("kind", 5), ("kind", 6)]
    found = read(sheet, marks={"bar": "payment", "zu spät": "fine"})
    assert [(each.name, each.kind, each.reason) for each in found.rows.sums[3:]] == [
        ("Finn", "payment", "bar"),
        ("Gül", "fine", "zu spät"),
        (None, "expense", ""),
    ]


def test_a_payment_among_the_reasons_is_asked_about():
    sheet = "Datum;Name;Grund;Betrag\n5.3.26;Eva;zu spät;2\n12.3.26;Eva;Einzahlung März;2"
    assert doubts(sheet, numbers="fines") == [("kind", 3)]
    assert owed(read(sheet, numbers="fines", marks={"Einzahlung März": "payment"})) == {"Eva": 0}


@pytest.mark.parametrize(
    ("paid", "choices", "debt"),
    [
        *(("ja", {}, 0), ("nein", {}, 200), ("", {}, 200), ("0,50", {}, 150), ("12.3.26", {}, 0)),
        *(("1", {"marks": {"1": "sum"}}, 100), ("1", {"marks": {"1": "payment"}}, 0)),
        ("PayPal", {"marks": {"paypal": "payment"}}, 0),
    ],
)
def test_a_fine_that_is_paid_is_not_owed(paid, choices, debt):
    sheet = f"Datum;Name;Strafe;Bezahlt\n5.3.26;Eva;2,00;{paid}\n5.3.26;Finn;1,50;nein"
    assert doubts(sheet) == ([("paid", 2)] if choices else [])
    assert owed(read(sheet, **choices)) == {"Eva": debt, "Finn": 150}


def test_what_is_paid_beside_a_column_for_each_night():
    sheet = "Name;5.3.26;12.3.26;Bezahlt\nEva;2;1,50;x\nFinn;1;0,50;1,20"
    assert owed(read(sheet, numbers="fines")) == {"Eva": 0, "Finn": 30}


@pytest.mark.parametrize(
    "top", ["Datum;Name;Strafe (Cent)\n", "Strafen in ct\nDatum;Name;Strafe\n", "Datum;Name;Strafe\n;;Cent\n"]
)
def test_cents_are_not_euros(top):
    sheet = top + "5.3.26;Eva;20\n5.3.26;Finn;150"
    assert doubts(sheet) == [("unit", None)]
    assert owed(read(sheet, unit="cents")) == {"Eva": 20, "Finn": 150}
    assert owed(read(sheet, unit="whole")) == {"Eva": 2000, "Finn": 15000}


def test_another_currency_is_asked_about():
    sheet = FINES.replace("Strafe", "Strafe (CHF)")
    assert (doubts(sheet, currency="EUR"), doubts(sheet, currency="CHF")) == ([("unit", None)], [])


def test_a_fine_keeps_its_reason():
    sheet = "Datum;Sünder;Vergehen;Euro\n5.3.26;Eva;Würfel vom Tisch;1,00\n5.3.26;Eva;Handy;0,50"
    assert doubts(sheet) == [("numbers", 2)]
    assert [(each.cents, each.reason) for each in read(sheet, numbers="fines").rows.sums] == [
        (100, "Würfel vom Tisch"),
        (50, "Handy"),
    ]
    sheet = "Datum;Name;Handy;Zu spät\n5.3.26;Eva;1;2"
    sums = read(sheet, columns={"Handy": "amount", "Zu spät": "amount"}).rows.sums
    assert [(each.cents, each.reason) for each in sums] == [(100, "Handy"), (200, "Zu spät")]


@pytest.mark.parametrize(
    ("written", "cents"),
    [
        ("1.355,90 €", 135590),
        ("1,355.90", 135590),
        ("1 355,9", 135590),
        ("- €", 0),
        ("1.5E+00", 150),
        ("2,-", 200),
        ("€0.5", 50),
    ],
)
def test_sums_as_people_write_them(written, cents):
    assert owed(read(f"{FINES}5.3.26;Eva;{written}")) == {"Eva": 200 + cents}


@pytest.mark.parametrize(
    ("written", "code"),
    [("50 ct", "number"), ("#REF!", "number"), ("1.355", "amount"), ("1,500", "amount"), ("-3", "amount-signs")],
)
@pytest.mark.parametrize("top", [FINES + "5.3.26;Finn;", "Datum;Eva;Finn\n5.3.26;2;0\n12.3.26;0;"])
def test_one_bad_sum_is_named_and_can_be_skipped(top, written, code):
    (doubt,) = reading(top + written, numbers="fines").doubts
    assert (doubt.code, doubt.facts["line"], doubt.facts["value"]) == (f"sheet-{code}", 3, written)
    assert owed(read(top + written, numbers="fines", skip=doubt.facts["skip"])) == {"Eva": 200}


def test_a_failed_formula_is_no_empty_cell():
    sheet = workbook(Fines=[["Datum", "Eva", "Finn"], [D5, 1.5, 0.1 + 0.2], [D12, "#REF!", 1]])
    assert doubts(sheet, numbers="fines") == [("number", 3)]
    assert owed(read(sheet, numbers="fines", skip=[3])) == {"Eva": 150, "Finn": 30}


@pytest.mark.parametrize(
    "sheet",
    [
        RUNNING,
        "Datum;Eva;Finn;Gül\n" + "\n".join(reversed(RUNNING.splitlines()[2:])),
        "Name;5.3.26;12.3.26;19.3.26;26.3.26\nEva;2;2;4;5\nFinn;0;1;1;3\nGül;1;3;4;4",
        RUNNING + "Summe;5;3;4",
    ],
    ids=["down", "newest first", "across", "with a total"],
)
def test_totals_so_far_are_not_added_up(sheet):
    assert doubts(sheet, numbers="losses") == [("running", None)]
    assert losses(read(sheet, numbers="losses", totals="running")) == {"Eva": 5, "Finn": 3, "Gül": 4}


def test_a_total_so_far_cannot_fall_and_a_skipped_row_says_where_it_starts():
    assert losses(read(RUNNING, numbers="losses", totals="each")).total() == 30
    assert doubts(RUNNING + "27.3.26;4;3;5", numbers="losses", totals="running") == [("total-falls", 7)]
    assert losses(read(RUNNING, numbers="losses", totals="running", skip=[3])) == {"Eva": 3, "Finn": 3, "Gül": 3}


@pytest.mark.parametrize(
    "sheet",
    [
        "Datum;Spieler 1;Spieler 2;Wurf 1;Wurf 2\n5.3.26;Eva;Finn;3;7\n12.3.26;Gül;Finn;9;5",
        "Datum;Spieler;Wurf 1;Gegner;Wurf 2\n5.3.26;Eva;3;Finn;7\n12.3.26;Gül;9;Finn;5",
    ],
)
def test_a_seats_score_is_no_person(sheet):
    assert doubts(sheet, numbers="lowest") == [("column", None), ("column", None)]
    assert short(read(sheet, numbers="lowest", columns={"Wurf 1": "score", "Wurf 2": "score"})) == "5 E:F, 12 F:G"
    assert short(read(sheet.replace("Wurf", "Augen"), numbers="lowest")) == "5 E:F, 12 F:G"


def test_scores_with_no_numbers_go_with_the_seats_in_turn():
    sheet = "Datum;Heim;Gast;Wurf H;Wurf G\n5.3.26;Eva;Finn;3;7"
    roles = {"Heim": "players", "Gast": "players", "Wurf H": "score", "Wurf G": "score"}
    assert short(read(sheet, numbers="lowest", columns=roles)) == "5 E:F"


@pytest.mark.parametrize("heading", ["Anzahl", "Erledigt", "Entschuldigt"])
def test_beside_a_fine_a_column_that_may_change_it_is_asked_about(heading):
    assert doubts(f"Datum;Name;Strafe;{heading}\n5.3.26;Eva;1,00;2") == [("column", None)]


def test_one_answer_about_numbers_is_not_taken_for_sheets_of_other_things():
    counts, later = [["Datum", "Eva", "Finn"], [D5, 1, 0]], [["Datum", "Eva", "Finn"], [D12, 0, 1]]
    assert short(read(workbook(Januar=counts, Februar=later), numbers="losses")) == "5 E:F, 12 F:E"
    sheet = workbook(Niederlagen=counts, Strafen=later)
    assert doubts(sheet, numbers="losses") == [("unlike-sheets", None)]
    answers = [read(sheet, numbers="losses", sheets=["Niederlagen"]).rows.answers]
    assert short(read(sheet, answers=answers)) == "5 E:F"
    assert doubts(sheet, answers=answers, sheets=["Strafen"]) == [("numbers", 2)]


def test_two_tables_are_two_games():
    sheet = "Datum;Tisch;Name;Verloren\n5.3.26;1;Eva;x\n5.3.26;2;Gül;\n5.3.26;1;Finn;\n5.3.26;2;Hans;x"
    assert short(read(sheet)) == "5 E:F, 5 H:G"
    assert doubts(sheet.replace("Tisch", "Nr")) == doubts(sheet.replace("Tisch", "Ecke")) == [("column", None)]
    assert short(read(sheet.replace("Tisch", "Ecke"), columns={"Ecke": "table"})) == "5 E:F, 5 H:G"


def test_strangers_beside_known_people_are_one_question():
    sheet = "Datum;Verlierer;Eva;Finn;Gühl;Auswärts\n5.3.26;Eva;x;x;x;x\n12.3.26;Finn;x;x;;"
    (doubt,) = reading(sheet, ["Gül"]).doubts
    assert (doubt.code, doubt.facts["labels"]) == ("sheet-person", ["Gühl", "Auswärts"])
    found = read(sheet, ["Gül"], columns={"Auswärts": "unused"}, people={"Gühl": "Gül"})
    assert (short(found), people(found), found.rows.aliases) == (TWO, ["Eva", "Finn", "Gül"], {"Gühl": "Gül"})
    assert doubts(COUNTS, ["Eva"], numbers="losses") == [("person", None)]


def test_a_bye_is_no_game():
    found = read("Datum;Sieger;Verlierer\n5.3.26;Finn;Eva\n5.3.26;Gül;Freilos\n5.3.26;bye;Gül\n12.3.26;Eva;Finn")
    assert (short(found), notes(found)["passed"]["count"]) == ("5 E:F, 12 F:E", 2)


def test_the_winner_of_two_says_who_lost():
    sheet = "Datum;Spieler 1;Spieler 2;Spieler 3;Sieger\n5.3.26;Eva;Finn;;Finn\n12.3.26;Gül;Finn;;Gül\n"
    assert short(read(sheet)) == "5 E:F, 12 F:G"
    assert doubts(sheet + "12.3.26;Eva;Finn;Gül;Eva\n12.3.26;Eva;Finn;;Hans") == [
        ("tie", 4),
        ("winner-absent", 5),
    ]


@pytest.mark.parametrize("rest", ["Gewonnen\n5.3.26;Eva;nein\n;Finn;ja", "Verlierer\n5.3.26;Eva;Eva\n;Finn;Eva"])
def test_beside_a_name_a_winners_tick_or_the_losers_name_says_who_lost(rest):
    assert short(read(f"Datum;Name;{rest}")) == "5 E:F"


def test_a_row_of_sums_with_no_label_is_no_night_wherever_it_stands():
    sheet = COUNTS + ";1;1;0\n19.3.26;0;0;2\n26.3.26;1;0;0\n;2;1;2"
    assert losses(read(sheet, numbers="losses")) == {"Eva": 2, "Finn": 1, "Gül": 2}


def test_a_column_of_words_among_the_people_is_asked_about():
    sheet = "Datum;Seite;Eva;Finn;Gül\n5.3.26;Re;3;7;9\n12.3.26;Li;8;2;"
    (doubt,) = reading(sheet, numbers="lowest").doubts
    assert (doubt.code, doubt.facts["label"]) == ("sheet-column", "Seite")
    assert short(read(sheet, numbers="lowest", columns={"Seite": "unused"})) == TWO


def test_a_caption_is_not_the_headings_and_their_line_can_be_chosen():
    assert short(read("Übersicht;Liga;Spieler;Name\n;Rest;;\n" + COUNTS, numbers="losses")) == TWO
    sheet = "Datum;Verlierer;alt\nAm;Eva;Finn;Gül\n5.3.26;V;x;x\n12.3.26;x;V;"
    assert short(read(sheet, headings=2)) == TWO


def test_a_tie_stops_only_its_row():
    sheet = "Datum;Eva;Finn;Gül\n5.3.26;3;7;9\n12.3.26;4;4;9\n;8;2;\n19.3.26;x;5;6"
    assert doubts(sheet, numbers="lowest") == [("tie", 3), ("no-score", 5)]
    assert short(read(sheet, numbers="lowest", skip=[3, 5])) == TWO


def test_unknown_headings_are_asked_about_and_a_date_can_be_given():
    sheet = "kürzel;farbe;rest\nEva;rot;2\nFinn;blau;1"
    assert doubts(sheet) == [("column", None)] * 3 + [("no-date", 1)]
    found = read(sheet, columns={"kürzel": "name", "farbe": "unused", "rest": "loser"}, date=D5)
    assert short(found) == "5 E:F, 5 E:F, 5 F:E"


def test_days_and_months_that_a_spreadsheet_swapped():
    def sheet(*days):
        return workbook(Games=[HEADINGS, *([day, *FIRST[1:]] for day in days)])

    def nights(data, **choices):
        return [f"{game.night:%m-%d}" for game in read(data, **choices).rows.games]

    swapped = sheet("1/29/2026", datetime(2026, 5, 2), datetime(2026, 11, 2), "2/19/2026")
    assert doubts(swapped) == [("dates-swapped", None)]
    assert nights(swapped, dates="month-first") == ["01-29", "02-05", "02-11", "02-19"]
    assert nights(swapped, dates="day-first") == ["01-29", "05-02", "11-02", "02-19"]
    assert nights(sheet("1/29/2026", datetime(2026, 2, 5), "2/19/2026")) == ["01-29", "02-05", "02-19"]


def test_a_struck_row_is_asked_about_and_a_hidden_one_counts():
    def strike_and_hide(sheet):
        sheet["B3"].font = Font(strike=True)
        sheet.row_dimensions[4].hidden = True

    sheet = changed(workbook(Games=[HEADINGS, FIRST, [D12, *FIRST[1:]], SECOND]), strike_and_hide)
    assert doubts(sheet) == [("struck", 3)]
    for found in (read(sheet, struck="skip"), read(sheet, skip=[3])):
        assert (short(found), notes(found)["hidden-rows"]["lines"]) == (TWO, ["4"])
    assert len(read(sheet, struck="count").rows.games) == 3


def test_letters_that_depend_on_the_code_page_are_asked_about():
    sheet = f"{LIST}5.3.26;Barış;Barış, Çağla".encode("cp1254")
    found = reading(sheet)
    assert [doubt.code for doubt in found.doubts] == ["sheet-encoding"]
    assert found.proposal.encodings["cp1254"] == ["Barış", "Çağla"]
    assert people(read(sheet, encoding="Windows-1254")) == ["Barış", "Çağla"]
    assert doubts(sheet, encoding="utf-8") == [("encoding", None)]
    assert refused(sheet, encoding="rot13").code == refused(sheet, encoding="nope").code == "sheet-no-such-encoding"


def test_all_doubts_come_at_once_and_none_is_untrue():
    sheet = "Datum;Verlierer;Eva;Finn;Gül;Ecke\n5.3.;Gül;x;x;x;Li\n31.2.26;Eva;x;o;;Re\n12.3.26;Finn;;x;x;Li"
    assert doubts(sheet, ["Eva"]) == [("date-no-year", 2), ("column", None), ("mark", 3), ("date", 3)]


def test_a_row_of_one_sheet_among_several_is_skipped_by_its_sheet():
    sheet = workbook(A=[HEADINGS, FIRST], B=[HEADINGS, [D12, "Hans", "Eva, Finn"], SECOND])
    assert reading(sheet).faulty == ["B:2"]
    assert ("skip-where", None) in doubts(sheet, skip=[2])
    assert short(read(sheet, skip=["B:2"])) == TWO


def test_next_months_sheet_asks_nothing():
    march = "Liste März 2026\nDatum;Seite;Eva;Finn\n5.3.26;Re;3;7\n6.3.26;Li;4;4\n"
    answers = [read(march, numbers="lowest", columns={"Seite": "unused"}, skip=[4]).rows.answers]
    april = march.replace("März", "April").replace("Finn\n", "Finn\n2.4.26;Li;9;1\n")
    found = read(april, ["Eva", "Finn"], answers=answers)
    assert (losses(found), found.rows.answers) == ({"Eva": 1, "Finn": 1}, {})
    assert losses(read(april, ["Eva", "Finn"], answers=answers, numbers="highest")) == {"Eva": 1, "Finn": 1}
    assert ("numbers", 3) in doubts(march.replace("Liste", "Strafen"), answers=answers)


def test_of_two_like_rows_the_one_that_was_skipped_stays_out_until_it_is_counted():
    sheet = LIST + "5.3.26;Eva;Eva, Finn\n" * 2
    answers = [read(sheet, skip=[3]).rows.answers]
    games = [read(sheet, answers=answers, **more).rows.games for more in ({}, {"skip": [3]}, {"count": [2]})]
    assert list(map(len, games)) == [1, 1, 2]


def test_a_remembered_encoding_is_not_forced_on_unicode():
    text = f"{LIST}5.3.26;Barış;Barış, Eva"
    answers = [read(text.encode("cp1254"), encoding="Windows-1254").rows.answers]
    assert (
        people(read(text.encode("cp1254"), answers=answers)) == people(read(text, answers=answers)) == ["Barış", "Eva"]
    )


def test_totals_so_far_are_remembered_only_for_a_sheet_that_begins_where_it_did():
    answers = [read(RUNNING, numbers="losses", totals="running").rows.answers]
    assert losses(read(RUNNING + "2.4.26;6;3;4", answers=answers))["Eva"] == 6
    assert doubts("Stand\nDatum;Eva;Finn;Gül\n2.4.26;6;3;4", answers=answers) == [("running", None)]
