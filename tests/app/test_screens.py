"""The app's own screens, and the shortest way to the dice."""

import json
import re

import pytest
from playwright.sync_api import expect

from dicecup.words import say
from tests.support.app import IPHONE, NO_STORAGE, go, lose, open_table, wait_until_kept
from tests.support.browser import SMALL, assert_accessible
from tests.support.direct import QUICK
from tests.web.tables import button, main_button, open_dialog, tap_keys

pytestmark = pytest.mark.slow

FOR_OTHERS = re.compile("kitty|tournament", re.IGNORECASE)


@pytest.mark.parametrize("game", ["Bar Dice", "Schock", "Ship, Captain, Crew", "Threes"])
def test_the_third_tap_throws_dice_and_only_one_link_at_home_is_for_treasurers_or_organisers(phones, host, game):
    page = phones.open(host.url)
    for target in (page.get_by_role("button", name=game), button(page, "Play bots"), main_button(page)):
        expect(target).to_be_in_viewport()
        offers = len(FOR_OTHERS.findall(page.locator("body").inner_text()))
        assert offers == page.locator(".home-links").get_by_role("link", name="Tournament", include_hidden=True).count()
        expect(page.get_by_role("log").filter(has_text=" throws ")).to_have_count(0)
        target.tap()
    # The log has only the latest lines, and the bots may be quick to fill it.
    expect(page.get_by_role("log")).to_contain_text(" throws ")
    button(page, "Menu").tap()
    expect(button(page, "The tab")).to_be_visible()
    assert not FOR_OTHERS.search(page.locator("body").inner_text())


def test_real_dice_are_called_to_the_bill_with_the_host_gone(phones, host):
    page = phones.open(host.url)
    wait_until_kept(page)
    host.stop()
    open_table(page, "Joe", "Kim", game="bar-dice", dice="real")
    button(open_dialog(page, button(page, "Start"), "Who opens?"), "Joe").click()
    tap_keys(page, "4 of a kind", "46", "in two", "nothing")
    expect(page.locator(".caption")).to_contain_text("A horse on Kim.")
    tap_keys(page, "3 of a kind", "32", "all day", "5 of a kind", "52", "in one")
    expect(page.locator(".bill bdi")).to_have_text("Kim")


def screens(phones, host, folder):
    """Each as (name, page), in the longer words."""

    def shows(page, key, **facts):
        expect(page.get_by_text(say(key, "de", **facts)).last).to_be_visible()
        return page

    def tap(key):
        page.get_by_role("button", name=say(key, "de")).click()

    host.breaks = "packs/pyodide"
    page = phones.open(host.url, locale="de-DE")
    expect(page.locator(".app-status")).to_contain_text("Warte auf Netz")
    yield "fetching", page
    page.locator(".app-status").click()
    tap("app.phone.licences")
    page.get_by_text("Emscripten", exact=True).click()
    expect(page.get_by_text("Emscripten authors").first).to_be_visible()
    yield "licences", page
    page.reload()
    page.locator(".game-mat").first.click()
    page.locator("dialog").get_by_role("button", name="Bots").click()
    expect(page.locator(".app-waiting progress")).to_be_visible()
    yield "waiting", page

    host.breaks = None
    expect(main_button(page)).to_be_visible()
    go(page, host.url)
    code, key = open_table(page, "Wolfeschlegelsteinhausen", "Marie-Luise Müller", **QUICK)
    lose(page, code, key)
    tap("page.menu.title")
    tap("app.night.title")
    yield "night", shows(page, "app.night.about")
    go(page, host.url)
    page.locator(".app-status").click()
    with page.expect_download() as download:
        tap("app.backup.save")
    yield "this-phone", page
    page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"})
    yield "no-backup", shows(page, "error.backup-unreadable")
    backup = json.loads(download.value.path().read_bytes())
    [entry for entry in backup["entries"] if entry["log"].endswith(code)][-1]["receipt"] = "another"
    (folder / "other.json").write_text(json.dumps(backup))
    page.locator("[type=file]").set_input_files(folder / "other.json")
    yield "which-counts", shows(page, "app.restore.which")
    tap("app.restore.prefer-file")
    yield "restored", shows(page, "app.restore.replaced")
    page.context.close()

    page = phones.open(host.url, locale="de-DE", script=IPHONE)
    yield "home-screen", shows(page, "app.home-screen.how")
    tap("app.home-screen.anyway")
    yield "home-screen-reminder", shows(page, "app.home-screen.remind")
    page.context.close()
    page = phones.open(host.url, locale="de-DE", script=NO_STORAGE)
    yield "no-storage", shows(page, "app.storage.refused")
    page.context.close()
    page = phones.open(host.url, locale="de-DE", script="delete window.Worker")
    yield "cannot-run", shows(page, "app.status.cannot-run")
    assert "Worker" in phones.errors.pop()  # The console has the cause.


def test_every_screen_of_the_app_is_reached_and_accessible(phones, host, tmp_path):
    for name, page in screens(phones, host, tmp_path):
        for width, height in (SMALL[::-1], SMALL):
            page.set_viewport_size({"width": width, "height": height})
            page.screenshot(path=tmp_path / f"{name}-{width}.png")  # for a look, with pytest's --basetemp
            assert_accessible(page)
