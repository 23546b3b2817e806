"""Past a limit comes a clear refusal, and a pub's worth of use stays under them all."""

from ipaddress import ip_network

import aiohttp
import pytest

from dicecup.errors import TooMany
from dicecup.server import connections
from dicecup.service.limits import NEW_TABLES, SOLVER_SECONDS, WRONG_CODES, Limits, Rate
from dicecup.table import allowance, play
from tests.support.client import TableClient, ask, hear, ok


@pytest.fixture
def limited(start_server):
    return start_server(rate_limit=True)


def exhaust(server, rate, client="127.0.0.1"):
    server.service.limits.charge(rate, client, rate.burst * 100)


def test_a_bucket_allows_its_burst_and_then_its_rate():
    now, rate = 100.0, Rate("tables", burst=3, per_second=0.5)
    bucket = Limits(True, lambda: now)
    for _ in range(3):
        bucket.spend(rate, "pub")
    with pytest.raises(TooMany) as refused:
        bucket.spend(rate, "pub")
    assert refused.value.facts == {"seconds": 2}
    bucket.spend(rate, "elsewhere")
    now += 2
    bucket.forget_the_quiet()
    bucket.spend(rate, "pub")
    assert bucket.wait(rate, "pub") == 2


def test_a_whole_pub_on_one_address_trips_nothing(limited):
    for number in range(30):
        table = TableClient(limited, "A", "B", "C", "D")
        assert ask(f"{limited.url}/api/tables/AAAAAA").status == 404
        if number < 3:
            table.start()
            assert table.play_out()["over"]


def test_too_many_new_tables_are_refused_with_a_time_to_wait(limited):
    answers = [ask(f"{limited.url}/api/tables", {"game": "schock"}) for _ in range(int(NEW_TABLES.burst) + 20)]
    assert {answer.status for answer in answers[: int(NEW_TABLES.burst)]} == {200}
    refused = next(answer for answer in answers if answer.status != 200)
    assert refused.refusal == (429, "too-many-tables")
    assert 0 < int(refused.headers["Retry-After"]) <= 10


async def test_a_guesser_learns_nothing_more_but_the_tables_own_phones_play_on(limited):
    table, nowhere = TableClient(limited, "Joe", "Kim"), f"{limited.url}/api/tables/AAAAAA"
    start = table.command("start")
    assert {ask(nowhere).status for _ in range(2 * int(WRONG_CODES.burst))} == {404, 429}
    exhaust(limited, WRONG_CODES)
    assert ask(nowhere).refusal == ask(table.url).refusal == (429, "too-many-codes")
    ok(table.post("/moves", start, "Joe"))
    async with table.socket("Kim") as socket:
        assert (await hear(socket, "view"))["view"]["to_move"] == "Joe"


def test_solver_work_is_limited_and_a_review_is_made_once(limited):
    table = TableClient(limited, "Joe", "Kim")
    for _ in range(2):
        table.start()
        table.play_out()
    review = table.get("/games/1/review")
    exhaust(limited, SOLVER_SECONDS)
    assert ask(f"{table.url}/games/2/review").refusal == (429, "too-many-solver")
    assert table.get("/games/1/review") == review


async def test_sockets_are_limited(limited, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS_A_CLIENT", 1)
    table = TableClient(limited, "Joe")
    async with table.socket("Joe"):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            async with table.socket():
                pass
    assert refused.value.status == 429


@pytest.mark.parametrize("body", [b" " * 17_000, iter([b" " * 9_000] * 2)], ids=["declared", "chunked"])
async def test_a_large_body_is_refused(server, body):
    async def chunks():
        for chunk in body:
            yield chunk

    async with aiohttp.ClientSession() as session:
        answer = await session.post(f"{server.url}/api/tables", data=body if isinstance(body, bytes) else chunks())
        assert (answer.status, (await answer.json())["error"]["code"]) == (413, "too-large")


def test_a_game_and_a_table_have_an_end(server, monkeypatch):
    monkeypatch.setattr(allowance, "MAX_MOVES", 4)
    monkeypatch.setattr(play, "MAX_GAMES", 1)
    table = TableClient(server, "Joe", "Kim", dice="real")
    table.start()
    assert [table.send("roll", dice=[6]).refusal for _ in range(5)][-2:] == [(200, None), (400, "game-too-long")]
    table.do("set", settings={"locked": True})
    table.do("abandon")
    assert table.send("start").refusal == (400, "too-many-games")


@pytest.mark.parametrize(
    ("proxies", "forwarded", "counted_as"),
    [
        ((), "203.0.113.7", "127.0.0.1"),
        (("10.0.0.0/8",), "203.0.113.7", "127.0.0.1"),
        (("127.0.0.1",), "198.51.100.1, 203.0.113.7", "203.0.113.7"),
        (("127.0.0.1", "10.0.0.0/8"), "203.0.113.7, 10.1.1.1", "203.0.113.7"),
        (("127.0.0.1",), "203.0.113.7, nonsense", "127.0.0.1"),
        (("127.0.0.1",), "2001:db8::5", "2001:db8::/64"),
    ],
)
def test_a_forwarded_address_counts_only_from_a_configured_proxy(start_server, proxies, forwarded, counted_as):
    server = start_server(rate_limit=True, trusted_proxies=tuple(map(ip_network, proxies)))

    def create():
        headers = {"X-Forwarded-For": forwarded, "X-Forwarded-Proto": "https"}
        return ask(f"{server.url}/api/tables", {"game": "schock"}, headers=headers).status

    assert create() == 200
    exhaust(server, NEW_TABLES, counted_as)
    assert create() == 429
