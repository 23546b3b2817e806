"""A change that is stored in parts makes the same club as one that is not."""

from datetime import date

import pytest

from dicecup.club import events, parts
from dicecup.club.exchange.archive import record_of
from dicecup.club.kitty import kitty_changes
from dicecup.club.undoing import undo
from tests.club.exchange.test_restore import NIGHT, all_of, busy_club
from tests.support.club_entries import RECORD, played
from tests.support.clubs import NOW
from tests.support.moving_club import MovingClub

GAMES = [events.ImportedGame(date(2026, 1, day), (0, 1, 2), day % 3, "schock", (0, day % 3)) for day in range(1, 8)]
FINES = [events.ImportedBooking(date(2026, 1, day), day % 3, "fine", 50 * day) for day in range(1, 6)]


def imported_and_taken_back():
    club = MovingClub()
    club.log(events.Imported("digest", ["Anna", "Ben", "Cem"], ["Ben"], GAMES, FINES))
    yield club
    club.log(*undo(club, NOW, 1))
    yield club


def restored_corrected_and_taken_back():
    club, other = busy_club(), MovingClub()
    for number in "abc":
        club.log(*kitty_changes.book(club, NOW, number, "Anna", "fine", 100, NIGHT, "Late"))
    other.restore(club.export())
    yield other
    club.log(*(events.BookingStruck(NOW + 1, number, True) for number in list(club.kitty.bookings)[-3:]))
    for number in (1, 2, 4):
        club.correct(number, loser="Benno")
    assert other.restore(club.export()).updated == 6
    yield other
    other.log(*undo(other, NOW + 2, 2))
    yield other


@pytest.mark.parametrize("story", [imported_and_taken_back, restored_corrected_and_taken_back])
def test_each_step_leaves_the_same_club(story, monkeypatch):
    def steps():
        return [(club.version, all_of(club), [repr(done.deed) for done in club.history]) for club in story()]

    whole = steps()
    monkeypatch.setattr(parts, "ROWS_AN_ENTRY", 2)
    monkeypatch.setattr(parts, "GAMES_AN_ENTRY", 2)
    in_parts = steps()
    assert [step[1:] for step in in_parts] == [step[1:] for step in whole]
    assert in_parts[0][0] > whole[0][0]


def test_a_short_import_is_one_entry_and_many_corrections_are_few():
    imported = events.Imported("digest", ["Anna", "Ben", "Cem"], [], GAMES, FINES)
    assert list(parts.in_parts([imported])) == [imported]
    corrections = [events.Corrected(NOW, number, NIGHT, ["Anna", "Ben"], "Ben", False) for number in range(2_500)]
    assert [len(each.corrections) for each in parts.in_parts(corrections)] == [1_000, 1_000, 500]


def test_long_records_get_entries_of_their_own_and_are_found_again():
    club, other = MovingClub(), MovingClub()
    records = [RECORD, RECORD + "#" * 300_000, RECORD + "#" * 400_000, RECORD + "# last"]
    club.log(*(played(number=number, record=record) for number, record in enumerate(records)))
    other.restore(club.export())
    assert [len(each) for each in other.records.values() if each] == [2, 1, 1]
    assert [record_of(result, other.records) for result in other.results.values()] == records


def test_carried_bookings_are_not_dropped():
    carried = events.Carried([], [events.CarriedBooking(NIGHT, "Anna", "fine", 100)])
    assert list(parts.in_parts([carried])) == [carried]
