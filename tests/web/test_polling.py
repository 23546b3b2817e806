"""Where requests get through and a socket does not."""

import pytest
from playwright.sync_api import expect

from tests.support.client import TableClient, ask
from tests.web.tables import main_button, phone_of, seat, tap_to_the_end, wait_for

# Until `socketsWork` is set. The sockets that were asked for are counted.
_BREAK_SOCKETS = """window.sockets = 0;
    window.WebSocket = new Proxy(WebSocket, { construct(Socket, [url]) {
        sockets++;
        if (window.socketsWork) return new Socket(url);
        %s
    } })"""
HANG = _BREAK_SOCKETS % "return { close() {} }"
FAIL = _BREAK_SOCKETS % "return new Socket(url + '/nowhere')"
THROW = _BREAK_SOCKETS % "throw new DOMException('', 'SecurityError')"


@pytest.fixture
def table(server):
    table = TableClient(server, "Joe", "Kim", house={"final": 1})
    table.start("Joe")
    return table


@pytest.fixture
def page(phones, table):
    return phone_of(phones, table, "Joe", script=FAIL)


def test_a_whole_game_is_played_whichever_way_the_sockets_fail(table, phones):
    pages = {"Joe": phone_of(phones, table, "Joe", script=HANG), "Kim": phone_of(phones, table, "Kim", script=FAIL)}
    watcher = phone_of(phones, table, None, path="/screen", script=THROW)
    loser = tap_to_the_end(table, pages)["loser"]
    for page in [*pages.values(), watcher]:
        expect(page.locator(".bill h2")).to_contain_text(f"{loser} buys")
        expect(page.locator(".connection")).to_be_empty()


@pytest.mark.slow
def test_the_page_goes_back_to_a_socket_that_opens_again(table, page):
    with page.expect_websocket(lambda socket: socket.url.endswith("/live")) as opening:
        page.evaluate("window.socketsWork = true")
    # The page pings only once it has had its view from the socket.
    opening.value.wait_for_event("framereceived", lambda message: "pong" in message)
    asked = []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    main_button(page).click()
    expect(page.locator("button.thrown")).to_have_count(5)
    assert asked == []


@pytest.mark.slow
def test_a_move_whose_answer_was_lost_counts_once(table, page):
    version, ids = table.get()["version"], []

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.on("request", lambda request: request.url.endswith("/moves") and ids.append(request.post_data_json["id"]))
    page.route("**/moves", lose_the_answer, times=1)
    with page.expect_response("**/moves"):
        main_button(page).click()
    expect(page.locator("button.thrown")).to_have_count(5)
    assert (len(set(ids)), table.get()["version"]) == (1, version + 1)
    assert len(ids) > 1
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.slow
def test_a_tap_that_comes_too_late_is_visibly_refused(table, page):
    def overtake(route):
        table.do("roll", "Joe")
        route.continue_()

    page.route("**/moves", overtake, times=1)
    main_button(page).click()
    expect(page.get_by_role("alert")).to_contain_text("moved on")


@pytest.mark.slow
def test_a_network_that_goes_silent_is_noticed_and_the_page_catches_up(table, page):
    page.route("**/healthz", lambda route: None)
    expect(page.locator(".connection")).to_have_text("Reconnecting…")
    table.do("roll", "Joe")
    page.unroute("**/healthz")
    expect(page.locator("button.thrown")).to_have_count(5)
    expect(page.locator(".connection")).to_be_empty()


@pytest.mark.slow
def test_a_tap_while_the_server_is_down_waits_and_counts_once(server, table, page):
    version = table.get()["version"]
    server.stop()
    expect(page.locator(".connection")).not_to_be_empty()
    main_button(page).click()
    expect(page.locator(".thumb-bar")).to_contain_text("as soon as the connection is back")
    server.start()
    expect(page.locator("button.thrown")).to_have_count(5)
    assert wait_for(table, lambda view: view["version"] > version)["version"] == version + 1


@pytest.mark.slow
def test_a_wrong_code_is_said(server, phones):
    page = phones.open(f"{server.url}/t/AAAAAA", script=FAIL)
    expect(page.locator(".absence a")).to_be_visible()
    expect(page.locator(".absence h1")).not_to_have_text("Table AAAAAA")


@pytest.mark.slow
def test_no_socket_is_tried_while_the_server_is_away(server, table, phones):
    page = phone_of(phones, table, "Joe", script=f"window.socketsWork = true; {FAIL}")
    server.stop()
    expect(page.locator(".connection")).not_to_be_empty()
    before = page.evaluate("sockets")
    for _ in range(3):
        page.wait_for_event("requestfailed", lambda request: request.url.endswith("/healthz"))
    assert page.evaluate("sockets") == before
    server.start()
    expect(page.locator(".connection")).to_be_empty()
    assert page.evaluate("sockets") > before


@pytest.mark.slow
def test_servers_that_each_start_afresh_are_not_polled_without_a_rest(table, page):
    times = []

    def to_another_server(route):
        times.append(page.evaluate("performance.now()"))
        route.continue_(post_data=route.request.post_data_json | {"count": 0})

    page.route("**/poll", to_another_server)
    table.do("roll", "Joe")
    while len(times) < 3:
        page.wait_for_event("response")
    assert times[2] - times[1] >= 1000
    expect(page.locator("button.thrown")).to_have_count(5)


@pytest.mark.slow
def test_a_polling_phone_is_present_and_hears_that_the_table_was_deleted(table, phones, page):
    other = phone_of(phones, table, "Kim")
    expect(seat(page, "Kim")).not_to_contain_text("away")
    expect(seat(other, "Joe")).not_to_contain_text("away")
    assert ask(table.url, key=table.key("host"), method="DELETE").status < 300
    expect(page.locator(".absence a")).to_be_visible()
