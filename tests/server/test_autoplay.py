"""Bots, stand-ins, the turn timer and the coach."""

import pytest

from dicecup import BOTS, odds, read_record
from dicecup.jobs import solver_process
from tests.support.client import TableClient, ask, hear, ok
from tests.support.logs import until


def with_bots(server, *levels, **settings):
    table = TableClient(server, **settings)
    for level in levels:
        ok(table.post("/seats", {"bot": level}, "host"))
    return table


def test_only_the_host_seats_a_bot(server):
    table = TableClient(server, "Joe")
    assert table.post("/seats", {"bot": "best"}, "Joe").refusal == (403, "host-only")
    assert table.post("/seats", {"bot": "godlike"}, "host").refusal == (400, "bad-message")


async def test_each_bot_plays_as_its_level_does(server):
    table = with_bots(server, "easy", "regular", "best", coach=True)
    table.start()
    await until(lambda: table.get()["over"], 200)
    # Once the table is solved, no move is an estimate.
    await until(lambda: table.get("/games/1/review")["method"] == "exact", 200)
    table.start()
    await until(lambda: table.get()["over"], 200)
    played = read_record(table.get("/games/2/record")).game
    game = played.restart()
    for step in played.steps:
        assert step.move == BOTS[("easy", "regular", "best")[step.seat]](game)
        game = game.play(step.move, step.thrown)


async def test_a_bot_plays_on_when_the_solver_cannot_be_started(server, monkeypatch):
    def no_memory(*arguments):
        raise OSError("Cannot allocate memory")

    monkeypatch.setattr(solver_process, "ProcessPoolExecutor", no_memory)
    table = with_bots(server, "best", "best")
    table.start()
    await until(lambda: table.get()["over"])
    assert ask(f"{table.url}/games/1/review").refusal == (503, "solver-busy")


async def test_bots_wait_for_the_table_to_follow_and_carry_on_after_a_restart(start_server):
    slow = start_server(pace=10)
    table = with_bots(slow, "regular", "easy", game="schock", rules="stammtisch")
    version = table.start()["version"]
    assert table.get()["version"] == version
    slow.stop()
    table.server = start_server()
    await until(lambda: table.get()["over"])


async def test_a_stand_in_plays_and_lifts_for_someone_who_walked_off_and_they_sit_out_the_next_game(server):
    table = TableClient(server, "Anna", "Ben", "Cem", game="schock", rules="stammtisch", house={"halves": 1})
    table.start()
    for name in ("Anna", "Ben", "Cem"):
        table.do("stand-in", seat=table.seats[name])
    await until(lambda: table.get()["over"])
    assert " lifts " in table.get("/record")
    assert sum(line["losses"] for line in table.get("/tab")["people"]) == 1
    table.do("sit-in", "Ben", seat=table.seats["Ben"])
    assert table.start(by="Anna")["game"]["players"] == ["Anna", "Ben"]
    assert table.seat("Cem")["sitting_out"]


def test_others_must_wait_before_they_call_a_stand_in_and_a_move_takes_the_seat_back(start_server):
    server = start_server(pace=10)
    table = TableClient(server, "Joe", "Kim")
    table.start(first="Joe")
    assert table.send("stand-in", "Kim", seat=1).refusal == (403, "give-them-a-moment")
    table.do("stand-in", "Joe", seat=1)
    assert not table.do("roll", "Joe")["seats"][0].get("stand_in")
    server.skip(201)
    assert table.send("stand-in", "Joe", seat=2).refusal == (403, "give-them-a-moment")
    assert table.do("stand-in", "Kim", seat=1)["seats"][0]["stand_in"]


async def test_the_timer_is_off_by_default_and_gives_its_full_time_when_switched_on(start_server):
    server = start_server(pace=1)
    table = TableClient(server, "Joe", "Kim")
    assert "deadline" not in table.start(first="Joe")["game"]
    server.skip(1000)
    asked = server.now()
    assert asked + 600 <= table.do("set", settings={"timer": 600})["game"]["deadline"] <= server.now() + 600
    server.skip(600)
    async with table.socket() as socket:
        view = (await hear(socket, "view", lambda view: "last" in view["game"]))["view"]
    assert (view["game"]["last"]["by"], view["game"]["last"]["move"]) == ("timer", "roll")


@pytest.mark.parametrize("attempt", range(5))
async def test_a_tap_as_the_timer_fires_makes_one_move(start_server, attempt):
    server = start_server(pace=1)
    table = TableClient(server, "Joe", "Kim", timer=600)
    version = table.start()["version"]
    server.skip(600 - attempt * 0.002)
    async with table.socket("Joe") as socket:
        await socket.send_json(table.command("roll", version=version))
        answer = await hear(socket, "ack")
    view = table.get()
    assert (view["version"], view["to_move"]) == (version + 1, "Kim")
    assert ("error" in answer) == (view["game"]["last"].get("by") == "timer")


async def test_the_coach_is_off_by_default_and_speaks_to_all_when_on(server):
    table = TableClient(server, "Joe", "Kim")
    table.start(first="Joe")
    assert table.do("roll", "Joe")["settings"]["coach"] is False
    expected = odds(read_record(table.get("/record")).game)
    async with table.socket("Kim") as player:
        version = table.do("set", settings={"coach": True})["version"]
        heard = (await hear(player, "odds"))["odds"]
        async with table.socket() as watcher:
            assert (await hear(watcher, "odds"))["odds"] == heard
    assert heard["version"] == version
    assert heard["why"]["code"] == expected.why.code
    assert heard["lose"] == pytest.approx(expected.lose)
    assert [move["move"] for move in heard["moves"]] == [move.move for move in expected.moves]


def test_the_timer_gives_a_full_turn_after_a_restart(start_server):
    server = start_server(pace=1)
    table = TableClient(server, "Joe", "Kim", timer=600)
    started = table.start("Joe")
    server.stop()
    server.skip(3600)
    back = server.now()
    server.start()
    view = table.get()
    assert view["version"] == started["version"]
    assert view["game"]["deadline"] >= back + 600
