"""Playing over HTTP alone."""

from concurrent.futures import ThreadPoolExecutor

from dicecup.server import polling
from tests.support.client import TableClient, ask, hear, ok


def poll(table, by, count, name="tab"):
    return table.post("/poll", {"id": name, "count": count}, by)


def test_a_poll_gets_what_a_socket_would_and_misses_nothing_in_between(server):
    table = TableClient(server, "Joe", "Kim")
    first, present = ok(poll(table, "Kim", 0))["messages"]
    assert (first["view"], first["you"]["seats"], present["present"]["seats"]) == (table.get(), [2], [2])
    views = [table.start("Joe"), table.do("roll", "Joe")]
    assert [message["view"] for message in ok(poll(table, "Kim", 1))["messages"]] == views
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(poll, table, "Kim", 2)
        view = table.do("reopen")
        assert ok(waiting.result())["messages"] == [{"view": view}]


def test_after_a_lost_answer_a_poll_starts_afresh(server):
    table = TableClient(server, "Joe", "Kim")
    for _ in range(2):
        assert ok(poll(table, None, 0))["messages"][0]["view"] == table.get()


def test_with_no_news_the_answer_is_empty(server, monkeypatch):
    monkeypatch.setattr(polling, "ANSWER_WITHIN", 0.01)
    table = TableClient(server, "Joe", "Kim")
    ok(poll(table, "Joe", 0))
    assert ok(poll(table, "Joe", 1)) == {"messages": []}


async def test_a_phone_is_present_for_as_long_as_it_polls(server, monkeypatch):
    monkeypatch.setattr(polling, "GONE_AFTER", 0.05)
    table = TableClient(server, "Joe", "Kim")
    async with table.socket("Joe") as socket:
        await hear(socket, "present")
        ok(poll(table, "Kim", 0))
        assert [(await hear(socket, "present"))["present"]["seats"] for _ in range(2)] == [[1, 2], [1]]


def test_a_poll_ends_with_its_table_and_with_the_server(server):
    with ThreadPoolExecutor() as pool:
        table = TableClient(server, "Joe")
        ok(poll(table, "Joe", 0))
        waiting = pool.submit(poll, table, "Joe", 1)
        ok(ask(table.url, key=table.key("host"), method="DELETE"))
        assert waiting.result().refusal == (404, "no-such-table")
