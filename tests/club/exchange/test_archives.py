"""A club moves by its export, and each game and booking arrives once."""

import json
import sys
from datetime import date
from pathlib import Path

import msgspec
import pytest

from dicecup.club import changes, events
from dicecup.club.changes import undo
from dicecup.club.exchange.archive import archive_of_table, record_of
from dicecup.club.exchange.archive_file import read_archive
from dicecup.club.exchange.archive_import import plan_archive
from dicecup.club.exchange.rows import Rows, plan_rows, sum_rows
from dicecup.club.kitty import changes as kitty_changes
from dicecup.club.kitty.accounts import accounts, attendance
from dicecup.club.log.entries import decode
from dicecup.club.nights import Period
from dicecup.club.results import Share
from dicecup.club.settings import Fines
from dicecup.club.standings import standings
from dicecup.errors import DicecupError
from tests.support.club_entries import RECORD, played
from tests.support.clubs import NOW, Book

NIGHT = date(2026, 5, 1)
SHEET = "date,loser,players\n2026-01-01,Anna,Anna/Ben\n2026-01-01,Anna,Anna/Ben\n"
FINES = Fines("EUR", 300, 50, 500, {"Late": 100})


def busy_club(fines=FINES):
    club = Book(zone="Europe/Berlin", ranking="points", fines=fines)
    club.take(SHEET)
    club.log(events.Listed("Cem", True), events.Listed("Dan", True))
    club.log(played(thrown=True, halves=["Ben", "Anna"], feats={"Ben": {"schock-aus": 1}}))
    club.log(events.Reviewed(3, [Share(0.25, 0.25), Share(-0.5, 0)], estimate=True))
    club.enter("Anna, Ben", "Anna")
    club.enter("Zoe, Ben", "Zoe")
    club.correct(5, struck=True, note="Twice")
    club.log(*kitty_changes.book(club, NOW, "p", "payment", 205, ["Anna"], NIGHT, "=cash"))
    club.log(*kitty_changes.excuse(club, NOW, NIGHT, "Dan", True))
    club.log(*kitty_changes.close_night(club, NOW, NIGHT))
    club.log(*changes.rename(club, "Ben", "Benno"))
    return club


def all_of(club):
    return club.games(), standings(club, Period()), accounts(club, Period(), NIGHT), attendance(club, NIGHT)


def test_everything_arrives_and_never_twice():
    club, other = busy_club(), Book()
    other.restore(club.export())
    assert (all_of(other), other.settings) == (all_of(club), club.settings)
    assert (other.people.find("Ben").name, record_of(other.results[3], other.records)) == ("Benno", RECORD)
    assert [step.note for step in other.results[5].trace] == ["Twice"]
    assert other.restore(club.export()).events == []
    assert not club.restore(other.export()).summary.changes


def test_a_club_that_has_some_of_it_gets_the_rest_and_later_corrections():
    club, other = busy_club(), Book()
    other.take(SHEET)
    other.restore(club.export(NIGHT))
    club.enter("Anna, Benno", "Anna")
    club.log(*changes.correct(club, NOW + 5, 4, loser="Benno"), *kitty_changes.strike(club, NOW + 5, 1, True))
    before = all_of(other)
    plan = other.restore(club.export()).summary
    assert (plan.games, plan.known, plan.updated, plan.bookings, plan.settings) == (1, 5, 2, 0, True)
    assert sorted(other.tally().values()) == sorted(club.tally().values())
    assert accounts(other, Period(), NIGHT).owes == accounts(club, Period(), NIGHT).owes
    assert other.restore(club.export()).events == []
    other.log(*undo(other, NOW + 9, 3))
    assert all_of(other) == before


def test_like_games_that_were_written_down_in_two_clubs_are_two_games():
    club, other = Book(), Book()
    for each in (club, other):
        each.log(*changes.enter(each, NOW, "1", ["Anna", "Ben"], "Anna"))
    other.restore(club.export())
    assert other.tally()["Anna"] == (2, 2)


def test_undoing_it_leaves_a_new_club_as_it_was():
    other = Book()
    before = all_of(other), other.settings
    other.restore(busy_club().export())
    other.log(*undo(other, NOW, 1))
    assert ((all_of(other), other.settings), other.people.names()) == (before, [])


def test_a_plain_tables_night_enters_a_club_once_at_its_prices():
    games = [played(number=number, when=f"2026-06-01 20:0{number}", halves=[]) for number in (1, 2, 3)]
    club = Book(fines=FINES)
    for so_far in (games[:1], games, [*games, events.Struck("ABCD", 2, NOW + 600, True)]):
        club.restore(msgspec.json.encode(archive_of_table(so_far)))
    assert (club.tally()["Anna"], club.settings.fines, accounts(club, Period(), NIGHT).owes) == ((2, 2), FINES, 600)


def test_a_kittys_sheet_brings_the_same_sums_and_none_twice():
    club, other = busy_club(), Book()
    kitty = Rows([], list(sum_rows(club, Period(), NIGHT)), "EUR")
    assert plan_rows(club, kitty, NOW).events == []
    other.log(*plan_rows(other, kitty, NOW).events)
    other.restore(club.export())
    assert accounts(other, Period(), NIGHT) == accounts(club, Period(), NIGHT)


def test_money_is_never_converted():
    other = Book(fines=Fines("USD", 100))
    other.enter("Anna, Ben", "Anna")
    with pytest.raises(DicecupError, match="archive-currency"):
        other.restore(busy_club().export())


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda file: file.update(format=4), "archive-newer"),
        (lambda file: file.clear(), "archive-foreign"),
        (lambda file: file["results"][0].update(loser="Nobody"), "archive-damaged"),
        (lambda file: file["results"][2].update(at=1e300), "archive-damaged"),
        (lambda file: file["results"][2].update(feats={"Anna": {"yahtzee": 1}}), "archive-damaged"),
        (lambda file: file["results"][0].update(game="skat"), "unknown-game"),
        (lambda file: file["results"][0].update(players=["Anna", "ANNA"]), "result-player-twice"),
        (lambda file: file["bookings"][0].update(cents=-5), "archive-damaged"),
        (lambda file: file["people"][0].update(name="\x1b[2J"), "name-unprintable"),
        (lambda file: file["settings"].update(zone="Mars"), "club-zone"),
    ],
)
def test_a_file_that_was_tampered_with_is_refused(change, code):
    file = json.loads(busy_club().export())
    change(file)
    with pytest.raises(DicecupError, match=code):
        Book().restore(json.dumps(file).encode())


def test_a_file_that_is_cut_short_says_so():
    with pytest.raises(DicecupError, match="archive-cut-short"):
        read_archive(busy_club().export()[:-20])


def test_the_export_of_the_first_release_arrives_and_is_known_again_in_todays():
    """The file is what release 1.0.0 exported of the log in first_release.txt."""
    folder, club, other = Path(__file__).parent, Book(), Book()
    for line in (folder.parent / "first_release.txt").read_text("utf-8").splitlines():
        kind, body = line.split(" ", 1)
        club.log(decode(kind, body.encode()))
    old = (folder / "first_release.json").read_bytes()
    other.restore(old)
    assert (other.games(), standings(other, Period())) == (club.games(), standings(club, Period()))
    assert other.restore(old).events == []
    assert not club.restore(old).summary.changes
    assert not other.restore(club.export()).summary.games


def test_a_file_is_not_kept_until_garbage_is_next_collected():
    archive = read_archive((Path(__file__).parent / "first_release.json").read_bytes())
    references = sys.getrefcount(archive)
    plan_archive(Book(), archive, NOW)
    assert sys.getrefcount(archive) == references
