"""After `freeze`, `python -m tests.released.freeze_queue` adds what waits on a phone after a night with no signal."""

import json
import shutil
import tempfile
import time
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from playwright.sync_api import Page

from dicecup.app.site.build import served_site, site_of, write_site
from tests.released.stories import KEY
from tests.support.app import gathered
from tests.support.browser import Phones, launch_chromium
from tests.support.client import ask, ok
from tests.support.one_address import wait_until_playable
from tests.support.server import ThreadServer
from tests.web.club.taps import expect_nothing_waits, fine, pick, show, tap
from tests.web.tables import button

NOTES = """() => Object.fromEntries(Object.entries(localStorage).filter(([name]) => name.startsWith("dicecup."))
    .map(([name, value]) => [name.slice(8), JSON.parse(value)]))"""


@contextmanager
def serving_copy(release: Path, scratch: Path, app: Path, at: float):
    """The release's store, at a time that stands still."""
    server = ThreadServer(shutil.copy(release / "store.db", scratch), clock=lambda: at, pace=10, site=served_site(app))
    try:
        yield server
    finally:
        server.stop()


def book_after_sending(page: Page, server: ThreadServer, club: str) -> dict:
    expect_nothing_waits(page)
    kitty, standings = (ok(ask(f"{server.url}/api/clubs/{club}/{part}", key=KEY)) for part in ("kitty", "standings"))
    return {
        "owes": {person["name"]: person["owes"] for person in kitty["people"]},
        "lost": {person["name"]: person["losses"] for person in standings["people"]},
    }


def freeze_queue(release: Path, into: Path, phones: Phones, app: Path, scratch: Path) -> None:
    with serving_copy(release, scratch, app, at := time.time()) as server:
        club = next(id for id, name in server.run(server.service.clubs.names()).items() if name == "Zum Anker")
        page = phones.open(f"{server.url}/club#{club}.{KEY}")
        wait_until_playable(page)
        before = book_after_sending(page, server, club)
        server.stop()
        page.reload()
        tap(page, "Result", "Anna", "Ben")
        pick(page, "Loser", "Ben")
        tap(page, "Save")
        show(page, "Kitty")
        fine(page, "Zu spät", "Anna")
        tap(page, "Start tonight's table", "Anna", "Cem")
        page.get_by_role("radio", name="Tally only").click()
        tap(page, "Open the table")
        button(page.locator(".thumb-bar"), "Start").click()
        for _ in range(2):
            page.locator("button.tile-name", has_text="Cem").click()
        page.wait_for_function(f"() => Object.values(({NOTES})()).some((note) => note.route === '/games')")
        notes = page.evaluate(NOTES)
        server.start()
        after = book_after_sending(page, server, club)
    assert sum(after["lost"].values()) == sum(before["lost"].values()) + 2
    with (into / "queue.json").open("x", encoding="utf-8") as file:
        print(json.dumps({"at": at, "club": club, "notes": notes, "book": after}, ensure_ascii=False), file=file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary, launch_chromium() as browser:
        write_site(built := Path(temporary, "app"), site_of(gathered()))
        folder = Path(__file__).parent / version("dicecup")
        freeze_queue(folder, folder, Phones(browser), built, Path(temporary))
