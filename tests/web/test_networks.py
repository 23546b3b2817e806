"""Sleeping phones, dead sockets and restarts."""

import json
from contextlib import AsyncExitStack

import pytest
from playwright.sync_api import expect

from tests.support.client import TableClient
from tests.support.relay import relay_to
from tests.web.tables import button, main_button, open_dialog, phone_of, wait_for


@pytest.fixture
def table(server):
    table = TableClient(server, "Joe", "Kim")
    table.start("Joe")
    return table


@pytest.fixture
def network(server):
    """Calls a method of the relay that Joe's phone goes through, on the relay's own thread."""
    stack = AsyncExitStack()
    relay = server.run(stack.enter_async_context(relay_to(server.port)))

    async def call(action):
        return action(relay)

    yield lambda action: server.run(call(action))
    server.run(stack.aclose())


@pytest.fixture
def page(phones, table, network):
    url = f"http://127.0.0.1:{network(lambda relay: relay.port)}/t/{table.code}"
    page = phones.open(url, remembers={f"key.{table.code}": table.key("Joe")})
    expect(page.locator(".plate")).to_have_text("Your turn")
    return page


def notice(page):
    return page.locator(".connection")


def test_a_dead_socket_is_noticed_within_five_seconds_and_the_page_catches_up(table, network, page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()
    expect(page.locator(".plate")).to_be_visible()
    network(lambda relay: relay.freeze())
    table.do("roll", "Joe")
    page.clock.run_for(5000)
    assert notice(page).text_content() == "Reconnecting…"
    page.clock.resume()
    network(lambda relay: relay.thaw())
    expect(page.locator("button.thrown")).to_have_count(5)
    expect(notice(page)).to_be_empty()


@pytest.mark.slow
def test_a_move_whose_answer_was_lost_is_sent_again_with_its_id_and_counts_once(table, network, page):
    version, sent = table.get()["version"], []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame))))
    page.reload()
    expect(page.locator(".plate")).to_be_visible()
    network(lambda relay: relay.answers.clear())
    main_button(page).click()
    wait_for(table, lambda view: view["version"] > version)
    expect(notice(page)).to_have_text("Reconnecting…")
    network(lambda relay: relay.thaw())
    expect(page.locator("button.thrown")).to_have_count(5)
    ids = [message["id"] for message in sent if "move" in message]
    assert len(ids) > 1
    assert len(set(ids)) == 1
    assert table.get()["version"] == version + 1
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_tap_while_the_server_is_down_waits_and_counts_once(server, table, phones):
    page, version = phone_of(phones, table, "Joe"), table.get()["version"]
    server.stop()
    expect(notice(page)).not_to_be_empty()
    main_button(page).click()
    expect(page.locator(".thumb-bar")).to_contain_text("as soon as the connection is back")
    server.start()
    expect(page.locator("button.thrown")).to_have_count(5)
    assert table.get()["version"] == version + 1


@pytest.mark.slow
def test_a_move_that_waits_outlasts_a_reload_and_counts_once(server, table, phones):
    page, version = phone_of(phones, table, "Joe"), table.get()["version"]
    address, kept = page.url, f"localStorage['dicecup.move.{table.code}']"
    server.stop()
    main_button(page).click()
    move = page.evaluate(kept)
    page.goto("about:blank")
    server.start()
    page.goto(address)
    expect(page.locator("button.thrown")).to_have_count(5)

    # As if its answer had been lost.
    page.evaluate(f"(move) => {kept} = move", move)
    page.reload()
    page.wait_for_function(f"() => !{kept}")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert table.get()["version"] == version + 1


@pytest.mark.slow
def test_a_tap_that_comes_too_late_is_visibly_refused(table, network, page):
    network(lambda relay: relay.freeze())
    version = table.do("roll", "Joe")["version"]
    main_button(page).click()
    network(lambda relay: relay.thaw())
    expect(page.get_by_role("alert")).to_contain_text("moved on")
    expect(page.locator("button.thrown")).to_have_count(5)
    assert table.get()["version"] == version


@pytest.mark.slow
def test_a_sheet_that_could_not_be_fetched_opens_once_the_server_is_back(server, table, phones):
    page = phone_of(phones, table, "Joe")
    server.stop()
    button(page, "Menu").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    server.start()
    page.evaluate("document.body.id = 'not-reloaded'")
    button(page, "Menu").click()
    # A browser either fetches the module again, or gets there by a reload.
    expect(page.locator("dialog[open], body:not(#not-reloaded) .bar")).to_be_visible()
    if not page.locator("dialog[open]").count():
        open_dialog(page, button(page, "Menu"), "Menu")
