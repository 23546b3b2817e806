"""Opens the panels as a player does, in the page's own language, and reads what they picture."""

from playwright.sync_api import Locator, Page, expect

from dicecup.words import say
from tests.support.browser import INSECURE_HOST, SMALL
from tests.web.tables import button, from_menu, sheet


def phone_on_plain_http(phones, table, name, size=SMALL, **options) -> Page:
    url = f"http://{INSECURE_HOST}:{table.server.port}/t/{table.code}"
    page = phones.open(url, size, remembers={f"key.{table.code}": table.key(name)}, **options)
    expect(page.locator(".bar")).to_be_visible()
    assert not page.evaluate("isSecureContext")
    return page


def throw(table, *moves):
    """With real dice: a move and, after a colon, the dice on the table."""
    for move, _, dice in (each.partition(": ") for each in moves):
        table.do(move, **({"dice": [*map(int, dice)]} if dice else {}))


def text(page: Page, key: str, **facts) -> str:
    return say(key, page.evaluate("document.documentElement.lang"), **facts)


def open_lesson(page: Page) -> Locator:
    button(page, text(page, "page.menu.how-to-play")).click()
    return _filled(page, ".lesson")


def open_rule_card(page: Page) -> Locator:
    from_menu(page, text(page, "card.title"))
    return _filled(page, ".card-head")


def open_tab(page: Page) -> Locator:
    from_menu(page, text(page, "page.finale.tab"), text(page, "tab.title"))
    return _filled(page, ".tab-mat")


def open_fair_dice(page: Page) -> Locator:
    from_menu(page, text(page, "page.menu.fair-dice"), text(page, "fair.title"))
    return _filled(page, ".fair-games")


def open_openings(page: Page) -> Locator:
    from_menu(page, text(page, "openings.title"))
    return _filled(page, ".openings")


def open_review(page: Page) -> Locator:
    """From the finale."""
    button(page, text(page, "page.finale.review")).click()
    return _filled(page, ".chart")


def open_from_tab(page: Page, action: str, number: int) -> Locator:
    """A game's `record` or `review`."""
    button(page, text(page, "tab.for-game", action=text(page, f"tab.{action}"), number=number)).click()
    return _filled(page, {"record": ".told-record", "review": ".chart"}[action])


def close(page: Page) -> None:
    sheets = page.locator("dialog").count()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(sheets - 1)


def pictured(part: Locator) -> list[str]:
    """Each row of dice in it, as digits."""
    return part.locator(".dice-row").evaluate_all(
        "(rows) => rows.map((row) => [...row.children].map((die) => die.dataset.face).join(''))"
    )


def cells(table: Locator) -> list[list[str]]:
    return table.locator("tbody tr, tfoot tr").evaluate_all(
        "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    )


def _filled(page: Page, part: str) -> Locator:
    expect(sheet(page).locator(part)).to_be_visible(timeout=200_000)
    return page.get_by_role("dialog", name=sheet(page).get_attribute("aria-label"), exact=True)
