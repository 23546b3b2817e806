"""The plain cup, and the home page's other games."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.web.tables import button

WATCH_FOR_DICE = """new MutationObserver(() => { window.sawDice ||= document.querySelector("dialog .die") !== null; })
    .observe(document.body, { childList: true, subtree: true })"""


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
    button(page, "Roll covered").click()
    assert faces(page) == [second[0], second[2]]
    button(page, "Lift the cup").click()
    button(page, "All back").click()
    expect(page.locator(".plain-cup .thrown")).to_have_count(0)


@pytest.mark.slow
def test_a_covered_throw_shows_only_while_the_peek_is_held_and_once_it_is_lifted(server, phones):
    page = phones.open(server.url, remembers={"cup": {"count": 2, "faces": [], "kept": [], "throws": 0}})
    dice, status = page.locator(".plain-cup .thrown"), page.locator(".cup-sum")
    page.clock.install()

    def opened():
        button(page, "Just a cup").click()
        page.locator("dialog").wait_for()
        page.evaluate(WATCH_FOR_DICE)

    opened()
    button(page, "Roll covered").click()
    expect(status).to_have_text("Throw 1 is under the cup")
    page.reload()
    opened()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    for target in (".plain-cup .cup", ".peek"):
        page.locator(target).dblclick(force=True)
        page.clock.run_for(1000)
    expect(status).to_have_text("Throw 1 is under the cup")
    assert not page.evaluate("window.sawDice")

    page.mouse.down()
    page.clock.run_for(300)
    peeked = faces(page)
    assert len(peeked) == 2
    page.mouse.up()
    expect(dice).to_have_count(0)
    page.keyboard.press("Enter")
    assert faces(page) == peeked
    page.clock.run_for(3000)
    expect(dice).to_have_count(0)
    page.clock.resume()
    assert_accessible(page)
    button(page, "Lift the cup").click()
    assert faces(page) == peeked

    # The next round of Mäxchen begins: neither the bright button nor the cup itself throws open.
    expect(page.locator("dialog .primary")).to_have_text("Roll covered")
    button(page, "All back").click()
    page.locator(".plain-cup .cup").click()
    expect(status).to_have_text("Throw 1 is under the cup")
    button(page, "Roll").click()
    expect(page.locator("dialog .primary")).to_have_text("Roll")
