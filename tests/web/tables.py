"""What the page's tests do at a table: as a finger would, or behind the page's back to set a position up."""

import random
import time

from playwright.sync_api import Locator, Page, expect

from tests.support.browser import PATIENCE_MS, SMALL
from tests.support.client import TableClient


def button(page: Page | Locator, name: str) -> Locator:
    """The button with exactly this name, behind no sheet."""
    if isinstance(page, Page) and page.locator("dialog[open]").count():
        page = sheet(page)
    return page.get_by_role("button", name=name, exact=True)


def sheet(page: Page) -> Locator:
    return page.locator("dialog[open]").last


def seat(page: Page, name: str) -> Locator:
    return page.locator(".seat").filter(has=page.get_by_text(name, exact=True))


def open_dialog(page: Page, opener: Locator, title: str) -> Locator:
    opener.click()
    opened = page.get_by_role("dialog", name=title, exact=True)
    expect(opened).to_be_visible()
    return opened


def from_menu(page: Page, entry: str, title: str | None = None) -> Locator:
    menu = open_dialog(
        page, page.locator(".bar button").last, page.locator(".bar button").last.get_attribute("aria-label")
    )
    return open_dialog(page, button(menu, entry), title or entry)


def confirm(page: Page, action: str, question: str) -> None:
    button(open_dialog(page, button(page, action), question), action).click()
    expect(page.locator("dialog")).to_have_count(0)


def sit_down(page: Page, name: str) -> None:
    field = page.locator(".thumb-bar input")
    field.fill(name)
    field.press("Enter")
    expect(seat(page, name)).to_be_visible()


def phone_of(phones, table: TableClient, name: str | None, size=SMALL, path="", **options) -> Page:
    """A phone that holds the key of a player, of the "host", or of nobody."""
    remembers = ({f"key.{table.code}": table.key(name)} if name else {}) | options.pop("remembers", {})
    page = phones.open(f"{table.server.url}/t/{table.code}{path}", size, remembers=remembers, **options)
    expect(page.locator(".bar")).to_be_visible()
    return page


def hosted_by(table: TableClient, name: str) -> TableClient:
    table.do("hand-over", seat=table.seats[name])
    table.keys["host"] = table.keys[name]
    return table


def play_until(table: TableClient, reached, seed=0) -> dict:
    """Plays virtual dice, game after game, until `reached(view, game)`. The same seed gives the same position."""
    choose, view = random.Random(seed).choice, table.get()
    while not (view["game"] and reached(view, view["game"])):
        if view["over"] or not view["game"]:
            view = table.start()
        else:
            view = table.do(choose(view["legal"]), view["to_move"], version=view["version"])
    return view


def skip_to(page: Page, table: TableClient, reached) -> Page:
    """`play_until` while the page is elsewhere, so that it neither draws every move nor shakes the dice meanwhile."""
    address = page.url
    page.goto(f"{table.server.url}/healthz")
    play_until(table, reached)
    page.goto(address)
    expect(page.locator(".bar")).to_be_visible()
    return page


def turn_of(name: str, throws: int, condition=lambda game: True):
    """For `play_until`: this player is to decide after this many throws."""
    return lambda view, game: (
        view["to_move"] == name and game["phase"] == "throw" and game["turn"]["throws"] == throws and condition(game)
    )


def tap_keys(page: Page, *labels: str) -> None:
    """Taps the scorekeeper's keypad."""
    for label in labels:
        button(page.locator(".keys"), label).click()


def main_button(page: Page) -> Locator:
    return page.locator(".thumb-bar .primary.big")


def wait_for(table: TableClient, reached) -> dict:
    """The first view that `reached` accepts."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not reached(view := table.get()):
        assert time.monotonic() < deadline, view
        time.sleep(0.02)
    return view


def table_of(server, page: Page) -> TableClient:
    """A client for the table that a page has opened."""
    expect(page.locator(".bar")).to_be_visible()
    table = TableClient.__new__(TableClient)
    table.server, table.code, table.keys, table.seats = server, page.url.rpartition("/")[2], {}, {}
    return table


def tap_to_the_end(table: TableClient, pages: dict[str, Page], until=lambda view: False) -> dict:
    """Everyone plays on their own page as a hasty player would: throw on with a new one, or else stand."""
    view = wait_for(table, lambda view: view["to_move"])
    while not view["over"] and not until(view):
        if page := pages.get(view["to_move"]):
            _tap_a_move(page, view)
        view = wait_for(table, lambda now, before=view: now["game"]["moved_at"] > before["game"]["moved_at"])
    return view


def _tap_a_move(page: Page, view: dict) -> None:
    turn = view["game"].get("turn", {})
    fresh_ones = turn.get("dice", []).count(1) - turn.get("kept", []).count(1)
    throws_on = fresh_ones == 1 and len(turn["kept"]) + 1 < len(turn["dice"])
    if not throws_on and "stand" in view["legal"]:
        return page.locator('.thumb-bar [data-key="stand"]').click()
    return main_button(page).click()
