"""The socket."""

import aiohttp
import pytest

from dicecup.service.tables import subscribers
from tests.support.client import TableClient, ask, hear, ok


@pytest.fixture
def table(server):
    return TableClient(server, "Joe", "Kim")


async def closing(socket):
    """The error that a socket is closed with, and the close code."""
    error = (await hear(socket, "error"))["error"]
    while (await socket.receive()).type is aiohttp.WSMsgType.TEXT:
        pass
    return error["code"], socket.close_code


async def test_the_view_comes_at_once_and_after_every_change(table):
    async with table.socket("Joe") as joe, table.socket() as watcher:
        first = await joe.receive_json()
        assert (first["view"], first["you"]["seats"], first["you"]["host"]) == (table.get(), [1], False)
        assert (await watcher.receive_json())["you"]["seats"] == []
        assert not joe.compress
        table.start()
        last = table.play_out()
        for socket in (joe, watcher):
            versions = range(first["view"]["version"] + 1, last["version"] + 1)
            views = [(await hear(socket, "view"))["view"] for _ in versions]
            assert [view["version"] for view in views] == list(versions)
            assert views[-1] == last


async def test_a_move_is_acknowledged_and_a_refusal_is_never_silent(table):
    table.start(first="Joe")
    roll = table.command("roll")
    async with table.socket("Joe") as socket:
        await socket.send_json(roll)
        answer = await hear(socket, "ack")
        assert (answer["ack"], answer["view"]["version"], answer.get("error")) == (
            roll["id"],
            roll["version"] + 1,
            None,
        )
        await socket.send_json(roll)
        assert await hear(socket, "ack") == {"ack": roll["id"]}
        await socket.send_json(roll | {"id": "again"})
        assert (await hear(socket, "ack"))["error"]["code"] == "moved-on"
        await socket.send_json({"id": "odd", "move": 5})
        answer = await hear(socket, "ack")
        assert (answer["ack"], answer["error"]["code"]) == ("odd", "bad-message")
        await socket.send_json({"ping": 7})
        assert await hear(socket, "pong") == {"pong": 7}


async def test_a_watcher_cannot_move(table):
    async with table.socket() as socket:
        await socket.send_json(table.command("start"))
        assert (await hear(socket, "ack"))["error"]["code"] == "key-needed"


async def test_presence_is_a_message_of_its_own_and_leaves_the_version_alone(table):
    version = table.get()["version"]
    async with table.socket("Joe") as joe:
        async with table.socket("Kim"), table.socket():
            await hear(joe, "present", lambda present: present == {"seats": [1, 2], "watchers": 1, "complete": True})
        await hear(joe, "present", lambda present: present == {"seats": [1], "watchers": 0, "complete": True})
    assert table.get()["version"] == version


async def test_a_phone_is_told_when_what_it_holds_changes(table):
    async with table.socket("Joe") as socket:
        await hear(socket, "you")
        ok(table.join("Jim", "Joe"))
        assert (await hear(socket, "you"))["you"]["seats"] == [1, 3]
        table.do("hand-over", seat=1)
        assert (await hear(socket, "you"))["you"]["host"]


async def test_a_socket_to_no_table_or_with_a_bad_hello_is_told_why(table):
    async with table.socket(hello=False) as socket:
        await socket.send_str("[")
        assert await closing(socket) == ("bad-message", 4400)
    assert ask(f"{table.url}/live").refusal == (400, "socket-expected")
    table.code = "AAAAAA"
    async with table.socket() as socket:
        assert await closing(socket) == ("no-such-table", 4404)


async def test_a_deleted_table_sends_its_phones_away(server, table):
    async with table.socket("Joe") as socket:
        await hear(socket, "view")
        server.run(server.service.tables.delete(table.code))
        assert await closing(socket) == ("no-such-table", 4404)
    assert table.join("Jim").refusal == (404, "no-such-table")


async def test_a_crowd_of_watchers_keeps_no_player_out(table, monkeypatch):
    monkeypatch.setattr(subscribers, "MAX_WATCHERS", 1)
    async with table.socket() as first:
        await hear(first, "view")
        async with table.socket() as second, table.socket("Joe") as joe:
            assert await closing(second) == ("too-many-watchers", 4429)
            assert (await hear(joe, "you"))["you"]["seats"] == [1]


async def test_a_key_with_too_many_sockets_loses_its_oldest(table, monkeypatch):
    monkeypatch.setattr(subscribers, "MAX_CONNECTIONS_A_KEY", 2)
    async with table.socket("Joe") as oldest:
        await hear(oldest, "view")
        async with table.socket("Joe") as second, table.socket("Joe") as third:
            assert await closing(oldest) == ("too-many-sockets", 4429)
            table.start()
            for socket in (second, third):
                await hear(socket, "view", lambda view: view["game"])


async def test_a_message_past_the_limit_closes_the_socket(table):
    async with table.socket("Joe") as socket:
        await hear(socket, "present")
        await socket.send_str(" " * 17_000)
        await socket.receive()
        assert socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
