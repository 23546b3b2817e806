"""The WebSocket itself: a socket's life from handshake to close."""

import json
from socket import create_connection

import pytest
from websockets.frames import Opcode

from dicecup.server import websocket
from dicecup.server.app import CONNECTIONS
from dicecup.server.bodies import MAX_BODY
from tests.support.bare_socket import HANDSHAKE, BareSocket, client_frame
from tests.support.client import TableClient
from tests.support.logs import until


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr(websocket, "CHECK_EVERY", 0.02)
    monkeypatch.setattr(websocket, "CLOSE_WITHIN", 0.5)


@pytest.fixture
def table(server):
    return TableClient(server, "Joe", "Kim")


async def all_sockets_end(server):
    await until(lambda: not server.app[CONNECTIONS].count)


async def test_a_burst_larger_than_the_buffer_is_answered_in_order(server, table):
    with await BareSocket.open(server, table.code, {}) as socket:
        padded = [json.dumps({"ping": number}).encode().ljust(MAX_BODY) for number in range(40)]
        await socket.say(b"".join(map(client_frame, padded)) + client_frame(b"last", Opcode.PING))
        assert [json.loads((await socket.hear())[1]) for _ in padded] == [{"pong": number} for number in range(40)]
        assert await socket.hear() == (Opcode.PONG, b"last")


async def test_a_move_sent_just_before_the_goodbye_counts(server, table):
    with await BareSocket.open(server, table.code, {"key": table.keys["Joe"]}) as socket:
        await socket.say(
            client_frame({"id": "1", "version": 3, "move": "start"}) + client_frame(b"\x03\xe9", Opcode.CLOSE)
        )
        assert json.loads((await socket.hear())[1])["ack"] == "1"
        assert await socket.hear() == (Opcode.CLOSE, (1001).to_bytes(2))
        await all_sockets_end(server)


async def test_a_message_may_come_in_fragments_with_a_ping_between(server, table):
    with await BareSocket.open(server, table.code, {}) as socket:
        await socket.say(client_frame(b'{"pi', final=False) + client_frame(b"between", Opcode.PING))
        assert await socket.hear() == (Opcode.PONG, b"between")
        await socket.say(client_frame(b'ng": 7}', Opcode.CONT))
        assert await socket.hear() == (Opcode.TEXT, b'{"pong":7}')


@pytest.mark.parametrize(
    ("data", "close_code"),
    [
        (b"\xf1" + client_frame({})[1:], 1002),
        (client_frame(bytes(MAX_BODY + 1))[:4], 1009),
        (client_frame(bytes(MAX_BODY), final=False) + client_frame(b"1", Opcode.CONT), 1009),
    ],
    ids=["reserved bits", "too long", "too long in fragments"],
)
async def test_after_a_bad_frame_the_socket_ends_though_the_client_never_hangs_up(server, table, data, close_code):
    with await BareSocket.open(server, table.code, {}) as socket:
        await socket.say(data + client_frame({"ping": 1}))
        opcode, goodbye = await socket.hear()
        assert (opcode, int.from_bytes(goodbye[:2])) == (Opcode.CLOSE, close_code)
        await all_sockets_end(server)


async def test_a_socket_that_never_says_hello_is_turned_away(server, table, monkeypatch):
    monkeypatch.setattr(websocket, "HELLO_WITHIN", 0.05)
    with await BareSocket.open(server, table.code) as socket:
        assert json.loads((await socket.hear())[1])["error"]["code"] == "hello-expected"
        await all_sockets_end(server)


async def test_a_silent_socket_is_pinged_and_then_given_up(server, table, monkeypatch):
    with await BareSocket.open(server, table.code, {}) as socket:
        monkeypatch.setattr(websocket, "PING_AFTER", 0.0)
        assert await socket.hear() == (Opcode.PING, b"")
        monkeypatch.setattr(websocket, "DEAD_AFTER", 0.0)
        await all_sockets_end(server)


async def test_phones_that_vanish_at_any_point_leave_nothing_behind(server, table, caplog):
    for sent in range(12):
        with await BareSocket.open(server, table.code) as socket:
            await socket.say((client_frame({}) + client_frame({"ping": 1}))[:sent])
    await all_sockets_end(server)
    assert not server.run(server.service.tables.open(table.code)).subscribers
    assert not caplog.records


async def test_a_phone_that_is_gone_before_its_handshake_is_answered_leaves_no_error(server, table, caplog):
    async def hang_up_while_the_server_is_busy():
        with create_connection(("127.0.0.1", server.port)) as phone:
            phone.sendall(HANDSHAKE.format(path=f"/api/tables/{table.code}/live").encode())

    for _ in range(5):
        server.run(hang_up_while_the_server_is_busy())
    with await BareSocket.open(server, table.code, {}):
        assert not caplog.text
