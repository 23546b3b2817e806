from datetime import date
from pathlib import Path

import pytest
from msgspec.structs import replace

from dicecup.club import changes, events, views
from dicecup.club.club import Club
from dicecup.club.links import look_key, role_of
from dicecup.club.log.entries import decode
from dicecup.club.log.fold import apply
from dicecup.club.nights import Period, season, season_name, season_year
from dicecup.club.results import Share
from dicecup.club.standings import standings
from dicecup.errors import DicecupError
from tests.support.club_entries import played
from tests.support.clubs import NOW, Book


@pytest.mark.parametrize(
    ("zone", "utc", "night"),
    [
        ("Europe/Berlin", "2026-01-15 22:30", "2026-01-15"),
        ("Europe/Berlin", "2026-01-16 04:59", "2026-01-15"),
        ("Europe/Berlin", "2026-01-16 05:00", "2026-01-16"),
        ("America/Chicago", "2026-01-16 08:00", "2026-01-15"),
        ("Pacific/Auckland", "2026-01-15 18:00", "2026-01-16"),
        # The clocks go forward and back in these nights, which still end at six.
        ("Europe/Berlin", "2026-03-29 03:59", "2026-03-28"),
        ("Europe/Berlin", "2026-03-29 04:00", "2026-03-29"),
        ("Europe/Berlin", "2026-10-25 04:59", "2026-10-24"),
    ],
)
def test_a_night_runs_until_six_in_the_clubs_zone(zone, utc, night):
    club = Book(zone=zone)
    club.log(played(when=utc))
    assert club.games()[0][0] == night


def test_mending_the_zone_moves_games_to_their_night_but_not_those_moved_by_hand():
    club = Book()
    club.log(played(when="2026-01-16 08:00"), played(when="2026-01-16 08:00", number=2))
    club.correct(2, night=date(2026, 1, 2))
    club.log(events.Configured(replace(club.settings, zone="America/Chicago")))
    assert [night for night, *_ in club.games()] == ["2026-01-02", "2026-01-15"]


def test_a_season_may_begin_in_any_month():
    assert season(2025, 9) == Period(date(2025, 9, 1), date(2026, 8, 31))
    assert (season_year(date(2026, 8, 31), 9), season_year(date(2026, 9, 1), 9)) == (2025, 2026)
    assert (season_name(2025, 9), season_name(1999, 9), season_name(2025, 1)) == ("2025/26", "1999/00", "2025")


def test_a_tables_names_find_their_people_and_new_ones_are_guests():
    club = Book()
    club.log(events.Listed("Jürgen", True), played(["JU\u0308RGEN", "Zoe"], "Zoe"))
    assert [(p.name, p.regular, p.games) for p in views.people_view(club)] == [("Jürgen", True, 1), ("Zoe", False, 1)]


def test_an_undone_ending_takes_back_its_result_and_its_guests():
    club = Book()
    club.log(played(thrown=True), events.Unplayed("ABCD", 1))
    assert ([*club.results], club.members(), club.results.nights(Period())) == ([], [], [])
    club.log(played(loser="Ben"), events.Reviewed(1, [Share(1, 1)] * 2))
    assert club.tally() == {"Anna": (1, 0), "Ben": (1, 1)}
    assert club.results[2].shares == {}


def test_undoing_a_struck_or_unknown_game_harms_no_other():
    club = Book()
    club.log(played(), played(number=2))
    club.correct(2, struck=True)
    club.log(events.Unplayed("ABCD", 2), events.Unplayed("ABCD", 2), events.Unplayed("WXYZ", 1))
    assert [(person.name, person.games) for person in views.people_view(club)] == [("Anna", 1), ("Ben", 1)]


def test_a_renamed_person_is_still_found_by_the_old_name():
    club = Book()
    club.log(played())
    club.log(*changes.rename(club, "anna", "Annie"), played(number=2))
    assert club.tally() == {"Annie": (2, 2), "Ben": (2, 0)}


def test_a_name_that_was_given_up_can_go_to_a_new_regular():
    club = Book()
    club.log(played())
    club.log(*changes.rename(club, "Anna", "Anna B."))
    club.log(*changes.list_person(club, NOW, "Anna", True), played(number=2))
    assert club.tally() == {"Anna B.": (1, 1), "Anna": (1, 1), "Ben": (2, 0)}


def test_merging_joins_games_feats_and_traces():
    club = Book()
    club.log(played(["Jürgen 🍺", "Ben"], "Ben", feats={"Jürgen 🍺": {"schock-aus": 2}}))
    club.correct(1, loser="Jürgen 🍺")
    club.enter("Jürgen, Ben", "Jürgen")
    club.log(*changes.merge(club, "Jürgen 🍺", "Jürgen"), played(["Jürgen 🍺", "Ben"], "Ben", number=2))
    assert club.tally() == {"Jürgen": (3, 2), "Ben": (3, 1)}
    first = views.result_view(club, club.results[1])
    assert (first.feats, first.trace[0].before.players) == ({"Jürgen": {"schock-aus": 2}}, ["Jürgen", "Ben"])


def test_two_names_of_one_person_at_one_table_are_two_people_after_all():
    club = Book()
    club.log(events.Listed("Jürgen", True), events.Merged("Jürgen 🍺", "Jürgen"))
    club.log(played(["Jürgen 🍺", "Jürgen"], "Jürgen 🍺"))
    assert club.tally() == {"Jürgen": (1, 0), "Jürgen 🍺": (1, 1)}


def test_a_correction_leaves_a_trace_and_can_be_taken_back():
    club = Book()
    club.enter("Anna, Ben, Cem", "Anna")
    club.correct(1, loser="Ben", night=date(2026, 4, 30), note="  wrong  line ")
    club.correct(1, struck=True)
    assert club.tally() == {}
    club.correct(1, struck=False)
    assert club.games() == [("2026-04-30", "Ben", ["Anna", "Ben", "Cem"])]
    trace = views.result_view(club, club.results[1]).trace
    assert [(step.action, step.before.loser, step.note) for step in trace] == [
        ("corrected", "Anna", "wrong line"),
        ("struck", "Ben", ""),
        ("restored", "Ben", ""),
    ]


def test_asking_again_for_what_is_so_logs_nothing():
    club = Book()
    club.log(*changes.enter(club, NOW, "x", ["Anna", "Ben"], "Anna"), events.Listed("Anna", True))
    club.log(*changes.rename(club, "Ben", "Benno"))
    assert changes.enter(club, NOW, "x", ["Anna", "Ben"], "Anna") == []
    assert changes.correct(club, NOW, 1, loser="anna", players=["Benno", "Anna"], struck=False) == []
    assert changes.rename(club, "Ben", "Benno") == changes.merge(club, "Ben", "Benno") == []
    assert changes.list_person(club, NOW, "ANNA", True) == []


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("result-loser-absent", lambda club: club.enter("Anna, Ben", "Cem")),
        ("result-player-twice", lambda club: club.enter("Anna, ANNA", "Anna")),
        ("result-one-player", lambda club: club.enter("Anna", "Anna")),
        ("result-players", lambda club: club.enter([f"P{seat}" for seat in range(33)], "P1")),
        ("result-night", lambda club: club.enter("Anna, Ben", "Anna", "2026-06-03")),
        ("result-night", lambda club: club.correct(1, night=date(226, 1, 1))),
        ("result-id-reused", lambda club: changes.enter(club, NOW, "x", ["Anna", "Ben"], "Ben")),
        ("result-not-found", lambda club: club.correct(2, struck=True)),
        ("result-loser-absent", lambda club: club.correct(1, players=["Ben", "Cem"])),
        ("unknown-game", lambda club: changes.enter(club, NOW, "y", ["Anna", "Ben"], "Ben", game="skat")),
        ("name-too-long", lambda club: club.enter(["Anna", "B" * 25], "Anna")),
        ("name-unprintable", lambda club: changes.rename(club, "Anna", "A\0")),
        ("person-exists", lambda club: changes.rename(club, "Anna", "ben")),
        ("person-not-found", lambda club: changes.merge(club, "Anna", "Zoe")),
        ("person-merge-met", lambda club: changes.merge(club, "Anna", "Ben")),
        ("club-zone", lambda club: changes.checked_settings(replace(club.settings, zone="../etc/passwd"))),
        ("unknown-rule", lambda club: changes.checked_settings(replace(club.settings, house={"flop": "on"}))),
    ],
)
def test_what_cannot_be_is_refused(code, change):
    club = Book()
    club.log(*changes.enter(club, NOW, "x", ["Anna", "Ben"], "Anna"))
    with pytest.raises(DicecupError) as refusal:
        change(club)
    assert (refusal.value.code, club.version) == (code, 2)


def test_a_struck_game_of_two_who_were_then_merged_cannot_come_back_as_it_was():
    club = Book()
    club.enter("Anna, Annie, Ben", "Ben")
    club.correct(1, struck=True)
    club.log(*changes.merge(club, "Annie", "Anna"))
    with pytest.raises(DicecupError, match="result-player-twice"):
        club.correct(1, struck=False)
    club.correct(1, struck=False, players=["Anna", "Ben"])
    assert club.tally() == {"Anna": (1, 0), "Ben": (1, 1)}


def test_results_come_newest_first_a_page_at_a_time():
    club = Book()
    for night in ("2026-05-02", "2026-05-01", "2026-05-02"):
        club.enter("Anna, Ben", "Anna", night)
    pages = [views.results_page(club, Period(), skip, count=2) for skip in (0, 2)]
    assert [([result.id for result in page.results], page.more) for page in pages] == [([3, 1], True), ([2], False)]


def test_a_log_as_the_first_release_stored_it_gives_the_same_club():
    club = Club()
    for line in (Path(__file__).parent / "first_release.txt").read_text("utf-8").splitlines():
        kind, body = line.split(" ", 1)
        apply(club, decode(kind, body.encode()))
    people = standings(club, Period()).people
    assert [(p.name, p.regular, p.games, p.losses, p.luck, p.feats) for p in people] == [
        ("Annie", True, 3, 1, -0.25, {}),
        ("Ben", True, 3, 2, 0.25, {"schock-aus": 1}),
    ]
    assert [str(night) for night in club.results.nights(Period())] == ["2025-01-15", "2026-04-30", "2026-05-01"]
    assert (club.settings.name, club.settings.house, list(club.tables)) == ("Anker", {"tokens": "15"}, ["ABCD"])
    assert [role_of(club.links, key) for key in ("k" * 32, look_key("k" * 32), "other")] == ["keep", "look", None]


@pytest.mark.parametrize(("kind", "body", "code"), [("dreamt", b"{}", "club-newer"), ("listed", b"{", "club-damaged")])
def test_an_entry_that_cannot_be_read_says_why(kind, body, code):
    with pytest.raises(DicecupError, match=code):
        decode(kind, body)


def test_a_keyboards_apostrophe_makes_no_second_person():
    club = Book()
    club.enter("O'Neil, Ben", "Ben")
    club.enter("O’Neil, Ben", "O’Neil")
    club.take("date,loser,players\n2026-01-01,O’Neil,O'Neil/Ben")
    assert changes.list_person(club, NOW, "o’neil", True) == [events.Listed("O'Neil", True, date.min)]
    assert club.tally() == {"O'Neil": (3, 2), "Ben": (3, 1)}


def test_a_log_that_has_both_apostrophes_keeps_its_two_people():
    club = Book()
    club.log(events.Listed("O'Neil", True), events.Listed("O’Neil", True), played(["O'Neil", "O’Neil"], "O’Neil"))
    club.enter("O'Neil, O’Neil", "O'Neil")
    assert club.tally() == {"O'Neil": (2, 1), "O’Neil": (2, 1)}
