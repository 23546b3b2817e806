"""The sweep for double taps, over what only the app has."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from dicecup.app.site import build
from tests.support.app import IPHONE, Host, ask, lose, open_table
from tests.support.browser import INSECURE_HOST
from tests.support.direct import QUICK
from tests.support.one_address import wait_until_playable
from tests.web.sweep.sweep import SCRIPT, Sweep, with_watched_imports
from tests.web.tables import button, from_menu

OWN_CONTROLS = "window.swept = 'dialog:not([aria-label=Menu]) *, .app-chip, .app-hint, .app-status, .app-carry-on a';"
FAR_CORNERS = ["games > button Save file", "restored > button OK", "Licences > row", "first > button Save backup"]
SERVED_CORNERS = ["button Move the club", "button Next game on this phone", "> code-chip", "this phone > icon-button"]
# The offer to carry on comes by the clock.
WITH_INTERVALS = f"const realInterval = setInterval; {SCRIPT} window.setInterval = realInterval;"
GO_TO = """async (address) => {
    localStorage["dicecup.guard-ms"] = 0;
    thumb.closeDialogs();
    await settled();
    dispatchEvent(new CustomEvent("leaving", { detail: { address } }));
    await settled();
}"""


def slips(page, done, set_scene):
    """Always in the same page, as a new one would start Python again."""

    def open_scene():
        set_scene()
        page.evaluate("localStorage.removeItem('dicecup.guard-ms')")
        return page

    return list(Sweep(open_scene, done).slips())


def night(page):
    from_menu(page, "Send the night's games")


def restoring_over_another_game(page):
    home, _, code = page.url.partition("?t=")
    page.evaluate(GO_TO, home)
    page.locator(".app-status").click()
    with page.expect_download() as download:
        button(page, "Save backup").click()
    backup = json.loads(download.value.path().read_bytes())
    [entry for entry in backup["entries"] if entry["log"].endswith(code)][-1]["receipt"] = "another"
    backup["notes"] = {}  # They would turn the guard off.
    file = {"name": "other.json", "mimeType": "text/plain", "buffer": json.dumps(backup).encode()}
    page.locator("[type=file]").set_input_files(file)


@pytest.mark.slow
def test_a_double_tap_on_any_of_the_apps_own_controls_does_what_one_tap_does(phones, site, tmp_path, request):
    host = Host(tmp_path, {name: with_watched_imports(name, data) for name, data in site.items()})
    request.addfinalizer(host.stop)
    # On plain http no service worker brings the modules back as they were built.
    page = phones.open(host.url.replace("127.0.0.1", INSECURE_HOST), script=f"{IPHONE}; {OWN_CONTROLS} {SCRIPT}")
    button(page.locator("dialog"), "Play here anyway").click()
    done = set()

    def after_a_game(prepare):
        page.evaluate(GO_TO, page.url.partition("?")[0])
        lose(page, *open_table(page, "Anna", "Ben", **QUICK))
        expect(page.locator(".bill")).to_be_visible()
        prepare(page)

    scenes = partial(after_a_game, night), partial(after_a_game, restoring_over_another_game)
    assert [slip for scene in scenes for slip in slips(page, done, scene)] == []
    assert [corner for corner in FAR_CORNERS if not any(corner in kind for kind in done)] == []


@pytest.mark.slow
def test_so_does_one_on_the_controls_that_the_app_has_only_at_a_server(start_server, built, phones, monkeypatch):
    watched = {name: with_watched_imports(name, data) for name, data in build.page_sources().items()}
    monkeypatch.setattr(build, "page_sources", lambda: watched)
    server, done = start_server(site=build.served_site(built)), set()
    page = phones.open(server.url)
    wait_until_playable(page)
    page.add_init_script(f"{OWN_CONTROLS} {WITH_INTERVALS}")
    page.reload()
    expect(page.locator(".game-mat").first).to_be_visible()

    def at_home(has_signal):
        server.restart() if has_signal else server.stop()
        page.evaluate(GO_TO, "/")
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.locator(".app-where p")).to_have_count(0 if has_signal else 1)

    def club_on_the_phone():
        at_home(has_signal=False)
        club = ask(page, "/api/clubs", {"name": "The Anchor"})
        at_home(has_signal=True)
        page.evaluate(GO_TO, f"/club#{club['id']}.{club['key']}")
        expect(page.locator(".app-hint")).to_be_visible()

    def table_whose_signal_has_gone():
        at_home(has_signal=True)
        open_table(page, "Anna", "Ben")
        page.evaluate("settled()")
        server.stop()
        expect(page.locator(".app-carry-on a")).to_be_visible()

    assert slips(page, done, club_on_the_phone) + slips(page, done, table_whose_signal_has_gone) == []
    assert [corner for corner in SERVED_CORNERS if not any(corner in kind for kind in done)] == []
