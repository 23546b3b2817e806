"""One path for every move: the right key, the current version, once for each id, and stored before it is seen."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from dicecup import read_record, read_records
from tests.support.client import TableClient, ok


@pytest.fixture
def table(server):
    table = TableClient(server, "Joe", "Kim")
    table.start(first="Joe")
    return table


@pytest.mark.parametrize(("game", "rules"), [("bar-dice", "tavern"), ("schock", "classic"), ("schock", "jule")])
def test_a_whole_game_is_played_and_its_record_names_the_same_loser(server, game, rules):
    table = TableClient(
        server, "Joe", "Kim", "Jim", game=game, rules=rules, house={"tokens": 5} if game == "schock" else {}
    )
    table.start(by="Kim")
    view = table.play_out()
    assert (view["to_move"], view["legal"], view["game"]["buys_for"]) == (None, [], 3)
    played = read_record(table.get("/record")).game
    assert played.loser == view["loser"]
    assert len(table.get("/rounds")["rounds"]) == len(played.rounds)


@pytest.mark.parametrize(
    ("by", "refusal"),
    [
        ("Kim", (403, "not-your-turn")),
        ("host", (403, "not-your-turn")),
        ("x" * 32, (403, "not-at-this-table")),
        (None, (401, "key-needed")),
    ],
)
def test_only_the_key_that_holds_a_seat_moves_for_it(table, by, refusal):
    before = table.get()
    assert table.send("roll", by).refusal == refusal
    assert table.get() == before


@pytest.mark.parametrize(
    ("move", "fields", "refusal"),
    [
        ("stand", {}, (400, "throw-first")),
        ("dance", {}, (400, "unknown-move")),
        ("roll", {"dice": [1, 1, 1, 1, 1]}, (400, "real-dice-only")),
        ("call 56 in 1", {}, (400, "real-dice-only")),
        ("undo", {}, (400, "virtual-dice-stand")),
        ("roll", {"version": None}, (400, "field-needed")),
        ("roll", {"version": 99}, (409, "moved-on")),
        ("start", {}, (409, "game-running")),
    ],
)
def test_a_refused_move_changes_nothing(table, move, fields, refusal):
    before = table.get()
    assert table.send(move, "Joe", **fields).refusal == refusal
    assert table.get() == before


def test_a_move_is_stale_after_a_move_but_not_after_a_join_or_a_rename(table):
    seen = table.get()["version"]
    ok(table.join("Late"))
    table.do("rename", "Kim", seat=table.seats["Kim"], name="Kimberly")
    view = table.do("roll", "Joe", version=seen)
    assert view["version"] == seen + 3
    assert table.send(view["legal"][0], "Joe", version=seen).refusal == (409, "moved-on")


def test_a_repeated_id_counts_once_after_a_restart_and_in_the_next_game(start_server, db):
    server = start_server(db)
    table = TableClient(server, "Joe", "Kim")
    table.start(first="Joe")
    roll = table.command("roll")
    view = ok(table.post("/moves", roll, "Joe"))
    assert ok(table.post("/moves", roll, "Joe")) == view
    server.restart()
    assert ok(table.post("/moves", roll, "Joe")) == view
    table.play_out()
    view = table.start(first="Joe")
    assert ok(table.post("/moves", roll | {"version": view["version"]}, "Joe")) == view
    assert table.post("/moves", roll | {"move": "stand"}, "Joe").refusal == (409, "id-reused")


def test_an_id_counts_for_its_own_key_only(server):
    table = TableClient(server, "Joe", "Kim")
    table.start()
    for name in ("Joe", "Kim"):
        before = table.get()["version"]
        assert table.do("roll", name, id="1")["version"] == before + 1


def test_of_racing_moves_one_wins_and_a_double_tap_counts_once(table):
    version = table.get()["version"]
    with ThreadPoolExecutor(8) as pool:
        racing = pool.map(lambda _: table.send("roll", "Joe", version=version).status, range(8))
        assert sorted(racing) == [200] + [409] * 7
        tap = table.command(table.get()["legal"][0])
        assert set(pool.map(lambda _: table.post("/moves", tap, "Joe").status, range(8))) == {200}
    assert table.get()["version"] == version + 2


def test_a_restart_or_leaving_memory_loses_nothing(start_server, db):
    server = start_server(db)
    table = TableClient(server, "Joe", "Kim", stake="the dishes")
    table.start()
    table.play_out()
    table.start(first="Kim")
    table.do("roll", "Kim")
    before = table.get(), table.get("/record"), table.get("/tab")
    server.restart()
    assert (table.get(), table.get("/record"), table.get("/tab")) == before

    async def forget():
        server.service.tables.forget_the_idle(idle_seconds=0)

    server.run(forget())
    assert len(server.service.tables) == 0
    assert table.get() == before[0]
    assert table.play_out()["over"]


def test_rules_and_game_change_between_games_only(table):
    assert table.send("set", settings={"game": "schock"}).refusal == (409, "game-running")
    assert table.do("set", settings={"stake": "coffee"})["settings"]["stake"] == "coffee"
    table.play_out()
    assert table.send("set", "Joe", settings={"game": "schock"}).refusal == (403, "host-only")
    table.do("set", settings={"game": "schock", "rules": "stammtisch", "house": {"tokens": 3}})
    table.do("set", settings={"coach": False})
    assert table.start()["game"]["score"]["stack"] == 3
    rules = [record.game.rules for record in read_records(table.get("/record"))]
    assert [(each.game, each.preset) for each in rules] == [("bar-dice", "classic"), ("schock", "stammtisch")]


def test_a_game_needs_two(server):
    assert TableClient(server, "Joe").send("start").refusal == (400, "too-few-players")


def test_no_key_is_stored_or_shown(server, table):
    table.play_out()
    shown = "".join(str(table.get(path)) for path in ("", "/record", "/tab", "/rounds"))
    stored = b"".join(path.read_bytes() for path in Path(server.db).parent.glob("dicecup.db*"))
    assert table.code.encode() in stored
    for key in table.keys.values():
        assert key not in shown
        assert key.encode() not in stored
