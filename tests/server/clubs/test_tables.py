"""Games at a club's table, on their way into the club."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

import pytest

from dicecup import solver
from dicecup.record import read_records
from tests.support.client import ask, ok
from tests.support.clubs import ClubClient
from tests.support.server import ProcessServer

ONE_TOKEN = {"game": "schock", "house": {"tokens": 1}}


def lose(table, loser):
    table.start(loser)
    assert table.call("221 in 1", "schock-aus in 1")["loser"] == loser


def test_tonights_table_has_the_clubs_rules_and_friends_take_their_seats(server):
    club = ClubClient(server, rules="stammtisch", house={"tokens": 15}, stake="coffee")
    table = club.table("Ben", "Anna", dice="real")
    settings = table.get()["settings"]
    assert [settings[key] for key in ("rules", "stake", "dice")] == ["stammtisch", "coffee", "real"]
    assert settings["house"]["tokens"] == "15"
    seat = table.seats["Anna"]
    assert (ok(table.join("anna"))["seat"], len(table.get()["players"])) == (seat, 2)


def test_real_dice_games_land_once_and_an_undone_ending_is_taken_back(start_server, db):
    club = ClubClient(start_server(db), **ONE_TOKEN)
    table = club.table("Anna", "Ben", dice="real")
    table.start("Anna")
    table.call("321 in 1")
    ending = table.command("call schock-aus in 1")
    ok(table.post("/moves", ending, "host"))
    club.server.restart()
    ok(table.post("/moves", ending, "host"))
    [result] = club.do("/results")["results"]
    assert (result["loser"], result["game"], result["feats"]) == ("Anna", "schock", {"Ben": {"schock-aus": 1}})
    assert club.do(f"/results/{result['id']}/record").decode() == table.get("/games/1/record")

    table.do("undo")
    assert club.tally() == {}
    table.call("221 in 1")
    assert club.tally() == {"Anna": (1, 0), "Ben": (1, 1)}
    assert club.do("/standings")["unreviewed"] == 0


def test_bots_games_and_abandoned_ones_do_not_count(server):
    club = ClubClient(server, **ONE_TOKEN)
    table = club.table("Anna", "Ben")
    table.start()
    table.do("abandon")
    table.do("leave", seat=table.seats["Ben"])
    ok(table.post("/seats", {"bot": "easy"}, "host"))
    table.start("Anna")
    table.do("roll")
    table.do("stand")
    while not table.get()["over"]:
        time.sleep(0.01)
    assert club.do("/results")["results"] == []


def test_a_virtual_game_gets_the_luck_and_skill_of_its_review_and_keeps_them(server):
    club = ClubClient(server, game="bar-dice")
    table = club.table("Anna", "Ben")
    table.start()
    loser = table.play_out()["loser"]
    while (standings := club.do("/standings"))["unreviewed"]:
        time.sleep(0.05)
    splits = solver.review(next(read_records(table.get("/record"))).game).splits
    people = {person["name"]: person for person in standings["people"]}
    assert people[loser]["losses"] == 1
    assert any(split.own for split in splits)
    for split in splits:
        person = people[split.player]
        assert (person["luck"], person["skill"]) == pytest.approx((-split.luck, -split.own), abs=1e-6)
    server.restart()
    assert club.do("/standings") == standings
    assert list(club.do("/export/club.json")["reviews"]) == ["1"]


def test_deleting_a_club_leaves_nothing_of_it_on_any_server(start_server, db):
    one, other = start_server(db), start_server(db)
    club, bystander = ClubClient(one, **ONE_TOKEN), ClubClient(one)
    table = club.table("Anna", "Ben", dice="real")
    lose(table, "Anna")
    assert club.tally(server=other)["Anna"] == (1, 1)
    assert club.do("", method="DELETE") == {"tables": 1}
    assert [club.ask(server=server).refusal for server in (one, other)] == [(404, "club-not-found")] * 2
    assert ask(table.url).status == 404
    assert one.run(one.service.store.logs()) == [f"club/{bystander.id}"]


def test_two_servers_and_a_table_write_at_once_and_nothing_is_lost_or_doubled(start_server, db):
    servers = [start_server(db), start_server(db)]
    club = ClubClient(servers[0], **ONE_TOKEN)
    table = club.table("Anna", "Ben", dice="real")
    sheet = b"date,loser,players\n2026-01-01,Eva,Eva/Finn"
    with ThreadPoolExecutor(6) as pool:
        work = [pool.submit(lambda: [lose(table, "Anna") for _ in range(5)])]
        work += [pool.submit(club.do, "/import", sheet, server=server) for server in servers]
        work += [pool.submit(club.enter, "Cem, Dan", "Cem", server, id=str(n)) for n in range(8) for server in servers]
    for job in work:
        job.result()
    expected = {"Anna": (5, 5), "Ben": (5, 0), "Cem": (8, 8), "Dan": (8, 0), "Eva": (1, 1), "Finn": (1, 0)}
    assert [club.tally(server=server) for server in servers] == [expected] * 2


@pytest.mark.slow
def test_each_ending_is_in_the_club_exactly_once_whenever_the_server_is_killed(start_server, db):
    server = start_server(db, kind=ProcessServer)
    club = ClubClient(server, **ONE_TOKEN)
    table = club.table("Anna", "Ben", dice="real")

    def move(undoing):
        """Whether it was a game's last."""
        to_move = table.get()["to_move"]
        view = table.call("221 in 1" if to_move == "Anna" else "653 in 1") if to_move else table.start("Anna")
        if view["over"] and undoing:
            table.do("undo")
        return view["over"]

    for crash in range(8):
        while not move(undoing=False):
            pass
        killer = threading.Timer(0.02 + crash * 0.013, server.kill)
        killer.start()
        with pytest.raises((OSError, HTTPException)):
            while True:
                move(undoing=crash % 2)
        killer.join()
        server.start()
        ended = sum(record.game.over for record in read_records(table.get("/record")))
        assert club.do("/standings")["games"] == ended > crash


def test_new_links_cut_the_old_keepers_tables_off(start_server, db):
    club = ClubClient(start_server(db), **ONE_TOKEN)
    table = club.table("Anna", "Ben", dice="real")
    lose(table, "Anna")
    club.key = club.do("/links", {})["key"]
    view = table.do("undo")
    assert (view["club"], view["cut_off"], club.do("")["tables"]) == (False, True, [])
    table.call("221 in 1")
    lose(table, "Ben")
    table.do("strike", number=1)
    assert club.tally() == {"Anna": (1, 1), "Ben": (1, 0)}


def test_the_tab_and_the_club_strike_and_correct_together(start_server, db):
    club = ClubClient(start_server(db), **ONE_TOKEN)
    table = club.table("Anna", "Ben", dice="real")
    lose(table, "Anna")
    lose(table, "Anna")

    def owed():
        table.do("reopen")  # A move always finds what else has been logged.
        return {line["name"]: line["owes"] for line in table.get("/tab")["people"]}

    table.do("strike", number=1)
    assert club.tally()["Anna"] == (1, 1)
    assert [step["action"] for step in club.do("/results")["results"][1]["trace"]] == ["struck"]
    club.do("/results/1", {"struck": False}, method="PATCH")
    club.do("/results/2", {"loser": "Ben"}, method="PATCH")
    assert owed() == {"Anna": 1, "Ben": 1}
    assert table.send("undo").refusal == (400, "corrected-in-the-club")
    club.do("/results/1", {"struck": True}, method="PATCH")
    assert owed() == {"Anna": 0, "Ben": 1}


def test_a_seat_is_a_person_of_the_club_by_any_name(server):
    club = ClubClient(server, **ONE_TOKEN)
    club.enter("Ben, Carl, O'Neil", "Carl")
    club.do("/people/rename", {"name": "Carl", "to": "Karl"})
    table = club.table("Ben", dice="real")
    ok(table.join("O’Neil"))
    assert table.send("rename", seat=1, name="carl").refusal == (403, "name-is-another-person")
    table.do("rename", seat=1, name="Benny")
    table.start("Ben")
    table.call("221 in 1", "653 in 1")
    assert club.tally() == {"Ben": (2, 1), "Karl": (1, 1), "O'Neil": (2, 0)}
