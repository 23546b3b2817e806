"""One visit, and then everything with the host stopped."""

import io
import re
import time
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.app import IPHONE, ask, go, lose, move, open_table, wait_until_kept
from tests.support.browser import assert_accessible
from tests.support.direct import QUICK
from tests.support.other_browsers import ENGINES, until
from tests.web.tables import button, from_menu

pytestmark = pytest.mark.slow

# As a hasty player would, if there is anything to tap.
TAP = """if (document.querySelector(".bill")) return "bill";
    const find = (button) => document.querySelector(`.thumb-bar ${button}:not(:disabled, [aria-disabled=true])`);
    const next = find("[data-key=stand]") ?? find(".primary.big");
    next?.click();
    return next && "tapped";
"""
WHAT_SHOWS = "return [location.href, {...document.documentElement.dataset}, document.body.innerText, window.errors]"
# What the share sheet answers in turn. It is not allowed when the tap is too long ago.
HOME_SCREEN = """navigator.standalone = true;
    navigator.canShare = () => true;
    window.answers = ["NotAllowedError", "NotAllowedError", "AbortError", "NotAllowedError", null];
    navigator.share = async () => { const name = answers.shift(); if (name) throw new DOMException("", name) }"""


def play_to_the_bill(tap):
    assert any(until(tap, "something to tap") == "bill" for _ in range(1000))


def wait_for_python(browser, shown="[data-python=running]"):
    """On a busy machine WebKit takes longer to start it than any one step is given."""
    deadline = time.monotonic() + 180
    while not browser.run("return Boolean(document.querySelector(arguments[0]))", shown):
        assert time.monotonic() < deadline, f"waited in vain for {shown}: {browser.run(WHAT_SHOWS)}"
        time.sleep(0.5)


def test_a_night_in_flight_mode(phones, host):
    page = phones.open("about:blank")
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(host.url)
    wait_until_kept(page)
    assert_accessible(page)
    expect(page.get_by_text("Several phones?")).to_be_visible()
    expect(page.get_by_label("Table code")).to_have_count(0)
    host.stop()
    page.reload()

    page.locator(".game-mat", has_text="Bar Dice").click()
    button(page, "Play bots").click()
    expect(page.locator(".seat")).to_have_count(3)
    expect(page.locator("main.home")).to_have_count(0)
    code = page.url.rpartition("=")[2]
    assert code not in page.locator("body").inner_text()
    page.go_back()
    expect(page.get_by_role("link", name="Back to the table on this phone")).to_be_visible()
    page.go_forward()
    for entry, title in [("Are the dice fair?", None), ("The tab", "Tonight's tab")]:
        expect(from_menu(page, entry, title)).not_to_contain_text("server")
        page.keyboard.press("Escape")
    button(page, "How to play").click()
    expect(page.locator("dialog[open] .die").first).to_be_visible()

    go(page, host.url)
    code, key = open_table(page, "Anna", "Ben", house={"tokens": 2}, coach=True)
    move(page, code, key, "start", seat=1)
    expect(page.locator(".table-screen")).to_contain_text("%")
    play_to_the_bill(lambda: page.evaluate(f"() => {{ {TAP} }}"))
    review = ask(page, f"/api/tables/{code}/games/1/review")
    assert (review["method"] != "estimate", review["loser"] in ("Anna", "Ben")) == (True, True)
    assert_accessible(page)

    go(page, host.url)
    page.get_by_role("radio", name="Deutsch").click()
    expect(page.locator(".app-status")).to_contain_text("Bereit, auch ohne Netz")
    assert [url for url in requests if not url.startswith((host.url, "blob:"))] == []


def test_a_club_with_its_spreadsheets_in_flight_mode(phones, host):
    page = phones.open(host.url)
    wait_until_kept(page)
    host.stop()
    page.goto(host.url + "club")
    page.get_by_label("Name a new club").fill("The Anchor")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="The Anchor")).to_be_visible()
    expect(page.locator("dialog")).to_have_count(0)
    club, key = page.url.partition("#")[2].split(".")
    ask(page, f"/api/clubs/{club}/results", {"id": "1", "players": ["Anna", "Ben"], "loser": "Ben"}, key)
    other = ask(page, "/api/clubs", {"name": "The Other", "zone": "Europe/Berlin"})
    workbook = page.evaluate(
        """async ([club, key, other]) => {
            const { request } = await import(document.getElementById("screen").href.replace("main.js", "link/link.js"));
            const body = await request(`/api/clubs/${club}/export/results.xlsx`, { key });
            await request(`/api/clubs/${other.id}/import`, { body, key: other.key });
            return [...new Uint8Array(await body.arrayBuffer())];
        }""",
        [club, key, other],
    )
    assert "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(bytes(workbook))).namelist()
    people = ask(page, f"/api/clubs/{other['id']}/standings", key=other["key"])["people"]
    assert {person["name"]: person["losses"] for person in people} == {"Anna": 0, "Ben": 1}

    page.reload()
    button(page, "This club is only on this phone. Back it up").click()
    assert_accessible(page)
    with page.expect_download():
        button(page, "Save backup").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("only on this phone")).to_have_count(0)


def test_a_first_visit_shows_progress_and_what_is_still_to_fetch(phones, host, tmp_path):
    host.breaks = "packs/pyodide"
    page = phones.open(host.url)
    page.locator(".game-mat", has_text="Schock").click()
    button(page, "Play bots").click()
    expect(page.locator("dialog .app-waiting")).to_contain_text(
        re.compile(r"Fetching the game: \d+%\. Waiting for a signal")
    )
    expect(page.locator("dialog progress")).to_be_visible()
    assert [path for path in host.asked if "numpy" in path or "openpyxl" in path] == []
    host.breaks = "packs/numpy"
    expect(page.locator(".thumb-bar .primary.big")).to_be_visible()
    until(lambda: any("numpy" in path for path in host.asked), "the rest")
    host.stop()
    page.goto(host.url)
    expect(page.locator(".app-status")).to_contain_text(re.compile(r"Plays offline\. Still to fetch: odds.* MB"))
    code, key = open_table(page, "Anna", "Ben", coach=True)
    move(page, code, key, "start", seat=1)
    expect(page.locator(".coach")).to_contain_text("The odds are not fetched yet")
    page.screenshot(path=tmp_path / "coach.png")
    table = ask(page, "/api/tables", QUICK)
    code, key = table["code"], table["key"]
    for name in ("Anna", "Ben"):
        ask(page, f"/api/tables/{code}/seats", {"name": name}, key)
    lose(page, code, key)
    assert ask(page, f"/api/tables/{code}/games/1/review") == {"refused": "503 app-not-fetched"}
    host.breaks = None
    host.start()
    assert ask(page, f"/api/tables/{code}/games/1/review")["loser"] == "Anna"


def test_on_plain_http_it_plays_and_says_that_it_is_not_kept(phones, host):
    page = phones.open(host.url.replace("127.0.0.1", "bar.test"))
    expect(page.locator(".app-status")).to_contain_text("only a site with https")
    lose(page, *open_table(page, "Anna", "Ben", **QUICK))
    expect(page.locator(".bill")).to_contain_text("Anna")


def test_an_iphone_is_told_of_the_home_screen_and_there_a_backup_counts_once_the_share_sheet_has_it(
    phones, host, tmp_path
):
    page = phones.open(host.url + "club/", script=IPHONE)
    expect(page.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    button(page, "Play here anyway").click()
    page.get_by_role("link", name="Home").click()
    expect(button(page, "Safari forgets games after a week. Add to the home screen")).to_be_visible()
    installed = phones.open(host.url, script=f"{IPHONE}; {HOME_SCREEN}")
    expect(installed.locator(".app-status")).to_be_visible()
    expect(installed.get_by_text("home screen")).to_have_count(0)

    installed.on("download", lambda _: phones.errors.append("a download from the home screen"))
    installed.locator(".app-status").click()
    button(installed, "Save backup").click()
    button(installed, "Save or send it").click()
    expect(installed.get_by_role("alert")).to_contain_text("it is not saved")
    installed.screenshot(path=tmp_path / "ready.png")
    installed.keyboard.press("Escape")
    button(installed, "Save backup").click()
    until(lambda: installed.evaluate("answers.length") == 2, "the sheet that is closed unused")
    button(installed, "Save backup").click()
    expect(button(installed, "Save or send it")).to_be_visible()
    expect(installed.get_by_text("No backup yet")).to_have_count(1)
    button(installed, "Save or send it").click()
    expect(installed.get_by_text("Last backup")).to_be_visible()


@pytest.mark.parametrize("engine", ENGINES)
def test_other_browsers_play_and_review_with_the_host_stopped(engine, open_browser, host):
    browser = open_browser(engine)
    browser.goto(host.url)
    browser.run("localStorage['dicecup.pace'] = localStorage['dicecup.guard-ms'] = 0")
    wait_for_python(browser)
    browser.find(".app-status", "Ready for offline use")
    host.stop()
    browser.goto(host.url)
    wait_for_python(browser)
    browser.tap(".game-mat", "Bar Dice")
    browser.tap("dialog button", "Open a table")
    for name in ("Joe", "Kim"):
        browser.type(".thumb-bar input", f"{name}\n")
        browser.find(".seat", name)
    browser.tap(".thumb-bar .primary.big", "Start")
    browser.find(".dice-tray.my-turn")
    browser.goto(browser.run("return location.href"))
    wait_for_python(browser, ".bar")
    play_to_the_bill(lambda: browser.run(TAP))
    browser.tap(".thumb-bar button", "Review")
    wait_for_python(browser, "dialog svg:not(.icon)")
    browser.find("dialog", "Luck")
    assert browser.errors() == []
