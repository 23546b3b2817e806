import json
from pathlib import Path

import pytest

from dicecup.service.limits import NEW_CLUBS
from tests.support.client import ask, ok
from tests.support.clubs import NOW, ClubClient

SHEET = "Datum;Verlierer;Spieler\n15.01.2025;Jürgen;Anna, Jürgen\n03.02.2026;Anna;Anna, Jürgen, =1+1\n".encode("cp1252")
CHANGES = [
    ("PATCH", "", {"name": "Other"}),
    ("POST", "/people", {"name": "Zoe"}),
    ("POST", "/people/rename", {"name": "Anna", "to": "Annie"}),
    ("POST", "/people/merge", {"name": "Zoe", "into": "Ben"}),
    ("POST", "/results", {"id": "x", "players": ["Anna", "Ben"], "loser": "Ben"}),
    ("PATCH", "/results/1", {"struck": True}),
    ("POST", "/tables", {"players": ["Anna"]}),
    ("POST", "/import/preview", SHEET),
    ("POST", "/import", SHEET),
    ("GET", "/export/club.json", None),
    ("POST", "/links", {"key": "k" * 32}),
    ("DELETE", "", None),
]


@pytest.fixture
def club(server):
    server.skip(NOW - server.now())  # An evening, so that no night ends during a test.
    return ClubClient(server)


def test_a_club_is_kept_whole_across_a_restart(start_server, db):
    club = ClubClient(start_server(db), zone="Europe/Berlin", season_start=9)
    assert club.do("/import/preview", SHEET)["games"] == 2
    assert club.tally() == {}
    assert [club.do("/import", SHEET)["games"] for _ in range(2)] == [2, 0]
    entered = club.enter("Jürgen 🍺, Anna", "Anna", night="2026-02-03", game="bar-dice")
    club.do("/people/merge", {"name": "Jürgen 🍺", "into": "Jürgen"})
    club.do("/people/rename", {"name": "Anna", "to": "Annie"})
    club.do(f"/results/{entered['id']}", {"loser": "Jürgen", "note": "Misheard"}, "PATCH")
    club.server.restart()

    assert club.tally() == {"Annie": (3, 1), "Jürgen": (3, 2), "=1+1": (1, 0)}
    assert club.tally("?from=2025-01-15&to=2025-01-15") == {"Annie": (1, 0), "Jürgen": (1, 1)}
    assert [season["name"] for season in club.do()["seasons"]] == ["2025/26", "2024/25"]
    everything = club.do("/export/club.json")
    assert everything["former_names"] == {"anna": "Annie", "jürgen 🍺": "Jürgen"}
    assert [(step["before"]["loser"], step["note"]) for step in everything["results"][2]["trace"]] == [
        ("Annie", "Misheard")
    ]


def test_only_the_key_that_keeps_score_changes_anything(club):
    club.enter("Anna, Ben", "Anna")
    other = ClubClient(club.server)
    for method, path, body in CHANGES[:-1]:
        version = club.do()["version"]
        assert club.ask(path, body, method, key=club.look_key).refusal == (403, "club-look-only")
        assert club.ask(path, body, method, key=other.key).refusal == (401, "club-link")
        assert club.do()["version"] == version
        club.do(path, body, method)
    assert other.ask("", None, "DELETE", key=other.look_key).status == 403


def test_the_key_to_look_sees_the_games_but_neither_the_other_key_nor_the_table(club):
    table = club.table("Anna", "Ben")
    for path in ("", "/results", "/standings", "/export/results.csv", "/export/standings.xlsx"):
        seen = str(club.do(path, key=club.look_key))
        assert club.key not in seen
        assert f"'{table.code}'" not in seen
        assert ask(f"{club.server.url}/api/clubs/{club.id}{path}").status == 401
    assert (club.do()["tables"][0]["code"], club.do()["look_key"]) == (table.code, club.look_key)
    club.server.skip(24 * 3600)
    assert club.do()["tables"] == []


def test_new_links_shut_out_the_old_ones_and_no_key_is_stored(club):
    new = club.do("/links", {})
    assert [club.ask(key=key).status for key in (club.key, club.look_key)] == [401, 401]
    assert [club.do(key=new[key])["role"] for key in ("key", "look_key")] == ["keep", "look"]
    stored = b"".join(path.read_bytes() for path in Path(club.server.db).parent.glob("dicecup.db*"))
    assert b"The Anchor" in stored
    assert not any(key.encode() in stored for key in (club.key, club.look_key, new["key"], new["look_key"]))


def test_a_result_sent_twice_counts_once(club):
    game = {"id": "tap", "players": ["Anna", "Ben"], "loser": "Ben"}
    first = club.do("/results", game)
    club.server.restart()
    assert club.do("/results", game) == first
    assert (first["night"], club.tally()) == (club.do()["tonight"], {"Anna": (1, 0), "Ben": (1, 1)})


def test_saved_rules_stay_until_the_game_or_the_preset_changes(club):
    def rules_after(**change):
        settings = club.do("", change, "PATCH")["settings"]
        return settings["game"], settings["rules"], settings["house"]

    assert rules_after(rules="stammtisch", house={"tokens": 15, "halves": 2}) == (
        "schock",
        "stammtisch",
        {"tokens": "15"},
    )
    assert rules_after(name="Anker", game="schock") == ("schock", "stammtisch", {"tokens": "15"})
    assert rules_after(game="bar-dice") == ("bar-dice", "classic", {})


def test_a_wrong_sheet_adds_nothing_and_names_each_wrong_line(club):
    sheet = SHEET + b"03/04/2026;Anna;Anna, Ben\n05.04.2026;Cem;Anna, Ben\n"
    error = club.ask("/import", sheet, **{"Accept-Language": "de"}).body["error"]
    assert error["message"].startswith("Zeile 4: Das Datum 03/04/2026")
    assert [(each["code"], each["facts"]["line"]) for each in error["facts"]["problems"]] == [
        ("sheet-date-ambiguous", 4),
        ("result-loser-absent", 5),
    ]
    assert club.tally() == {}
    assert club.do("/import?dates=month-first", sheet.replace(b"Cem", b"Ben"))["games"] == 4


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_an_export_imports_into_another_club(club, file_format):
    club.do("/import", SHEET)
    other = ClubClient(club.server)
    other.do("/import", club.do(f"/export/results.{file_format}?from=2026-01-01", **{"Accept-Language": "de"}))
    assert other.tally() == {"Anna": (1, 1), "Jürgen": (1, 0), "=1+1": (1, 0)}


def test_bad_requests_are_refused_with_their_cause(club):
    club.enter("Anna, Ben", "Anna")
    for path, body, method, refusal in [
        ("/standings?from=yesterday", None, None, (400, "period-date")),
        ("/standings?from=2026-02-01&to=2026-01-01", None, None, (400, "period-backwards")),
        ("/standings?from=%ff%00", None, None, (400, "period-date")),
        ("/results?skip=-1", None, None, (400, "club-query")),
        ("/results?count=%ed%a0%80", None, None, (400, "club-query")),
        ("/import?dates=sideways", SHEET, None, (400, "club-query")),
        ("/import", b"", None, (400, "sheet-no-table")),
        ("/export/results.pdf", None, None, (404, "no-such-route")),
        ("/results/1/record", None, None, (404, "result-no-record")),
        (f"/results/{'9' * 5000}", {}, "PATCH", (404, "result-not-found")),
        ("", {"season_start": 13}, "PATCH", (400, "bad-message")),
        ("", {"zone": "Mars/Olympus"}, "PATCH", (400, "club-zone")),
        ("/links", {"key": "short"}, None, (400, "bad-key")),
        ("/tables", {"players": ["Anna", "anna"]}, None, (400, "name-taken")),
    ]:
        assert club.ask(path, body, method).refusal == refusal, path
    assert ask(f"{club.server.url}/api/clubs/{'0' * 16}", key=club.key).refusal == (404, "club-not-found")
    assert ask(f"{club.server.url}/api/clubs/%00", key=club.key).status == 401


def test_no_value_in_any_field_gives_a_500_or_harms_the_club(club):
    club.enter("Anna, Ben", "Anna")
    fields = [
        "name",
        "zone",
        "game",
        "rules",
        "house",
        "stake",
        "to",
        "into",
        "id",
        "players",
        "loser",
        "night",
        "note",
    ]
    values = ["", "\0", "\ud800", "x" * 300, -1, None, [], ["", "\0"], {"tokens": "²"}, "0001-01-01", "9999-12-31"]
    for method, path, body in CHANGES[:7]:
        for field in fields:
            for value in (
                values
                if club.ask(path, body | {field: None}, method).refusal[1] != "bad-message" or field in body
                else ()
            ):
                assert club.ask(path, body | {field: value}, method).status < 500, (path, field, value)
    club.server.restart()
    assert club.do("/export/club.json")["results"]


def test_founding_clubs_without_end_is_refused(start_server):
    server = start_server(rate_limit=True)
    statuses = [ask(f"{server.url}/api/clubs", {"name": "A"}).status for _ in range(int(NEW_CLUBS.burst) + 2)]
    assert (statuses[-3], statuses[-1]) == (200, 429)


def test_every_route_is_in_the_openapi_document_and_in_the_manual(server):
    paths = ok(ask(f"{server.url}/api/openapi.json"))["paths"]
    ours = {path.removeprefix("/api/clubs/{club}"): json.dumps(paths[path]) for path in paths if "/clubs/" in path}
    manual = (Path(__file__).parents[3] / "docs" / "protocol-clubs.md").read_text("utf-8")
    assert "NewResult" in ours["/results"]
    assert [path for path in ours if f"…{path}`" not in manual] == []
