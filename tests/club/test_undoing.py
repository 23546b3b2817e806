from datetime import date

import pytest

from dicecup.club import changes, events, views
from dicecup.club.changes import undo
from dicecup.club.exchange.rows import GameRow, Rows, plan_rows
from dicecup.errors import DicecupError
from tests.support.club_entries import played
from tests.support.clubs import NOW, Book

SHEET = "date,loser,players\n2026-01-01,anna,anna/Ben\n2026-01-02,Ben,anna/Ben\n"


def test_an_import_is_taken_out_whole_and_can_be_made_again():
    club = Book()
    club.enter("Ben, Cem", "Cem")
    before = club.games(), [(person.name, person.regular) for person in views.people_view(club)]
    club.take(SHEET)
    assert [deed.kind for deed in views.result_view(club, club.results[2]).deeds] == ["import"]
    club.log(*undo(club, NOW, 1))
    assert (club.games(), [(person.name, person.regular) for person in views.people_view(club)]) == before
    assert [(deed.games, deed.undone) for deed in views.history(club).deeds] == [(2, NOW)]
    assert undo(club, NOW + 1, 1) == []
    club.take(SHEET.replace("anna", "Anna"))
    assert club.tally() == {"Anna": (2, 1), "Ben": (3, 1), "Cem": (1, 1)}


def test_a_grown_sheet_keeps_the_rows_of_an_earlier_import_that_is_undone():
    club, grown = Book(), SHEET + "2026-01-03,Ben,anna/Ben\n"
    club.take(SHEET)
    club.take(grown)
    club.log(*undo(club, NOW, 1))
    assert len(club.games()) == 3
    club.log(*undo(club, NOW, 2))
    assert (club.games(), club.people.names()) == ([], [])


def test_an_undone_merge_gives_back_games_halves_feats_and_names():
    club = Book()
    club.log(
        events.Listed("Jo", True), played(["Jo", "Ben"], "Jo", halves=["Ben", "Jo"], feats={"Jo": {"schock-aus": 1}})
    )
    club.log(*changes.rename(club, "Jo", "Joe"))
    club.enter("Joan, Ben", "Joan")
    club.log(*changes.merge(club, "Joe", "Joan", NOW))
    club.correct(1, night=date(2026, 4, 1))
    club.enter("Joan, Ben", "Ben")
    club.log(*undo(club, NOW + 1, 1))
    club.enter("Jo, Ben", "Ben")
    first = views.result_view(club, club.results[1])
    assert (first.loser, first.halves, first.trace[0].before.loser) == ("Joe", ["Ben", "Joe"], "Joe")
    assert first.feats == {"Joe": {"schock-aus": 1}}
    assert [(deed.name, deed.into, deed.at, deed.undone) for deed in first.deeds] == [("Joe", "Joan", NOW, NOW + 1)]
    people = [(person.name, person.regular, person.games, person.deeds) for person in views.people_view(club)]
    assert people == [("Ben", False, 4, []), ("Joan", False, 2, [1]), ("Joe", True, 2, [1])]


def test_a_chain_of_merges_is_undone_from_its_end():
    club = Book()
    for name in "ABC":
        club.enter([name, "Zoe"], name)
    before = club.games()
    club.log(*changes.merge(club, "A", "B"))
    club.log(*changes.merge(club, "B", "C"))
    with pytest.raises(DicecupError, match="deed-merged-since"):
        undo(club, NOW, 1)
    for number in (2, 1):
        club.log(*undo(club, NOW, number))
    assert club.games() == before


def test_someone_whose_name_has_gone_to_another_comes_back_under_a_spare_one():
    club = Book()
    club.enter("Jo, Ben", "Jo")
    club.enter("Joan, Ben", "Ben")
    club.log(*changes.merge(club, "Jo", "Joan"))
    club.log(*changes.rename(club, "Joan", "Jo"))
    club.log(*undo(club, NOW, 1))
    assert club.tally() == {"Jo (2)": (1, 1), "Jo": (1, 0), "Ben": (2, 1)}


def test_an_undone_import_forgets_whom_its_names_were_said_to_be():
    club = Book()
    club.enter("Hans, Ben", "Ben")
    rows = Rows([GameRow(date(2026, 1, 1), ["Hans", "Ben"], "Hans")], aliases={"Hansi": "Hans"})
    club.log(*plan_rows(club, rows, NOW).events)
    assert club.people.find("hansi").name == "Hans"
    club.log(*undo(club, NOW, 1))
    assert club.people.find("hansi") is None


def test_an_export_from_the_time_of_a_merge_does_not_merge_again_what_was_parted():
    club = Book()
    club.take(SHEET)
    club.enter("Annie, Cem", "Cem")
    before = club.tally()
    club.log(*changes.merge(club, "anna", "Annie", NOW))
    merged = club.export()
    club.log(*undo(club, NOW + 1, 2))
    club.restore(merged)
    assert club.tally() == before


def test_a_game_that_an_import_struck_stays_struck_once_two_of_its_players_are_merged():
    club, other = Book(), Book()
    club.enter("Anna, Annie, Ben", "Ben")
    other.restore(club.export())
    other.correct(1, struck=True)
    club.restore(other.export())
    club.log(*changes.merge(club, "Annie", "Anna", NOW))
    club.log(*undo(club, NOW, 1))
    assert club.tally() == {}
