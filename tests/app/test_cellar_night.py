"""A club's night with no signal reaches the server by itself: once, at the club's prices, or with a reason."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.app.test_storage import kill_browser
from tests.support.app import IPHONE
from tests.support.browser import FLAGS, assert_accessible, chromium_program
from tests.support.clubs import ClubClient
from tests.support.one_address import expect_on_this_phone, wait_until_playable
from tests.support.other_browsers import ENGINES, until
from tests.web.club.taps import FINES, close_all, debts, expect_nothing_waits, fine, pick, show, tap, tap_debt, write
from tests.web.tables import button

pytestmark = pytest.mark.slow

WEEK = 7 * 86_400
HASTY = 'localStorage["dicecup.pace"] = localStorage["dicecup.guard-ms"] = 0'


@pytest.fixture
def club(address):
    club = ClubClient(address.server, fines=FINES, dice="tally", zone="Europe/Berlin")
    for name in "Anna", "Ben", "Cem":
        club.do("/people", {"name": name})
    club.enter("Anna, Ben, Cem", "Cem")
    return club


def start(page):
    button(page.locator(".thumb-bar"), "Start").click()


def lose(page, name):
    """A whole game at a tally, which is in the queue or the club when this returns."""
    queued = "() => JSON.parse(localStorage[`dicecup.feed.${location.search.slice(3)}`]).queued"
    before = page.evaluate(queued)
    page.locator("button.tile-name", has_text=name).click()
    page.wait_for_function(f"() => ({queued})() > {before}")


def to_the_club(page):
    button(page, "Menu").click()
    page.locator("dialog a[href*='club#']").click()
    expect(page.locator("main.club")).to_be_visible()


def test_the_network_is_cut_and_restored_at_each_step_of_a_night(address, club, phones):
    page = phones.open(address.link(club), script=IPHONE)
    show(page, "Kitty")
    wait_until_playable(page)

    def result():
        tap(page, "Result")
        pick(page, "Loser", "Anna")
        tap(page, "Save")

    def payment():
        tap_debt(page, "Cem")
        write(page, "Amount", "1")

    def table():
        tap(page, "Start tonight's table")
        expect(page.locator("dialog .app-where p")).to_be_visible()
        tap(page, "Open the table")
        start(page)
        lose(page, "Ben")

    refusing = address.caddy.stop, address.caddy.start
    silent, deaf = (address.go_silent, address.come_back), (address.lose_answers, address.come_back)
    owed = debts(club)
    for (cut, restore), step, name, cents in [
        (deaf, result, "Anna", 300),
        (silent, lambda: fine(page, "Late", "Ben"), "Ben", 100),
        (deaf, payment, "Cem", -100),
        (refusing, table, "Ben", 300),
        (deaf, lambda: lose(page, "Cem"), "Cem", 300),
        (silent, lambda: lose(page, "Anna"), "Anna", 300),
    ]:
        cut()
        step()
        page.wait_for_function("() => Object.keys(localStorage).some((name) => name.startsWith('dicecup.queue.'))")
        page.reload()
        expect(page.locator(".club-stale, .app-chip")).to_be_visible()
        if step is payment:
            expect(page.locator(".app-hint")).to_contain_text("After a week, Safari deletes what waits")
        restore()
        expect_nothing_waits(page)
        owed[name] = owed.get(name, 0) + cents
        assert debts(club) == owed


@pytest.mark.parametrize("engine", ENGINES)
def test_other_browsers_keep_score_with_no_signal(engine, open_browser, address, club):
    browser = open_browser(engine)
    browser.goto(address.url)
    browser.run(HASTY)
    browser.find(".app-status", "Ready for offline use")
    browser.goto(address.link(club))
    browser.find(".board")
    address.caddy.stop()
    browser.goto(address.url)
    browser.tap(".home-kept a")
    browser.find(".club-stale")
    browser.tap(".club-actions button", "Start tonight's table")
    browser.tap("dialog button", "Open the table")
    browser.tap(".thumb-bar .primary.big", "Start")
    browser.tap("button.tile-name", "Ben")
    until(lambda: browser.run("return Object.keys(localStorage).some((name) => name.includes('.queue.'))"))
    address.caddy.start()
    until(lambda: debts(club) == {"Ben": 300, "Cem": 300}, "the game")
    assert browser.errors() == []


def test_two_keep_score_apart_and_the_server_is_killed_while_it_comes_in(address, club, phones, tmp_path):
    one, other = phones.open(address.link(club)), phones.open(address.link(club))
    tap(one, "Start tonight's table", "Open the table")
    start(one)
    one.locator("button.tile-name", has_text="Anna").click()
    until(lambda: debts(club) == {"Anna": 300, "Cem": 300}, "the game at the server's table")
    for page in one, other:
        wait_until_playable(page)

    address.go_silent()
    one.get_by_role("link", name="it counts for The Anchor").click()
    expect_on_this_phone(one)
    lose(one, "Ben")
    lose(one, "Cem")
    to_the_club(one)
    expect(one.locator(".club-stale")).to_contain_text("1 entry waits")
    show(one, "Kitty")
    fine(one, "Late", "Ben")
    tap_debt(one, "Cem")
    write(one, "Amount", "2")
    one.get_by_text("3 entries wait").click()
    expect(one.locator(".club-stale li").first).to_contain_text("2 games of a table on this phone")
    one.screenshot(path=tmp_path / "stale.png")
    assert_accessible(one)

    other.reload()
    expect(other.locator(".club-stale")).to_contain_text("This is the club as of")
    expect(other.locator(".board")).to_contain_text("Cem")
    tap(other, "Result")
    pick(other, "Loser", "Anna")
    tap(other, "Save")
    expect(other.locator("dialog")).to_have_count(0)
    tap(other, "Start tonight's table")
    expect(other.locator("dialog .app-where p")).to_contain_text("this table will live on this phone")
    tap(other, "Open the table")
    start(other)
    lose(other, "Ben")
    to_the_club(other)
    expect(other.locator(".club-stale")).to_contain_text("2 entries wait")
    club.do("", {"fines": {"game": 900}}, "PATCH")

    # The first entries arrive, and the server dies before anyone hears of that.
    stored = club.do()["version"]
    for page in one, other:
        page.route("**/{games,results,bookings}", lambda route: (route.fetch(), route.abort()))
    address.come_back()
    until(lambda: (one.wait_for_timeout(20), club.do()["version"] > stored)[1], "the first entry")
    address.server.kill()
    for page in one, other:
        page.unroute_all(behavior="ignoreErrors")
    address.server.start()
    for page in one, other:
        expect_nothing_waits(page)
        expect(page.locator(".club-stale")).to_have_count(0)
    assert debts(club) == {"Anna": 600, "Ben": 700, "Cem": 400}
    assert club.do("/history")["deeds"] == []

    # The table plays on where it is, and the club follows it.
    tap(one, "Tonight's tables")
    one.get_by_role("link", name="This phone").click()
    button(one, "Undo").click()
    until(lambda: debts(club) == {"Anna": 600, "Ben": 700, "Cem": 100}, "the undo")


def test_entries_outlast_a_killed_browser_and_what_is_refused_stays_until_a_new_link_opens(
    address, club, chromium, tmp_path
):
    def open_browser(url):
        browser = chromium.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium_program(), args=FLAGS, reduced_motion="reduce"
        )
        browser.add_init_script(HASTY)
        browser.pages[0].set_viewport_size({"width": 360, "height": 640})
        browser.pages[0].goto(url)
        return browser.pages[0]

    page = open_browser(address.link(club))
    expect(page.locator(".board")).to_be_visible()
    wait_until_playable(page)
    # As if that had been last week.
    page.goto(f"{address.url}/healthz")
    page.evaluate(
        """([id, week]) => {
            localStorage[`dicecup.seen-at.${id}.keep`] -= week * 1000;
            const seen = JSON.parse(localStorage[`dicecup.seen.${id}.keep`]);
            seen.overview.tonight = new Date(Date.parse(seen.overview.tonight) - week * 1000).toJSON().slice(0, 10);
            localStorage[`dicecup.seen.${id}.keep`] = JSON.stringify(seen);
        }""",
        [club.id, WEEK],
    )
    page.context.close()

    address.caddy.stop()
    page = open_browser(address.link(club))
    show(page, "Kitty")
    fine(page, "Late", "Anna")
    tap(page, "Start tonight's table", "Anna", "Ben", "Open the table")
    start(page)
    lose(page, "Ben")
    page.locator("button.tile-name", has_text="Anna").click()
    expect(page.locator(".tally-head")).to_contain_text("Anna")
    kill_browser(tmp_path / "profile")
    with suppress(Error):
        page.wait_for_timeout(100)

    club.key = club.do("/links", {})["key"]
    address.caddy.start()
    page = open_browser(address.url)
    refused = page.locator(".queue-staying")
    expect(refused.locator("li")).to_have_text(
        ["Anna: Late, €1.00", "2 games of a table on this phone, for The Anchor"]
    )
    page.screenshot(path=tmp_path / "refused.png")
    assert_accessible(page)
    button(page, "Later").click()
    page.reload()
    button(page, "Later").click()
    assert debts(club) == {"Cem": 300}
    page.get_by_label("Table code").fill(address.link(club))
    page.keyboard.press("Enter")
    expect_nothing_waits(page)
    assert debts(club) == {"Anna": 400, "Ben": 300, "Cem": 300}
    assert {line["night"] for line in club.do("/kitty/lines")["lines"]} == {club.do()["tonight"]}
    page.context.close()


def test_no_screen_is_a_dead_end_with_no_signal(address, club, phones, tmp_path):
    page = phones.open(address.link(club), size=(320, 568))
    tap(page, "Start tonight's table", "Open the table")
    start(page)
    expect(page.locator(".tile").first).to_be_visible()
    wait_until_playable(page)
    address.caddy.stop()
    page.locator("button.tile-name", has_text="Anna").click()
    offer, notice = page.locator(".app-carry-on a"), page.locator(".queue-waiting")
    until(lambda: offer.bounding_box()["y"] > notice.bounding_box()["height"] - 1, "the offer, clear of the notice")
    page.screenshot(path=tmp_path / "offer.png")
    offer.click()
    expect_on_this_phone(page)
    lose(page, "Ben")
    expect(notice).to_have_count(0)

    button(page, "Menu").click()
    tap(page, "People")
    page.get_by_role("dialog", name="People").locator("button", has_text="Ben").first.click()
    expect(page.get_by_role("button", name="Extra round")).to_be_visible()
    expect(page.get_by_role("button", name="Rename")).to_have_count(0)
    close_all(page)
    button(page, "Menu").click()
    tap(page, "Delete the table")
    expect(page.get_by_text("The club keeps its results")).to_be_visible()
    tap(page, "Delete the table")
    page.locator(".absence a").click()
    page.locator(".home-kept a").click()
    expect(button(page, "Start tonight's table")).to_be_visible()

    for unseen in "/t/ABCDEF", "/club#abc.def", "/tournament#abc.def":
        page.goto(address.url + unseen)
        expect(page.locator("main a.button")).to_be_visible()
        page.screenshot(path=tmp_path / f"unseen-{unseen[1:3].strip('/')}.png")

    page.goto(address.link(club))
    expect(page.locator(".club-stale")).to_contain_text("1 entry waits")
    club.do("/links", {})
    address.caddy.start()
    expect(page.locator(".club-list")).to_be_visible()
    button(page, "Try again").click()
    expect(page.locator(".queue-staying")).to_contain_text("1 game of a table on this phone")
    expect(page.locator("main.club")).to_have_count(0)
