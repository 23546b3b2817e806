"""Nobody can stall a table, and no stranger can take it."""

import pytest

from dicecup import read_record
from tests.support.client import TableClient, ask, hear, ok
from tests.support.logs import until

NEW_PHONE = "n" * 32
HOURS = 3600


@pytest.fixture
def table(server):
    return TableClient(server, "Joe", "Kim", "Jim")


def on_seat(table, move, whose, by=None, **fields):
    return table.send(move, by or whose, seat=table.seats[whose], **fields)


def test_sitting_out_and_coming_back(table):
    assert on_seat(table, "sit-out", "Kim", by="Joe").refusal == (403, "not-your-seat")
    ok(on_seat(table, "sit-out", "Kim"))
    assert table.start()["game"]["players"] == ["Joe", "Jim"]
    ok(on_seat(table, "sit-in", "Kim"))
    table.play_out()
    assert table.start()["game"]["players"] == ["Joe", "Kim", "Jim"]


def test_a_new_name_keeps_the_seat_and_follows_into_the_game(table):
    table.start(first="Joe")
    assert on_seat(table, "rename", "Joe", name="KIM").refusal == (400, "name-taken")
    ok(on_seat(table, "rename", "Joe", name="JOE"))
    view = ok(on_seat(table, "rename", "Joe", name="Joseph"))
    assert (view["to_move"], table.seat("Joseph")["seat"]) == ("Joseph", table.seats["Joe"])
    assert read_record(table.get("/record")).game.players == ("Joseph", "Kim", "Jim")


def test_the_seat_order_changes_for_the_next_game(table):
    table.start()
    assert table.send("reorder", "Kim", order=[1, 1, 2]).refusal == (409, "seats-changed")
    assert table.do("reorder", "Kim", order=[3, 1, 2])["game"]["players"] == ["Joe", "Kim", "Jim"]
    table.play_out()
    assert table.start()["game"]["players"] == ["Jim", "Joe", "Kim"]


def test_leaving_the_lobby_frees_the_name_but_not_the_seats_number(table):
    assert ok(on_seat(table, "leave", "Jim"))["players"] == ["Joe", "Kim"]
    assert table.send("start", "Jim").refusal == (403, "not-at-this-table")
    assert ok(table.join("Jim"))["seat"] == 4


async def test_whoever_leaves_or_is_removed_during_a_game_is_played_for_and_can_still_lose(table):
    table.start()
    ok(on_seat(table, "leave", "Joe"))
    for name in ("Kim", "Jim"):
        ok(on_seat(table, "leave", name, by="host"))
    await until(lambda: table.get()["over"])
    assert table.get()["loser"] in ("Joe", "Kim", "Jim")
    assert table.get()["players"] == []
    ok(table.join("Kim"))
    ok(table.join("Ann"))
    assert table.start()["players"] == ["Kim", "Ann"]


def test_someone_removed_from_a_game_cannot_walk_back_in_but_someone_who_left_can(start_server):
    table = TableClient(start_server(pace=10), "Joe", "Kim", "Jim")
    table.start(first="Jim")
    ok(on_seat(table, "leave", "Joe"))
    ok(on_seat(table, "leave", "Kim", by="host"))
    assert table.join("Kim", "Kim").refusal == (400, "name-taken")
    assert table.join("Joe").refusal == (400, "name-taken")
    assert ok(table.join("Joe", "Joe"))["seat"] == 1
    assert table.seat("Joe").keys() == {"seat", "name", "may_host"}


def test_a_locked_table_seats_only_its_own_phones(table):
    table.do("set", settings={"locked": True})
    assert table.join("Stranger").refusal == (403, "table-locked")
    ok(table.join("Joe's friend", "Joe"))


def test_only_the_host_abandons_a_game(table):
    table.start()
    assert table.send("abandon", "Joe").refusal == (403, "host-only")
    view = table.do("abandon")
    assert (view["over"], view["loser"], view["legal"]) == (True, None, [])
    assert read_record(table.get("/record")).abandoned
    stale = view["version"]
    table.start()
    assert table.send("abandon", version=stale).refusal == (409, "moved-on")


@pytest.mark.parametrize("issuer", ["Joe", "host"])
def test_a_ticket_moves_a_seat_to_another_phone_once(table, issuer):
    table.start(first="Joe")
    assert table.post("/tickets", {"seat": 1}, "Kim").refusal == (403, "not-your-seat")
    ticket = {"ticket": ok(table.post("/tickets", {"seat": 1}, issuer))["ticket"]}
    assert ticket["ticket"] not in str(table.get())
    for _ in range(2):
        assert ok(table.post("/seats", ticket, NEW_PHONE)) == {"seat": 1, "key": NEW_PHONE}
    assert table.post("/seats", ticket).refusal == (403, "ticket-used")
    assert table.send("roll", "Joe").refusal == (403, "not-at-this-table")
    table.do("roll", NEW_PHONE)


def test_a_ticket_runs_out(server, table):
    ticket = ok(table.post("/tickets", {"seat": 1}, "Joe"))["ticket"]
    server.skip(16 * 60)
    assert table.post("/seats", {"ticket": ticket}).refusal == (403, "ticket-used")


def test_a_host_who_changes_phones_stays_the_host(table):
    seat = ok(table.join("Host", "host"))["seat"]
    ok(table.post("/seats", {"ticket": ok(table.post("/tickets", {"seat": seat}, "host"))["ticket"]}, NEW_PHONE))
    assert table.send("set", NEW_PHONE, settings={"coach": False}).status == 200
    assert table.send("set", "host", settings={"coach": False}).status == 403


def test_the_host_hands_the_role_on(table):
    assert on_seat(table, "hand-over", "Kim").refusal == (403, "host-only")
    ok(on_seat(table, "hand-over", "Kim", by="host"))
    assert table.seat("Kim")["host"]
    assert table.send("set", "host", settings={"locked": True}).status == 403


async def test_a_player_takes_over_from_a_host_who_has_left_the_page_open_but_a_stranger_never(table):
    table.start()
    ok(table.join("Stranger"))
    assert table.send("take-over", "Stranger").refusal == (403, "play-first")
    table.play_out()
    table.start(by="Stranger")
    assert table.send("take-over", "Stranger").refusal == (403, "play-first")
    async with table.socket("host") as socket:
        await hear(socket, "view")
        table.do("take-over", "Kim")
        assert (await hear(socket, "you"))["you"].items() >= {"host": False, "replaced": True}.items()
    table.do("abandon", "Kim")


def test_an_idle_table_is_read_by_anyone_and_reopened_by_its_own_keys(server, table):
    server.skip(11.9 * HOURS)
    ok(table.join("In time"))
    server.skip(12.1 * HOURS)
    assert ask(table.url).status == ask(f"{table.url}/record").status == 200
    assert table.join("Stranger").refusal == (403, "table-asleep")
    assert table.send("reopen", NEW_PHONE).refusal == (403, "not-at-this-table")
    table.do("reopen", "Kim")
    ok(table.join("Friend"))


async def test_only_the_host_deletes_a_table_and_its_phones_are_told(server, table):
    assert [ask(table.url, key=table.key(by), method="DELETE").status for by in (None, "Joe")] == [401, 403]
    async with table.socket("Joe") as socket:
        await hear(socket, "view")
        ok(ask(table.url, key=table.key("host"), method="DELETE"))
        assert (await hear(socket, "error"))["error"]["code"] == "no-such-table"
    assert ask(table.url).status == 404
    assert server.run(server.service.store.logs()) == []
