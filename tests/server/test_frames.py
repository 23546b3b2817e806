"""The WebSocket itself: frames, and a socket's life from handshake to close."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecup.server import line
from dicecup.server.frames import BINARY, CLOSE, CONTINUATION, PING, PONG, TEXT, BadFrame, Reader, frame
from dicecup.server.limits import MAX_BODY
from dicecup.server.routes import live
from tests.support.bare_socket import BareSocket, client_frame
from tests.support.client import TableClient
from tests.support.logs import until


def read(data, chunk, longest=1000):
    reader, messages = Reader(longest), []
    for start in range(0, len(data), chunk):
        reader.unread += data[start : start + chunk]
        messages += iter(reader.take, None)
    return [message for message in messages if message[0] != CONTINUATION]


def test_the_examples_of_rfc_6455():
    assert frame(b"Hello") == bytes.fromhex("8105 48656c6c6f")
    assert frame(bytes(256), BINARY)[:4] == bytes.fromhex("827e 0100")
    assert frame(bytes(65536), BINARY)[:10] == bytes.fromhex("827f 0000000000010000")
    assert read(bytes.fromhex("8185 37fa213d 7f9f4d5158"), 99) == [(TEXT, b"Hello")]


@given(st.lists(st.lists(st.binary(max_size=200), min_size=1, max_size=4), max_size=4), st.integers(1, 300))
def test_messages_come_out_whole_however_they_are_fragmented_and_cut(messages, chunk):
    data, expected = b"", []
    for parts in messages:
        for number, part in enumerate(parts, 1):
            data += client_frame(b"between", PING)
            data += client_frame(part, TEXT if number == 1 else CONTINUATION, final=number == len(parts))
        expected += [(PING, b"between")] * len(parts) + [(TEXT, b"".join(parts))]
    assert read(data, chunk) == expected


@pytest.mark.parametrize("length", [0, 1, 125, 126, 127, 65535, 65536])
def test_every_form_of_length_up_to_the_limit(length):
    payload = (b"\0dice" * length)[:length]
    assert read(client_frame(payload), 3, longest=length) == [(TEXT, payload)]


@pytest.mark.parametrize(
    ("data", "close_code"),
    [
        (frame(b"not masked"), 1002),
        (client_frame(b"compressed", 0x40 + TEXT), 1002),
        (client_frame(b"no such opcode", 3), 1002),
        (client_frame(b"continues nothing", CONTINUATION), 1002),
        (client_frame(b"begun", final=False) + client_frame(b"begun again"), 1002),
        (client_frame(b"half a ping", PING, final=False), 1002),
        (client_frame(bytes(126), PING), 1002),
        (client_frame(bytes(1001))[:4], 1009),
        (b"\x81" + b"\xff" * 9, 1009),
        (client_frame(bytes(600), final=False) + client_frame(bytes(401), CONTINUATION), 1009),
    ],
    ids=range(10),
)
def test_a_bad_frame_is_refused_as_soon_as_it_shows(data, close_code):
    with pytest.raises(BadFrame) as caught:
        read(data, 1)
    assert caught.value.close_code == close_code


@given(st.binary(max_size=300))
def test_noise_reads_the_same_in_any_pieces(noise):
    outcomes = []
    for chunk in (1, 300):
        outcomes.append(None)
        with suppress(BadFrame):
            outcomes[-1] = read(b"\x81\x83" + noise, chunk)
    assert outcomes[0] == outcomes[1]


@pytest.fixture
def quick_checks(monkeypatch):
    monkeypatch.setattr(live, "_CHECK_EVERY", 0.02)
    monkeypatch.setattr(line, "CLOSE_WITHIN", 0.5)


@pytest.fixture
def table(quick_checks, server):
    return TableClient(server, "Joe", "Kim")


async def all_sockets_end(server):
    await until(lambda: not server.services.limits._all_sockets)


async def test_a_burst_larger_than_the_buffer_is_answered_in_order(server, table):
    with await BareSocket.open(server, table.code, {}) as socket:
        padded = [json.dumps({"ping": number}).encode().ljust(MAX_BODY) for number in range(40)]
        await socket.say(b"".join(map(client_frame, padded)) + client_frame(b"last", PING))
        assert [json.loads((await socket.hear())[1]) for _ in padded] == [{"pong": number} for number in range(40)]
        assert await socket.hear() == (PONG, b"last")


async def test_a_move_sent_just_before_the_goodbye_counts(server, table):
    with await BareSocket.open(server, table.code, {"key": table.keys["Joe"]}) as socket:
        await socket.say(client_frame({"id": "1", "version": 3, "move": "start"}) + client_frame(b"\x03\xe9", CLOSE))
        assert json.loads((await socket.hear())[1])["ack"] == "1"
        assert await socket.hear() == (CLOSE, (1000).to_bytes(2))
        await all_sockets_end(server)


async def test_after_a_bad_frame_the_socket_ends_though_the_client_never_hangs_up(server, table):
    with await BareSocket.open(server, table.code, {}) as socket:
        await socket.say(frame(b"not masked") + client_frame({"ping": 1}))
        assert await socket.hear() == (CLOSE, (1002).to_bytes(2))
        await all_sockets_end(server)


async def test_a_socket_that_never_says_hello_is_turned_away(server, table, monkeypatch):
    monkeypatch.setattr(live, "_HELLO_WITHIN", 0.05)
    with await BareSocket.open(server, table.code) as socket:
        assert json.loads((await socket.hear())[1])["error"]["code"] == "hello-expected"
        await all_sockets_end(server)


async def test_a_silent_socket_is_pinged_and_then_given_up(server, table, monkeypatch):
    with await BareSocket.open(server, table.code, {}) as socket:
        monkeypatch.setattr(line, "PING_AFTER", 0.0)
        assert await socket.hear() == (PING, b"")
        monkeypatch.setattr(line, "DEAD_AFTER", 0.0)
        await all_sockets_end(server)


async def test_phones_that_vanish_at_any_point_leave_nothing_behind(server, table, caplog):
    for sent in range(12):
        with await BareSocket.open(server, table.code) as socket:
            await socket.say((client_frame({}) + client_frame({"ping": 1}))[:sent])
    await all_sockets_end(server)
    assert not server.run(server.services.tables.open(table.code)).audience.phones
    assert not caplog.records
