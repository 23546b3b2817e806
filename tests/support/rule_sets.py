"""Keeping and sharing a set of rules, as a finger would."""

import re

import segno
from playwright.sync_api import Locator, Page, expect

from tests.web.tables import button, open_dialog, sheet

STAG = "#rules=stammtisch&loading=stack&name=Stag&game=schock"
SHARE = "Keep or share these rules"


def open_sharing(page: Page) -> Locator:
    return open_dialog(page, page.get_by_role("button", name=SHARE), SHARE)


def keep_as(page: Page, name: str, action: str = "Keep") -> None:
    sharing = page.get_by_role("dialog", name=SHARE)
    sharing.get_by_label("Your name for them").fill(name)
    button(sharing, action).click()
    expect(sharing).to_contain_text("Kept on this phone.")


def link_of(page: Page) -> str:
    return sheet(page).get_by_label("Link", exact=True).input_value()


def assert_code_shows_link(page: Page) -> None:
    runs = re.findall(r"M(\d+) (\d+)h(\d+)", sheet(page).locator("svg.qr path").get_attribute("d"))
    drawn = {(int(x) + step, int(y)) for x, y, length in runs for step in range(int(length))}
    matrix = segno.make_qr(link_of(page), error="m").matrix
    assert drawn == {(x, y) for y, row in enumerate(matrix) for x, is_dark in enumerate(row) if is_dark}
