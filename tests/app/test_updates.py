"""A new version is fetched whole, and takes over between games."""

import json

import pytest
from playwright.sync_api import expect

from dicecup.app.site.build import site_of
from dicecup.app.site.packs import Pack
from tests.support.app import ask, move, open_table, wait_until_kept
from tests.support.browser import assert_accessible
from tests.support.direct import QUICK
from tests.support.other_browsers import until
from tests.web.tables import button

pytestmark = pytest.mark.slow

MARKED = "async (mark) => (await caches.match(new URL(mark, location.href)))?.text()"


def release_of(page):
    expect(page.locator(".bar, .app-status")).to_be_visible()
    return page.locator("#screen").get_attribute("href").split("/")[-2].removeprefix("static-")


def test_an_update_comes_whole_or_not_at_all_and_never_in_a_game(phones, host, parts):
    page = phones.open(host.url)
    wait_until_kept(page)
    old = release_of(page)
    code, key = open_table(page, "Anna", "Ben", **QUICK)
    move(page, code, key, "start", seat=1)
    table = page.url

    newer = site_of(parts._replace(packs=[*parts.packs, Pack.of("more", "sheets", {"more.py": b"MORE = 1"})]))
    new = json.loads(newer["release.json"])["id"]
    host.publish(newer)
    host.breaks, host.asked = "packs/more", []
    page.reload()
    until(lambda: any("packs/more" in path for path in host.asked), "the download that breaks off")
    host.stop()
    page.reload()
    assert (release_of(page), page.evaluate(MARKED, "next")) in [(old, old), (old, None)]

    host.breaks = None
    host.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    until(lambda: page.evaluate(MARKED, "next") == new, "the whole download")
    assert [path for path in host.asked if "pyodide" in path or "numpy" in path] == []
    host.stop()
    page.goto(host.url)
    expect(page.locator(".app-status")).to_contain_text("A new version is here")
    assert_accessible(page)
    page.goto(table)
    assert release_of(page) == old
    move(page, code, key, "call 221 in 1")
    move(page, code, key, "call 653 in 1")
    expect(page.locator(".bill")).to_contain_text("Anna")

    page.get_by_role("link", name="Home").first.click()
    expect(page.locator(".app-status")).to_contain_text("Ready for offline use")
    assert release_of(page) == new
    page.get_by_role("link", name="Back to the table on this phone").click()
    expect(page.locator(".bill")).to_contain_text("Anna")
    host.start()
    until(lambda: not any(old in name for name in page.evaluate("dispatchEvent(new Event('online')); caches.keys()")))


def test_an_ended_tournament_holds_no_update_back_and_a_game_none_that_is_asked_for(phones, host, parts, tmp_path):
    def publish(number):
        newer = site_of(parts._replace(packs=[*parts.packs, Pack.of("more", "sheets", {"more.py": b"%d" % number})]))
        host.publish(newer)
        page.goto(host.url)
        return json.loads(newer["release.json"])["id"]

    page = phones.open(host.url)
    wait_until_kept(page)
    cup = ask(page, "/api/tournaments", {"name": "The Cup", "players": ["Anna", "Ben", "Cem"], "house": {"halves": 2}})
    path = f"/api/tournaments/{cup['id']}"
    (table,) = ask(page, f"{path}/draw", {"id": "1"}, cup["key"])["tables"]
    assert not move(page, table["code"], table["key"], "lost", seat=1)["over"]
    page.evaluate("(table) => { localStorage[`dicecup.key.${table.code}`] = JSON.stringify(table.key) }", table)
    page.goto(f"{host.url}?t={table['code']}")
    expect(page.locator(".tile").first).to_be_visible()

    new = publish(1)
    expect(page.locator(".app-status")).to_contain_text("A new version is here")
    page.locator(".app-status").click()
    expect(page.get_by_role("heading", name="Earlier tables")).to_be_visible()
    page.screenshot(path=tmp_path / "update.png")
    with page.expect_navigation():
        button(page, "Update now").click()
    assert release_of(page) == new

    assert "refused" not in ask(page, f"{path}/end", {"id": "2"}, cup["key"])
    expect(page.locator(f'#screen[href*="{publish(2)}"]')).to_be_attached()
