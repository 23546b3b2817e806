import zlib
from datetime import date
from pathlib import Path

import msgspec
import pytest

from dicecup.app.phone.backup import read_backup
from dicecup.club import changes, events, people
from dicecup.club.exchange import merge
from dicecup.club.log.entries import decode, encode
from dicecup.club.nights import Period
from dicecup.club.sheet_export import make_sheet
from dicecup.errors import DicecupError
from dicecup.sheets.csv_file import write_csv
from dicecup.words import say
from tests.support.club_entries import played
from tests.support.clubs import Book

SHEET = """date;loser;players
2026-01-15;Anna;Anna, Ben, Cem
2026-01-15;Anna;Anna, Ben, Cem
2026-01-15;Ben;Anna, Ben, Cem
"""
ONE_MORE = "2026-01-22;Cem;Ben, Cem\n"


@pytest.fixture
def club():
    club = Book()
    club.take(SHEET)
    return club


def test_the_preview_says_what_is_new(club):
    preview = club.take(SHEET + ONE_MORE + "2026-02-01;Zoe;ben, Zoe\n")
    assert (preview.games, preview.known, preview.new_people) == (2, 3, ["Zoe"])
    assert (preview.first, preview.last) == (date(2026, 1, 22), date(2026, 2, 1))
    assert preview.sample[1].players == ["Ben", "Zoe"]


def test_like_rows_are_separate_games_and_the_same_file_adds_none(club):
    assert club.tally() == {"Anna": (3, 2), "Ben": (3, 1), "Cem": (3, 0)}
    assert (club.take(SHEET).games, club.take(SHEET.upper().encode("utf-16")).games, len(club.history)) == (0, 0, 1)
    assert club.take(SHEET + "2026-01-15;Anna;Cem, Ben, Anna\n").games == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda club: club.correct(1, struck=True),
        lambda club: club.correct(1, loser="Cem", night=date(2026, 1, 14)),
        lambda club: club.log(*changes.rename(club, "Anna", "Annie")),
        lambda club: club.log(events.Listed("Anna 🍺", True), events.Merged("Anna", "Anna 🍺")),
    ],
    ids=["struck", "corrected", "renamed", "merged"],
)
def test_a_sheet_that_has_grown_adds_only_its_new_rows_whatever_was_changed(club, change):
    change(club)
    assert club.take(SHEET + ONE_MORE).games == 1


def test_the_same_file_adds_nothing_even_after_its_names_went_to_others(club):
    club.log(events.Renamed("Anna", "Old Anna"), events.Listed("Anna", True))
    assert club.take(SHEET).games == 0


def test_a_clubs_own_export_adds_nothing_to_it(club):
    club.log(played(when="2026-01-16 01:00"))
    club.correct(2, loser="Ben")
    club.correct(3, loser="Cem")
    assert club.take(write_csv(make_sheet(club, "results", Period(), say, date.max))).games == 0


def test_a_row_with_two_names_of_one_person_is_refused_by_its_line(club):
    club.log(events.Merged("Annie", "Anna"))
    with pytest.raises(DicecupError) as refusal:
        club.take(SHEET + "2026-02-01;Ben;Anna, Annie, Ben\n")
    assert (refusal.value.code, refusal.value.facts) == ("result-player-twice", {"name": "Annie", "line": 5})


def test_a_mended_sheet_is_asked_about_and_replaces_the_earlier_one_with_its_corrections_kept(club):
    mended = SHEET.replace("Ben;Anna", "Cem;Anna")
    club.correct(1, struck=True)
    with pytest.raises(DicecupError, match="sheet-earlier"):
        club.take(mended)
    club.take(mended, earlier="replace")
    assert club.tally() == {"Anna": (2, 1), "Ben": (2, 0), "Cem": (2, 1)}


def test_a_mended_sheet_can_count_beside_the_earlier_one(club):
    assert club.take(SHEET.replace("Ben;Anna", "Cem;Anna"), earlier="keep").games == 1
    assert club.tally()["Cem"] == (4, 1)


def test_a_second_fine_for_another_reason_is_not_taken_for_the_first():
    club, sheet = Book(), "Datum;Name;Grund;Strafe\n5.3.26;Eva;{};1,00\n"
    club.take(sheet.format("zu spät"))
    assert club.take(sheet.format("Handy")).people[0].owes == 200
    assert [booking.now.reason for booking in club.bookings] == ["zu spät", "Handy"]


def test_a_refusal_has_every_doubt_and_how_the_other_rows_would_leave_the_club(club):
    with pytest.raises(DicecupError) as refusal:
        club.take(SHEET + "never;Cem;Ben, Cem\n" + ONE_MORE + "2026-01-22;Zoe;Ben, Cem\n")
    facts = refusal.value.facts
    assert [problem["code"] for problem in facts["problems"]] == ["sheet-date", "result-loser-absent"]
    assert (facts["rows_in_doubt"], facts["preview"]["games"], len(club.history)) == (2, 1, 1)


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("phone-backup.json", "sheet-is-phone-backup"),
        ("store.db", "sheet-is-store"),
        ("records.txt", "sheet-is-record"),
    ],
)
def test_one_of_our_other_files_is_known_for_what_it_is(file, code):
    with pytest.raises(DicecupError, match=code):
        Book().take((Path(__file__).parents[2] / "released" / "1.1.0" / file).read_bytes())


def test_a_sheets_names_are_guests(club):
    assert (len(club.members()), list(club.regulars)) == (3, [])


def test_a_club_has_room_for_so_many_and_no_more(club, monkeypatch):
    monkeypatch.setattr(people, "MAX_PEOPLE", 3)
    with pytest.raises(DicecupError, match="club-too-many-people"):
        club.take(SHEET + "2026-02-01;Zoe;Ben, Zoe\n")
    monkeypatch.setattr(merge, "MAX_RESULTS", 3)
    with pytest.raises(DicecupError, match="club-full"):
        club.take(SHEET + ONE_MORE)


def test_a_body_that_was_stored_compressed_reads():
    imported = played()
    kind, plain = encode(imported)
    body = msgspec.json.encode(zlib.compress(plain))
    assert decode(kind, body) == decode(kind, plain) == imported
    with pytest.raises(DicecupError, match="club-damaged"):
        decode(kind, body[:41] + b'"')


def test_a_clubs_file_that_is_taken_for_a_phones_backup_is_known_too(club):
    with pytest.raises(DicecupError, match="backup-is-a-club"):
        read_backup(club.export())


def test_a_tournaments_ranking_is_known_for_what_it_is():
    with pytest.raises(DicecupError, match="sheet-is-ranking"):
        Book().take("Platz;Name;Punkte;Verlorene Spiele;Verlorene Hälften;Schock aus\n1;Eva;0;0;0;2")
