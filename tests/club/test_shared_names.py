"""Two people with one name, or nearly."""

from datetime import date

from dicecup.club import changes, events, views
from tests.support.clubs import Book


def test_a_guest_whom_a_former_name_still_finds_is_not_taken_for_the_new_holder_of_their_name():
    club = Book()
    club.log(events.Listed("Zo", True), events.Renamed("Zo", "Zoe"), events.Listed("Zoe", False))
    club.enter("Cem, Ben", "Ben")
    club.log(*changes.rename(club, "Cem", "Zoe"))
    club.enter("Zo, Zoe", "Zo")
    assert club.tally() == {"Zoe": (2, 0), "Ben": (1, 1), "Zoe (2)": (1, 1)}


def test_a_stored_merge_of_two_people_of_one_name_leaves_them_their_games():
    club = Book()
    club.enter("Zoe, Ben", "Ben")
    club.log(events.Merged("Zoe", "Zoe"))
    assert {person.name: person.games for person in views.people_view(club)} == {"Zoe": 1, "Ben": 1}


def test_two_stored_people_who_differ_by_an_apostrophe_stay_two_and_in_their_order():
    club = Book()
    club.log(events.Entered("x", date(2026, 1, 1), ["O’Neil", "O'Neil", "Ben"], "Ben"))
    assert [person.name for person in views.people_view(club)] == ["Ben", "O'Neil", "O’Neil"]
    assert list(club.tally()) == ["O'Neil", "O’Neil", "Ben"]
