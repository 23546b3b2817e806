"""Calls read as people type them, in a record or a chat."""

import pytest

from dicecup import DicecupError, explain, read_record, read_records
from tests.support.records import bar_dice, record_text, schock

STAMMTISCH = {"rules": "stammtisch", "players": "Anna, Ben"}


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("schock-4 in 2", ["Schock 4 im 2.", "Schock 4 im 2. Wurf", "Schock vier im zweiten Wurf", "Schock 4 in zwei"]),
        (
            "schock-4 in 2",
            ["„Schock 4, im Zweiten!“", "Schock 114 mit 2 Würfen 🍺", "Schock 4 (2 Würfe)", "schock4 in 2."],
        ),
        ("schock-2 in 1", ["Schock doof im Ersten", "Schock doof aus der Hand", "*Schock zwo* mit dem ersten Wurf"]),
        ("schock-aus in 3", ["SCHOCK-AUS im 3.!!!", "Schock 111 im dritten", "Shock out on the 3rd roll"]),
        ("bock-4 in 1", ["General 444 im Ersten", "General vier in einem Wurf", "General 4er auf Anhieb"]),
        ("653 in 3", ["Hausnummer 653 im Dritten", "6,5,3 im 3.", "sechs fünf drei in drei", "6/5/3 in 3"]),
        ("653 in 3", ["sechshundertdreiundfünfzig im Dritten", "six hundred and fifty-three in three"]),
        ("street-234 in 1", ["Straße 2-3-4 im 1. Wurf"]),
        ("covered in 3", ["verdeckt im Dritten", "Dunkel im 3."]),
        ("246, 135 keep 1, covered", ["246; 135 keep 1; verdeckt."]),
        ("114", ["1, 1, 4", "eins eins vier", '"114"']),
    ],
)
def test_schock_as_it_is_called(written, typed):
    expected = schock(f"Anna: {written}", **STAMMTISCH)
    assert [text for text in typed if schock(f"Anna: {text}", **STAMMTISCH) != expected] == []


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        (
            "53 in 3",
            ["Fifty-three all day", "fifty three, all day!", "five threes all-day", "dreiundfünfzig im Dritten"],
        ),
        ("35 in 2", ["3 fives in two", "three 5s in 2", "3 5's in two rolls", "3x5 in 2", "drei Fünfen im 2."]),
        ("43 in 2", ["43 in two shakes", "“Forty-three in two.”", "43 on the second shake"]),
        ("26 in 1", ["a pair of sixes in one", "26 on the flop"]),
        ("56 in 2", ["five aces in two", "five sixes in 2"]),
    ],
)
def test_bar_dice_as_it_is_called(written, typed):
    expected = bar_dice(f"Joe: {written}")
    assert [text for text in typed if bar_dice(f"Joe: {text}") != expected] == []


@pytest.mark.parametrize(
    "stamp",
    [
        "[15.01.26, 21:03:11] ",
        "\u200e[1/15/26, 9:03:11\u202fPM] ",
        "15.01.26, 21:03 - ",
        "1/15/26, 9:03\u202fpm - ",
        "2026-01-15, 9:03 p.m. - ",
        "[21:03, 15.1.2026] ",
        "[15.01., 21:03] ",
        "[21:03] ",
    ],
)
def test_a_chats_time_stamps_are_read_past(stamp):
    expected = schock("Anna: 114", "Ben: 653 in 1", **STAMMTISCH)
    chat = [
        f"{stamp}Ben: game = schock",
        "players = Anna, Ben\nrules = stammtisch\nfirst = Anna",
        f"{stamp}Anna: 114 \u200e<Diese Nachricht wurde bearbeitet.>",
        f"{stamp}Anna: Ben: 653 in 1",
    ]
    assert read_record("\n".join(chat)).game == expected


@pytest.mark.parametrize("title", ["2.", "Vier", "Spiel: zwei", "(2)", "Spiel: sieben", "15.01.26 21:03 - Stammtisch"])
def test_a_heading_that_counts_the_games_is_no_throw(title):
    record = record_text("schock", "Anna, Ben", "Anna: 114")
    assert len(list(read_records(f"{record}{title}\n{record}"))) == 2


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("play", "turns", "code", "advice"),
    [
        (schock, ["Anna: Schock aus"], "record-call-needs-throws", ["schock-aus in 1"]),
        (schock, ["Anna: General 4"], "record-call-needs-throws", ["bock-4 in 1"]),
        (bar_dice, ["Joe: forty-three"], "record-call-needs-throws", ["43 in 1"]),
        (schock, ["Anna: Schock sieben im Ersten"], "unknown-hand", [" in "]),
        (schock, ["Anna: 114", "Ben: 653"], "must-cover", ["653 in 1", "covered", "lifts 653"]),
        (schock, ["Anna: 246, 135 keep 1, 41"], "must-cover", ["schock-4 in 3", "lifts 411"]),
    ],
)
def test_a_refusal_quotes_what_was_typed_and_says_what_to_type(play, turns, code, advice, language):
    with pytest.raises(DicecupError) as refused:
        play(*turns, **STAMMTISCH if play is schock else {})
    message = explain(refused.value, language)
    assert refused.value.code == code
    assert [part for part in [turns[-1].partition(": ")[2], *advice] if part not in message] == []
