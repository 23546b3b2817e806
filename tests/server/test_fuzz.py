"""Whatever is sent, the answer is a success or a refusal that changed nothing."""

import asyncio
import json
import logging
import socket
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dicecup import read_records
from dicecup.games.catalogue import RULEBOOKS
from dicecup.service.tables.table_log import TableLog
from dicecup.service.tournaments.tournament_log import TournamentLog
from dicecup.table.decide import TABLE_MOVES
from tests.support.client import TableClient, ask, hear, ok

ODD_TEXTS = st.text(st.characters() | st.sampled_from('\0\ud800\udfff\n{}%"\\'), max_size=30)
NUMBERS = st.integers(-1, 7) | st.sampled_from([2**31, 2**63, -(2**63) - 1, 10**30])
ANYTHING = st.recursive(
    st.none() | st.booleans() | NUMBERS | st.floats() | ODD_TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(ODD_TEXTS, inner, max_size=3),
    max_leaves=5,
)
GAME_MOVES = [
    "roll",
    "stand",
    "lift",
    "keep 1",
    "roll covered",
    "call nothing",
    "call 46 in 2",
    "call 246 in 1",
    "lift 111",
    "keep 4 5 6",
    "call 7",
]
SETTINGS = {
    "game": st.sampled_from(list(RULEBOOKS)),
    "rules": st.sampled_from(["classic", "jule", "tavern"]),
    "house": st.dictionaries(st.sampled_from(["tokens", "final", "ties"]) | ODD_TEXTS, NUMBERS | ODD_TEXTS, max_size=2),
    "dice": st.sampled_from(["real", "virtual", "tally"]),
    "stake": ODD_TEXTS,
    "timer": NUMBERS,
    **dict.fromkeys(["together", "loser_opens", "per_head", "locked"], st.booleans()),
}
FIELDS = {
    "dice": st.lists(NUMBERS, max_size=6),
    "seat": NUMBERS,
    "name": ODD_TEXTS,
    "order": st.permutations([1, 2, 3]),
    "settings": st.fixed_dictionaries({}, optional=SETTINGS),
    "number": NUMBERS,
    "without": st.lists(NUMBERS, max_size=2),
    "reason": ODD_TEXTS,
}
COMMANDS = st.fixed_dictionaries({"move": st.sampled_from([*TABLE_MOVES, *GAME_MOVES * 2])}, optional=FIELDS)
PLAYERS = st.sampled_from("ABCDEF") | ODD_TEXTS
SCHEDULES = st.fixed_dictionaries(
    {}, optional=dict.fromkeys(["table_size", "rounds", "games", "cut", "lives", "minutes"], NUMBERS)
)
CARD_GAMES = st.fixed_dictionaries(
    {"table": st.integers(1, 3), "game": st.integers(1, 2), "loser": st.none() | PLAYERS},
    optional={"round": NUMBERS, "feats": st.dictionaries(PLAYERS, NUMBERS, max_size=2)},
)
ORDERS = [
    *((action, st.just({})) for action in ("draw", "draw", "end")),
    *((action, st.fixed_dictionaries({"name": PLAYERS})) for action in ("players", "drop-outs")),
    *[("games", CARD_GAMES)] * 3,
    ("renames", st.fixed_dictionaries({"name": PLAYERS, "to": PLAYERS})),
    ("clock", st.fixed_dictionaries({"minutes": NUMBERS})),
]
WRONG = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(
        ["id", "move", "version", "key", "bot", "ticket", "ping", "text", *FIELDS, *SETTINGS], ANYTHING
    ),
)
BODIES = st.one_of(ANYTHING, WRONG, st.fixed_dictionaries({}, optional=SETTINGS)).map(
    lambda value: json.dumps(value).encode()
)
BROKEN = [
    b"",
    b"{",
    b"\xff\xfe",
    b'{"name": "\xed\xa0\x80"}',
    b'{"name": "\\ud800"}',
    b"[" * 15_000,
    b'{"id":' * 2_500,
    b"1" * 9_000,
]
fuzz = settings(max_examples=80, suppress_health_check=list(HealthCheck))


@pytest.fixture
def server(start_server, caplog):
    """Its bots wait, so that only the test moves; it must log no error."""
    yield start_server(pace=10)
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def assert_refused_or_done(answer):
    assert answer.status == 200 or (400 <= answer.status < 500 and answer.body["error"]["message"]), answer


@fuzz
@given(body=BODIES | st.sampled_from(BROKEN) | st.binary(max_size=20))
def test_any_body_on_any_route(server, body):
    table = TableClient(server, "Joe")
    for url in (
        f"{server.url}/api/tables",
        f"{server.url}/api/qr",
        *(f"{table.url}/{path}" for path in ("seats", "moves", "tickets", "claims", "copies")),
    ):
        assert_refused_or_done(ask(url, body, table.keys["host"]))


@fuzz
@given(
    text=ODD_TEXTS,
    header=st.text(st.characters(min_codepoint=32, max_codepoint=255, exclude_characters="\x7f"), max_size=40),
)
def test_any_path_query_or_header(server, text, header):
    part = quote(text, safe="", errors="surrogatepass")
    headers = dict.fromkeys(["Authorization", "Accept-Language", "X-Forwarded-For", "If-None-Match"], header)
    paths = [
        "api/tables/{}",
        "api/games/{}/hands",
        "api/games/schock/hands?{0}={0}",
        "api/games/schock/hands?rules={}",
        "static/{}",
        "words/en/{}.json",
        "t/{}",
    ]
    for path in paths:
        assert_refused_or_done(ask(f"{server.url}/{path.format(part)}", headers=headers))
    assert_refused_or_done(
        ask(f"{server.url}/api/tables", {"game": "schock"}, headers={"Authorization": f"Bearer {header}"})
    )


def test_a_malformed_request_puts_no_key_in_the_log(server, caplog):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer my-secret\r\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert "my-secret" not in caplog.text


def test_a_broken_handshake_is_refused(server):
    request = "GET /api/tables/AAAAAA/live HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"{request}Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: é\r\n\r\n".encode())
        assert b" 400 " in connection.recv(100)


@settings(fuzz, max_examples=25)
@given(
    dice=SETTINGS["dice"],
    game=SETTINGS["game"],
    together=st.booleans(),
    commands=st.lists(st.tuples(st.sampled_from(["host", "A", "B", "C"]), COMMANDS), min_size=15, max_size=30),
)
def test_any_commands_leave_a_table_that_reads_back_the_same(server, dice, game, together, commands):
    table = TableClient(server, "A", "B", "C", game=game, dice=dice, together=together)
    view = table.start(first="A")
    for by, command in commands:
        answer = table.send(by=by, version=view["version"], **command)
        assert_refused_or_done(answer)
        view = answer.body if answer.status == 200 else view
    assert table.get() == view
    room = server.run(server.service.tables.open(table.code))
    loaded = TableLog(table.code, server.service.runtime)
    server.run(loaded.refresh())
    assert loaded.state == room.state
    kinds = {game["number"]: game["dice"] for game in table.get("/tab")["games"]}
    kinds[view["game"]["number"]] = view["game"].get("settings", view["settings"])["dice"]
    assert list(kinds) == list(range(1, view["game"]["number"] + 1))
    records = table.get("/record")
    assert len(list(read_records(records) if records else ())) == sum(kind != "tally" for kind in kinds.values())


@settings(fuzz, max_examples=12)
@given(schedule=SCHEDULES, orders=st.lists(st.tuples(st.sampled_from(ORDERS), st.data()), min_size=10, max_size=20))
def test_any_orders_leave_a_tournament_that_reads_back_the_same(server, schedule, orders):
    url, founding = f"{server.url}/api/tournaments", {"name": "Cup", "players": list("ABCDE"), "game": "threes"}
    assert_refused_or_done(ask(url, founding | schedule))
    cup = ok(ask(url, founding | {"table_size": 3, "rounds": 1, "games": 1, "cut": 2, "lives": 1}))
    url, key = f"{url}/{cup['id']}", cup["key"]
    for number, ((action, fields), data) in enumerate(orders):
        assert_refused_or_done(ask(f"{url}/{action}", {"id": str(number)} | data.draw(fields), key))
    assert_refused_or_done(ask(url, schedule, key, method="PATCH"))
    for path in ("", "/export/ranking.csv", "/export/games.csv"):
        ok(ask(url + path, key=key))
    held = server.run(server.service.tournaments.open(cup["id"]))
    loaded = TournamentLog(cup["id"], server.service.runtime)
    server.run(loaded.refresh())
    assert loaded.state == held.state


@settings(fuzz, max_examples=40)
@given(messages=st.lists(BODIES | st.sampled_from(BROKEN), min_size=5, max_size=10))
def test_any_message_on_a_socket_is_answered_and_leaves_it_open(server, messages):
    async def talk():
        async with TableClient(server, "Joe").socket("Joe") as live:
            await hear(live, "present")
            for message in messages:
                await live.send_bytes(message)
                assert (await live.receive_json(timeout=60)).keys() & {"error", "pong"}

    asyncio.run(talk())
