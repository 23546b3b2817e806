import asyncio
import json
import os
import re
import signal
import subprocess
import sys

import pytest

from dicecup.club.settings import Settings
from dicecup.service.clubs.club_log import ClubLog
from dicecup.service.runtime import Runtime
from dicecup.store.address import open_store
from tests.support.client import ask
from tests.support.club_entries import played
from tests.support.clubs import NOW, ClubClient
from tests.support.postgres import db  # noqa: F401
from tests.support.server import server, start_server  # noqa: F401
from tests.support.terminal import at_a_terminal, dicecup

SHEET = 'date,loser,players\n2025-12-30,[b]Ben,"Anna, [b]Ben"\n2026-01-15,Anna,"Anna, [b]Ben, =1+1"\n'
TALLY = {"Anna": (2, 1), "[b]Ben": (2, 1), "=1+1": (1, 0)}


class Desk:
    def __init__(self, database, folder):
        self.db, self.sheet = str(database), folder / "old.csv"
        self.sheet.write_text(SHEET)

    def __call__(self, *arguments, **options):
        return dicecup("club", *arguments, "--db", self.db, **options)

    def tally(self, *period, name="Anchor"):
        people = json.loads(self("standings", name, "--json", *period).out)["people"]
        return {person["name"]: (person["games"], person["losses"]) for person in people}


@pytest.fixture
def club(tmp_path):
    return Desk(tmp_path / "dicecup.db", tmp_path)


@pytest.fixture
def imported(club):
    assert club("import", "Anchor", club.sheet, "--yes").status == 0
    return club


def test_a_sheet_makes_a_club_and_adds_nothing_the_second_time(db, tmp_path):  # noqa: F811
    club = Desk(db, tmp_path)
    first, second = (club("import", name, club.sheet, "--yes") for name in ("Anchor", " anchor"))
    assert "2 new games, from 2025-12-30 to 2026-01-15." in first.out
    assert (second.status, "Nothing new" in second.out) == (0, True)
    assert club.tally() == TALLY


@pytest.mark.parametrize(("typed", "status", "clubs"), [("y\n", 0, 1), ("\n", 0, 0), ("", 2, 0)])
def test_without_yes_the_preview_is_followed_by_a_question(club, typed, status, clubs):
    answer = club("import", "Anchor", club.sheet, typed=typed)
    assert (answer.status, "New people, as guests: =1+1, [b]Ben, Anna." in answer.out) == (status, True)
    assert club("list").out.count("Anchor") == clubs


def test_ctrl_c_at_the_question_imports_nothing(club):
    with at_a_terminal("club", "import", "Anchor", club.sheet, "--db", club.db) as terminal:
        terminal.wait_for("[y/N]")
        terminal.process.send_signal(signal.SIGINT)
        terminal.type("y\n")
        assert terminal.process.wait(60) == 130
    assert "no clubs" in club("list").out


def test_a_wrong_row_is_named_and_makes_no_club(club):
    sheet = SHEET + '03/04/2026,Anna,"Anna, Ben"\n'
    answer = club("import", "Anchor", "-", "--yes", typed=sheet)
    assert (answer.status, answer.out, answer.err.count("\n")) == (2, "", 2)
    assert "line 4: The date 03/04/2026 is ambiguous" in answer.err
    assert "no club called Anchor" in club("standings", "Anchor").err
    club("import", "Anchor", "-", "--yes", "--dates", "month-first", typed=sheet)
    assert club.tally("--night", "2026-03-04") == {"Anna": (1, 1), "Ben": (1, 0)}


def test_standings_for_people_and_for_a_period(imported):
    assert re.search(r"\[b\]Ben +2 +1 +0,83 +-0,17 +\+1", imported("standings", "Anchor", "--lang", "de").out)
    assert (
        imported.tally("--season", 2025) == imported.tally("--to", "2026-01-14") == {"Anna": (1, 0), "[b]Ben": (1, 1)}
    )
    assert imported("standings", "Anchor", "--from", "2027-01-01").out == "No games in this period.\n"


@pytest.mark.parametrize("name", ["out.csv", "OUT.XLSX"])
def test_an_export_imports_again(imported, tmp_path, name):
    assert imported("export", "Anchor", tmp_path / name).status == 0
    imported("import", "Copy", tmp_path / name, "--yes")
    assert imported.tally(name="Copy") == TALLY


def test_standings_and_everything_export_too(imported, tmp_path):
    imported("export", "Anchor", tmp_path / "table.csv", "--standings")
    assert (tmp_path / "table.csv").read_text("utf-8-sig").splitlines()[1].startswith("1,'=1+1,1,0,0.33,0.33")
    assert len(json.loads(imported("export", "Anchor", "-", "--format", "json").out)["results"]) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("export", "Anchor", "out.pdf"), "End the file's name in"),
        (("export", "Anchor", "-", "--format", "json", "--season", 2026), "always holds the whole club"),
        (("standings", "Anchor", "--night", "15.01.2026"), "is not a date"),
        (("standings", "Anchor", "--night", "2026-01-15", "--season", 2026), "only one of"),
        (("import", "New", "-", "--zone", "Berlin"), "not a time zone"),
        (("import", "Anchor", "missing.csv"), "missing.csv"),
    ],
)
def test_bad_input_gets_its_cause(imported, arguments, cause):
    answer = imported(*arguments)
    assert (answer.status, cause in answer.err) == (2, True)


def test_links_open_an_imported_club_on_a_running_server(server, imported):  # noqa: F811
    def links(*options):
        out = imported("links", "Anchor", "--public-url", server.url + "/", *options).out
        return re.findall(rf"{server.url}/club#(\w+)\.(\S+)", out)

    def roles(links):
        return [ask(f"{server.url}/api/clubs/{club_id}", key=key).body.get("role") for club_id, key in links]

    first, second = links(), links()
    assert roles(first + second) == ["keep", "look"] * 2
    assert roles(first + links("--revoke")) == [None, None, "keep", "look"]


def test_clubs_of_one_name_are_told_apart_by_id_and_a_server_sees_the_import(server, club):  # noqa: F811
    one, other = ClubClient(server, "Anchor"), ClubClient(server, "anchor")
    assert one.tally() == {}
    assert other.id in club("import", "Anchor", club.sheet, "--yes").err
    club("import", one.id, club.sheet, "--yes")
    assert (one.tally(), other.tally()) == (TALLY, {})


def test_games_that_nobody_has_looked_at_are_reviewed_for_the_standings(club):
    record = "game = bar-dice\nplayers = Anna, Ben\nfinal = 1\nfirst = Anna\n\nAnna: 12345\nBen: 11234\n"

    async def play():
        store = await open_store(club.db)
        await ClubLog("a", Runtime(store)).begin(Settings("Anchor"), NOW, played(record=record, thrown=True))
        await store.close()

    asyncio.run(play())
    ben, anna = json.loads(club("standings", "Anchor", "--json").out)["people"]
    assert (ben["skill"], anna["skill"] < 0, anna["reviewed"]) == (0, True, 1)


def test_all_doubts_name_their_flags_and_the_answers_hold_for_the_next_sheet(club):
    sheet = "Datum;Anna;Ben;Ecke\n15.01.2026;2;0;links\n16.01.2026;1 x?;0;links\n22.01.2026;1;1;rechts\n"
    club.sheet.write_text(sheet + "Summe;3;1;\n")
    doubts = club("import", "Anchor", club.sheet, "--yes")
    assert doubts.status == 2
    assert all(flag in doubts.err for flag in ('--column "Ecke=unused"', "--numbers losses", "--skip 3"))
    flags = ("--numbers", "losses", "--column", "Ecke=unused", "--person", "Ben=Benno", "--skip", "3")
    out = club("import", "Anchor", club.sheet, "--yes", *flags).out
    told = ("Anna | Ben = a person", "not used: Ecke.", "line 5 (Summe)", "Ben = Benno", "Anna: lost 3 of 4")
    assert [words for words in told if words not in out] == []
    club.sheet.write_text(sheet + "05.02.2026;0;1;links\n")
    assert club("import", "Anchor", club.sheet, "--yes").status == 0
    assert club.tally() == {"Anna": (5, 3), "Benno": (5, 2)}


def test_a_new_club_is_in_the_machines_zone(club):
    command = [sys.executable, "-m", "dicecup", "club", "import", "Anchor", club.sheet, "--yes", "--db", club.db]
    said = subprocess.check_output(command, text=True, env=os.environ | {"TZ": "Pacific/Auckland"})
    assert "in the time zone Pacific/Auckland." in said


def test_the_environment_names_the_store_as_it_does_for_the_server(club):
    assert dicecup("club", "import", "Anchor", club.sheet, "--yes", DICECUP_DB=club.db).status == 0
    assert club.tally() == TALLY
