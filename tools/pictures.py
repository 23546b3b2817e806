"""Pictures for the docs: screens of the real page, side by side."""

import tempfile
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from tests.support.browser import Phones, launch_chromium
from tests.support.server import ThreadServer

DOCS = Path(__file__).parents[1] / "docs"
PHONE = WIDTH, HEIGHT = 360, 680
GAP = 12


def make_picture(name: str, *scenes: Callable[[ThreadServer, Phones], Page]) -> None:
    with launch_chromium() as browser, tempfile.TemporaryDirectory() as folder:
        server, phones = ThreadServer(Path(folder) / "dicecup.db"), Phones(browser)
        try:
            screens = [scene(server, phones).screenshot() for scene in scenes]
        finally:
            phones.close()
            server.stop()
        if phones.errors:
            raise SystemExit("\n".join(phones.errors))
        (DOCS / name).write_bytes(_side_by_side(browser, screens))
    print(DOCS / name)


def showing(page: Page, selector: str) -> Page:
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
