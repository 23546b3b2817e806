"""The plain cup, and the home page's other games."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.web.tables import button


def faces(page):
    return [die.get_attribute("aria-label") for die in page.locator(".plain-cup .thrown").all()]


def roll(page, throw):
    """A tap that follows a throw at once is ignored, so this taps until one counts."""
    while f"Throw {throw}" not in page.locator(".cup-sum").inner_text():
        button(page, "Roll").click()


def test_kept_dice_stay_through_throws_and_a_reload(server, phones):
    page = phones.open(server.url)
    expect(page.locator(".home-menu button.paper")).to_contain_text(["Bar Dice", "Schock", "Ship", "Threes", "cup"])
    assert_accessible(page)
    button(page, "Just a cup").click()
    page.get_by_role("radio", name="6").check()
    button(page, "Roll").click()
    expect(page.locator(".cup-sum")).to_contain_text("Throw 1")
    first = faces(page)
    for at in (0, 2):
        page.locator(".plain-cup .thrown").nth(at).click()
    roll(page, 2)
    second = faces(page)
    assert (len(second), second[0], second[2]) == (6, first[0], first[2])
    assert second != first
    assert_accessible(page)
    page.reload()
    button(page, "Just a cup").click()
    expect(page.locator('.plain-cup [aria-pressed="true"]')).to_have_count(2)
    assert faces(page) == second
    button(page, "All back").click()
    expect(page.locator(".plain-cup .thrown")).to_have_count(0)
