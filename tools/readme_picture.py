"""Remakes the README's picture from the real page, in Chromium: `python -m tools.readme_picture`.

The dice and the moves are seeded, so only the tables' codes differ from one run to the next.
"""

import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from tests.support.browser import Phones, launch_chromium
from tests.support.client import TableClient
from tests.support.server import ThreadServer
from tests.web.tables import phone_of, play_until, turn_of

PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.png"
PHONE = WIDTH, HEIGHT = 360, 680
GAP = 12
PLAYERS = ("Joe", "Kim", "Rosa", "Max")


def home(server: ThreadServer, phones: Phones) -> Page:
    return _showing(phones.open(server.url, PHONE), ".small-mat")


def a_turn_of_bar_dice(server: ThreadServer, phones: Phones) -> Page:
    table = TableClient(server, *PLAYERS)
    play_until(table, turn_of("Joe", 1, lambda game: "to_beat" in game and game["turn"]["hand"]))
    return _showing(_joes_phone(phones, table), "button.thrown")


def a_round_of_schock(server: ThreadServer, phones: Phones) -> Page:
    table = TableClient(server, *PLAYERS, game="schock", rules="stammtisch")
    play_until(table, turn_of("Joe", 0, lambda game: game["round"] > 3 and game["last"].get("ends_round")))
    return _showing(_joes_phone(phones, table), ".dock .primary.big")


def the_tally(server: ThreadServer, phones: Phones) -> Page:
    table = TableClient(server, *PLAYERS, game="schock", rules="stammtisch", dice="tally")
    for move, name in ("lost", "Max"), ("lost", "Max"), ("feat", "Rosa"), ("lost", "Kim"):
        table.do(move, "Joe", seat=table.seats[name], version=table.get()["version"])
    return _showing(phone_of(phones, table, "Joe", PHONE), ".tile-half")


def _joes_phone(phones: Phones, table: TableClient) -> Page:
    """The others' phones are opened first, so that nobody is shown as away."""
    pages: dict[str, Page] = {name: phone_of(phones, table, name, PHONE) for name in reversed(PLAYERS)}
    return pages["Joe"]


def _showing(page: Page, selector: str) -> Page:
    expect(page.locator(selector).first).to_be_visible()
    page.wait_for_load_state("networkidle")
    return page


def _side_by_side(browser: Browser, screens: list[bytes]) -> bytes:
    page = browser.new_page(viewport={"width": len(screens) * (WIDTH + GAP) - GAP, "height": HEIGHT})
    images = "".join(
        f'<img style="border-radius: 16px" src="data:image/png;base64,{b64encode(screen).decode()}">'
        for screen in screens
    )
    page.set_content(f'<body style="display: flex; gap: {GAP}px; margin: 0">{images}')
    return page.screenshot(omit_background=True)


def main() -> None:
    with launch_chromium() as browser, tempfile.TemporaryDirectory() as folder:
        server, phones = ThreadServer(Path(folder) / "dicecup.db"), Phones(browser)
        try:
            scenes = home, a_turn_of_bar_dice, a_round_of_schock, the_tally
            screens = [scene(server, phones).screenshot() for scene in scenes]
        finally:
            phones.close()
            server.stop()
        if phones.errors:
            raise SystemExit("\n".join(phones.errors))
        PICTURE.write_bytes(_side_by_side(browser, screens))
    print(PICTURE)


if __name__ == "__main__":
    main()
