"""Whole games in Firefox and WebKit, from the home screen to the bill and the check of the dice."""

import pytest

from tests.support.client import TableClient
from tests.support.other_browsers import ENGINES, Browser, open_browser, until  # noqa: F401
from tests.web.tables import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("engine", ENGINES)]

_DICE_IN_THE_TRAY = """const tray = document.querySelector(".dice-tray").getBoundingClientRect();
    return [...document.querySelectorAll(".thrown")].map((die) => die.getBoundingClientRect())
        .filter((die) => die.width > 40 && die.left > tray.left && die.right < tray.right && die.top > tray.top)
        .length"""
_FINDINGS = "return [...document.querySelectorAll('.fair-findings li')].map((each) => each.dataset.state)"
_HAS_SHAKEN = "return JSON.parse(localStorage[`dicecup.commitments.${arguments[0]}`] ?? '[]').at(-1)?.shaken"
_SWAP_RANDOMNESS = """const name = `dicecup.commitments.${arguments[0]}`;
    localStorage[name] = JSON.stringify([{ ...JSON.parse(localStorage[name])[0], randomness: arguments[1] }])"""
_SOCKETS_HANG = "window.WebSocket = class { static OPEN = 1; close() {} }"
_POLLS = "return performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('/poll')).length"


def sit_down_with_a_friend(browser: Browser, server, origin: str, game: str, **settings) -> TableClient:
    """Joe opens a table on this browser. Kim sits down at it from elsewhere."""
    browser.goto(origin)
    browser.run("localStorage['dicecup.pace'] = localStorage['dicecup.guard-ms'] = 0")
    browser.tap(".game-mat", game)
    browser.tap("dialog button", "Open a table")
    code = until(lambda: browser.run("return location.pathname.split('/')[2]"))
    browser.goto(f"{origin}/t/{code}")
    browser.type(".thumb-bar input", "Joe\n")
    browser.find(".seat", "Joe")
    table = TableClient.__new__(TableClient)
    key = browser.run("return JSON.parse(localStorage[`dicecup.key.${arguments[0]}`])", code)
    table.server, table.code, table.keys, table.seats = server, code, {"host": key}, {}
    table.join("Kim")
    table.do("set", settings=settings)
    until(lambda: browser.run(_HAS_SHAKEN, code))
    # No script can run here before the page's own, so its randomness is swapped for a fixed one afterwards.
    table.do("shake", commitment=table.get()["commitment"], randomness="5eed")
    browser.run(_SWAP_RANDOMNESS, code, "5eed")
    return table


def play_to_the_bill(browser: Browser, table: TableClient) -> None:
    """Joe taps, and stands when he may; the dice are drawn where they belong whenever he has that choice."""
    view = table.start()
    while not view["over"]:
        if view["to_move"] == "Kim":
            view = table.do("stand" if "stand" in view["legal"] else view["legal"][0], "Kim")
            continue
        browser.find(".dice-tray.my-turn")
        if "stand" in view["legal"]:
            browser.find('.thumb-bar [data-key="stand"]')
            until(lambda view=view: browser.run(_DICE_IN_THE_TRAY) == view["game"]["dice_count"], "the dice")
        browser.tap('.thumb-bar [data-key="stand"]' if "stand" in view["legal"] else ".thumb-bar .primary.big")
        view = wait_for(table, lambda now, before=view: now["game"]["moved_at"] > before["game"]["moved_at"])
    browser.find(".bill h2", f"{view['loser']} buys a round")


def assert_the_dice_check_out(browser: Browser) -> None:
    browser.tap('.bar [aria-label="Menu"]')
    browser.tap("dialog button", "Are the dice fair?")
    browser.find("dialog h2", "fair")
    assert until(lambda: browser.run(_FINDINGS), "the findings") == ["passed"] * 3
    assert browser.errors() == []


def test_bar_dice_on_a_secure_origin_across_a_restart(engine, open_browser, server):  # noqa: F811
    browser = open_browser(engine)
    table = sit_down_with_a_friend(browser, server, server.url, "Bar Dice")
    assert browser.run("return isSecureContext")
    assert browser.run(_POLLS) == 0
    server.stop()
    browser.find(".connection p")
    server.start()
    play_to_the_bill(browser, table)
    assert_the_dice_check_out(browser)


@pytest.mark.parametrize("has_sockets", [True, False], ids=["sockets", "polls"])
def test_schock_on_plain_http(engine, open_browser, server, has_sockets):  # noqa: F811
    browser = open_browser(engine)
    origin = f"http://{browser.insecure_host}:{server.port}"
    table = sit_down_with_a_friend(browser, server, origin, "Schock", house={"tokens": 3})
    assert browser.run("return [isSecureContext, 'subtle' in crypto]") == [False, False]
    if not has_sockets:
        browser.run(_SOCKETS_HANG)
        server.restart()
    play_to_the_bill(browser, table)
    assert has_sockets or browser.run(_POLLS) > 0
    assert_the_dice_check_out(browser)
