"""The app in Chromium with no signal: its download, its start beside a bare Pyodide's, a change of page, and a tap.

python -m benchmarks.app [OPENINGS]
"""

import gzip
import sys
import tempfile
import threading
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.tables import print_table
from dicecup.app.site.build import build_site
from dicecup.app.site.fetching import fetch
from dicecup.app.site.files import write_files
from dicecup.app.site.hosting import QuietHandler, local_host
from dicecup.app.site.pins import PYODIDE, wheel_pins
from tests.support.browser import chromium_program
from tests.support.clubs import ClubClient
from tests.support.one_address import Address

TAPS = 200
BARE = {
    "index.html": b"""<script>window.started = new Promise((resolve) => {
        new Worker("bare.js", { type: "module" }).onmessage = () => resolve(performance.now()) })</script>""",
    "bare.js": b"""import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"))""",
}
# A player who taps as soon as there is something to tap. Times are the page's own, from the start of its navigation.
PLAYER = """
localStorage["dicecup.pace"] = localStorage["dicecup.guard-ms"] = 0;
const parse = JSON.parse;
let view;
JSON.parse = (text) => { const value = parse(text); view = value?.view ?? view; return value };
const until = (found) => new Promise((resolve) => {
    const look = () => { const value = found(); if (value) { observer.disconnect(); resolve(value) } };
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    look();
});
const shown = (selector, text = "") => until(() => [...document.querySelectorAll(selector)]
    .find((each) => each.textContent.includes(text) && !each.matches(":disabled, [aria-disabled=true]")));
window.tap = async () => {
    const button = await shown(".thumb-bar .primary.big");
    const [{ version }, began] = [view, performance.now()];
    button.click();
    await until(() => view.version > version);
    return performance.now() - began;
};
window.firstThrow = async () => {
    (await shown(".game-mat", "Schock")).click();
    const home = performance.now();
    (await shown("dialog button", "Play bots")).click();
    await shown(".dice-tray.my-turn");
    await tap();
    return [home, performance.now()];
};
window.changePage = async (link, awaited) => {
    if (!document.querySelector(link)) (await shown("[aria-label=Menu]")).click();
    const [found, began] = [await shown(link), performance.now()];
    found.click();
    await shown(awaited);
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
};
window.visit = async () => [
    ...await firstThrow(),
    await changePage("dialog a[href='/']", ".game-mat"),
    await changePage(".home-kept a", ".board"),
    await changePage("main.club a[href='/']", ".game-mat"),
    await changePage("a[href*='?t=']", ".bar"),
];
window.passRound = async () => {
    const { request } = await import(document.getElementById("screen").href.replace("main.js", "link/link.js"));
    const { code, key } = await request("/api/tables", { body: { game: "schock", coach: true } });
    for (const name of "ABCD") await request(`/api/tables/${code}/seats`, { key, body: { name } });
    localStorage[`dicecup.key.${code}`] = JSON.stringify(key);
    return code;
};
"""
asked: list[str] = []


class NotingHandler(QuietHandler):
    def copyfile(self, source: Any, outputfile: Any) -> None:
        asked.append(self.translate_path(self.path))
        super().copyfile(source, outputfile)


def first_download(browser: BrowserContext, url: str) -> list[list[str]]:
    """From a static host, where even the first throw needs the app."""
    with browser.new_page() as page:
        page.goto(url)
        page.evaluate("firstThrow()")
        files = [path / "index.html" if path.is_dir() else path for path in map(Path, asked)]
    sizes = [(len(data), min(len(data), len(gzip.compress(data)))) for data in map(Path.read_bytes, files)]
    plain, compressed = (sum(column) / 1e6 for column in zip(*sizes, strict=True))
    later = [pin.name for pin in wheel_pins() if pin.purpose != "start"]
    early = [name for name in later if any(path.name.startswith(f"{name}-") for path in files)]
    return [
        ["sent before the first throw", f"{compressed:.2f} MB; {plain:.2f} MB from a host that compresses nothing"],
        ["libraries fetched too early", ", ".join(early) or "none"],
    ]


def visit_with_a_signal(browser: BrowserContext, address: Address) -> None:
    club = ClubClient(address.server)
    club.enter("Anna, Ben", "Ben")
    with browser.new_page() as page:
        page.goto(address.link(club))
        page.get_by_role("link", name="Home").click()
        page.get_by_text("Ready for offline use").wait_for(timeout=120_000)


def run_in_new_tab(browser: BrowserContext, url: str, script: str) -> Any:
    with browser.new_page() as page:
        page.goto(url, wait_until="domcontentloaded")
        return page.evaluate(script)


def openings(browser: BrowserContext, url: str, bare: str, network: str, count: int) -> list[list[str]]:
    runs = [[run_in_new_tab(browser, bare, "started"), *run_in_new_tab(browser, url, "visit()")] for _ in range(count)]
    bare_start, home, first_throw, *changes = map(median, zip(*runs, strict=True))
    return [
        [f"{network}: to the home page", f"{home:.0f} ms"],
        ["to the first throw", f"{first_throw:.0f} ms, {first_throw / bare_start:.2f} times a bare Pyodide's start"],
        ["then to home, a club, home, the table", ", ".join(f"{change:.0f} ms" for change in changes)],
    ]


def taps(browser: BrowserContext, url: str) -> list[list[str]]:
    """Four on one phone, with the coach at work."""
    with browser.new_page() as page:
        page.goto(url)
        page.locator(".game-mat").first.wait_for()
        page.goto(f"{url}?t={page.evaluate('passRound()')}")
        times = [page.evaluate("tap()") for _ in range(TAPS)]
    slow = quantiles(times, n=20)[-1]
    return [["a tap to its view", f"median {median(times):.0f} ms, 95th percentile {slow:.0f} ms"]]


def main(count: int = 7) -> None:
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        build_site(folder / "host/app")
        write_files(folder / "host/bare", fetch(PYODIDE) | BARE)
        host = local_host(folder / "host", 0, NotingHandler)
        threading.Thread(target=host.serve_forever, daemon=True).start()
        static, bare = (f"http://127.0.0.1:{host.server_port}/{name}/" for name in ("app", "bare"))
        browser = playwright.chromium.launch_persistent_context(
            folder / "profile",
            executable_path=chromium_program(),
            args=["--ignore-certificate-errors"],
            reduced_motion="reduce",
            locale="en-US",
        )
        browser.add_init_script(PLAYER)
        rows = first_download(browser, static)
        run_in_new_tab(browser, bare, "started")  # so that it too comes from the browser's cache
        with Address(folder, folder / "host/app") as address:
            visit_with_a_signal(browser, address)
            address.go_silent()
            rows += openings(browser, address.url, bare, "a Wi-Fi that answers nothing", count)
            address.come_back()
        rows += openings(browser, address.url, bare, "no network", count) + taps(browser, address.url)
        browser.close()
    print_table("The app", ["", "measured"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
