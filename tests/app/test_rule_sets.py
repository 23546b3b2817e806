"""Sets of rules in the app."""

import pytest
from playwright.sync_api import expect

from tests.support.app import restore, save_backup, see_restored, wait_until_kept
from tests.support.rule_sets import STAG, assert_code_shows_link, keep_as, link_of, open_sharing
from tests.web.club.taps import close_all
from tests.web.tables import button, open_dialog

pytestmark = pytest.mark.slow


def test_with_no_network_a_link_opens_and_gets_its_code_and_a_backup_brings_the_set(phones, host, tmp_path):
    page = phones.open(host.url)
    wait_until_kept(page)
    host.stop()
    page.goto("about:blank")
    page.goto(host.url + STAG)
    open_dialog(page, page.get_by_role("button", name="Play by these rules"), "Schock")
    open_sharing(page)
    keep_as(page, "Stag")
    assert_code_shows_link(page)
    assert link_of(page) == host.url + STAG

    page.reload()
    save_backup(page, backup := tmp_path / "backup.json")
    page.locator(".game-mat", has_text="Schock").click()
    page.get_by_label("Stag").check()
    open_sharing(page)
    button(open_dialog(page, button(page, "Remove from this phone"), "Remove Stag?"), "Remove from this phone").click()
    expect(page.get_by_role("button", name="Keep", exact=True)).to_be_visible()
    close_all(page)
    restore(page, backup)
    see_restored(page, "The rules Stag")
    page.locator(".game-mat", has_text="Schock").click()
    page.get_by_label("Stag").check()
    expect(button(page, "House rules Loading: Whole stack")).to_be_visible()


def test_at_a_server_the_code_comes_from_there_and_with_no_signal_from_the_phone(address, phones):
    page = phones.open(address.url)
    page.get_by_label("Table code").fill(f"{address.url}/{STAG}")
    page.keyboard.press("Enter")
    open_dialog(page, page.get_by_role("button", name="Play by these rules"), "Schock")
    with page.expect_response("**/api/qr"):
        open_sharing(page)
    assert_code_shows_link(page)

    page.evaluate("dispatchEvent(new Event('playing'))")
    expect(page.locator(".app-status")).to_contain_text("Ready for offline use")
    address.caddy.stop()
    page.reload()
    expect(page.locator(".app-where")).to_contain_text("No signal")
    page.get_by_role("link", name="Tournament").click()
    page.get_by_role("button", name="Game and dice").click()
    open_sharing(page)
    assert_code_shows_link(page)
    assert link_of(page) == f"{address.url}/#rules=stammtisch&game=schock"
    page.go_back()
    expect(page.locator(".game-mat").first).to_be_visible()
    expect(page.locator("textarea")).to_have_count(0)
