"""A club moves by its export, and each game and booking arrives once."""

import json
from datetime import date
from pathlib import Path

import msgspec
import pytest

from dicecup.club import changes, events
from dicecup.club.exchange.archive import archive_of_table, record_of
from dicecup.club.exchange.archive_file import read_archive
from dicecup.club.exchange.restore import plan_restore
from dicecup.club.importing.kitty_imports import read_kitty_rows
from dicecup.club.kitty import kitty_changes
from dicecup.club.kitty.accounts import accounts, attendance
from dicecup.club.nights import Period
from dicecup.club.sheet_export import make_sheet
from dicecup.club.standings import standings
from dicecup.club.undoing import undo
from dicecup.errors import DicecupError
from dicecup.words import say
from tests.support.club_entries import RECORD, played
from tests.support.clubs import NOW
from tests.support.moving_club import MovingClub

NIGHT = date(2026, 5, 1)
SHEET = "date,loser,players\n2026-01-01,Anna,Anna/Ben\n2026-01-01,Anna,Anna/Ben\n"
FINES = events.Fines("EUR", 300, 50, 500, {"Late": 100})


def busy_club(fines=FINES):
    club = MovingClub(zone="Europe/Berlin", ranking="points", fines=fines)
    club.take(SHEET)
    club.log(events.Listed("Cem", True), events.Listed("Dan", True))
    club.log(played(thrown=True, halves=["Ben", "Anna"], feats={"Ben": {"schock-aus": 1}}))
    club.log(events.Reviewed(3, [events.Share(0.25, 0.25), events.Share(-0.5, 0)], estimate=True))
    club.enter("Anna, Ben", "Anna")
    club.enter("Zoe, Ben", "Zoe")
    club.correct(5, struck=True, note="Twice")
    club.log(*kitty_changes.book(club, NOW, "p", "Anna", "payment", 205, NIGHT, "=cash"))
    club.log(*kitty_changes.excuse(club, NOW, NIGHT, "Dan", True))
    club.log(*kitty_changes.close_night(club, NOW, NIGHT))
    club.log(*changes.rename(club, "Ben", "Benno"))
    return club


def all_of(club):
    return club.games(), standings(club, Period()), accounts(club, Period()), attendance(club, NIGHT)


def test_everything_arrives_and_never_twice():
    club, other = busy_club(), MovingClub()
    other.restore(club.export())
    assert (all_of(other), other.settings) == (all_of(club), club.settings)
    assert (other.people.find("Ben").name, record_of(other.results[3], other.records)) == ("Benno", RECORD)
    assert [step.note for step in other.results[5].trace] == ["Twice"]
    assert other.restore(club.export()).events == club.restore(other.export()).events == []


def test_a_club_that_has_some_of_it_gets_the_rest_and_later_corrections():
    club, other = busy_club(), MovingClub()
    other.take(SHEET)
    other.restore(club.export(NIGHT))
    club.enter("Anna, Benno", "Anna")
    club.log(*changes.correct(club, NOW + 5, 4, loser="Benno"), *kitty_changes.strike(club, NOW + 5, 1, True))
    before = all_of(other)
    plan = other.restore(club.export())
    assert (plan.games, plan.known, plan.updated, plan.bookings, plan.settings) == (1, 5, 2, 0, False)
    assert sorted(other.tally().values()) == sorted(club.tally().values())
    assert accounts(other, Period()).owes == accounts(club, Period()).owes
    assert other.restore(club.export()).events == []
    other.log(*undo(other, NOW + 9, 3))
    assert all_of(other) == before


def test_like_games_that_were_written_down_in_two_clubs_are_two_games():
    club, other = MovingClub(), MovingClub()
    for each in (club, other):
        each.log(*changes.enter(each, NOW, "1", ["Anna", "Ben"], "Anna"))
    other.restore(club.export())
    assert other.tally()["Anna"] == (2, 2)


def test_undoing_it_leaves_a_new_club_as_it_was():
    other = MovingClub()
    before = all_of(other), other.settings
    other.restore(busy_club().export())
    other.log(*undo(other, NOW, 1))
    assert ((all_of(other), other.settings), other.people.names()) == (before, [])


def test_a_plain_tables_night_enters_a_club_once():
    games = [
        msgspec.to_builtins(played(number=number, when=f"2026-05-01 20:0{number}", halves=[])) for number in (1, 2, 3)
    ]
    club = MovingClub(fines=FINES)
    for so_far, struck in ((games[:1], ()), (games, ()), (games, {2})):
        club.restore(msgspec.json.encode(archive_of_table(so_far, struck)))
    assert (club.tally()["Anna"], club.settings.fines, accounts(club, Period()).owes) == ((2, 2), FINES, 0)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("currency", ["EUR", "JPY", "KWD"])
def test_a_kittys_sheet_brings_the_same_sums_and_none_twice(currency, language):
    club, other = busy_club(msgspec.structs.replace(FINES, currency=currency)), MovingClub()
    sheet = make_sheet(club, "kitty", Period(), lambda key: say(key, language))
    kitty = read_kitty_rows(enumerate([sheet.headings, *sheet.rows], 1))
    assert plan_restore(club, kitty, NOW).events == []
    other.log(*plan_restore(other, kitty, NOW).events)
    other.restore(club.export())
    theirs, ours = accounts(other, Period()), accounts(club, Period())
    assert (theirs.currency, theirs.charged, theirs.paid) == (currency, ours.charged, 205)


def test_money_is_never_converted():
    other = MovingClub(fines=events.Fines("USD", 100))
    other.enter("Anna, Ben", "Anna")
    with pytest.raises(DicecupError, match="archive-currency"):
        other.restore(busy_club().export())


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda file: file.update(format=3), "archive-newer"),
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
        MovingClub().restore(json.dumps(file).encode())


def test_a_file_that_is_cut_short_says_so():
    with pytest.raises(DicecupError, match="archive-damaged"):
        read_archive(busy_club().export()[:-20])


def test_the_export_of_the_first_release_arrives_and_is_known_again_in_todays():
    """The file is what release 1.0.0 exported of the log in first_release.txt."""
    folder, club, other = Path(__file__).parent, MovingClub(), MovingClub()
    for line in (folder.parent / "first_release.txt").read_text("utf-8").splitlines():
        kind, body = line.split(" ", 1)
        club.log(events.decode(kind, body.encode()))
    old = (folder / "first_release.json").read_bytes()
    other.restore(old)
    assert (other.games(), standings(other, Period())) == (club.games(), standings(club, Period()))
    assert other.restore(old).events == club.restore(old).events == other.restore(club.export()).events == []
