"""Real Chromium for the page's tests. Import the fixtures `chromium` and `phones` in a folder's conftest.py."""

import json
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import Browser, ConsoleMessage, Page, expect, sync_playwright

from tests.support.needs import missing

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SMALL, LARGE, LANDSCAPE, TV = (360, 640), (390, 844), (844, 390), (1920, 1080)
# Mapped to 127.0.0.1. Unlike localhost it is no secure origin, just as a laptop's address in a bar is none.
INSECURE_HOST = "bar.test"
PATIENCE_MS = 30_000
THUMB = {"guard-ms": None}
# The shell is Chromium without its windows, each of which costs as much as the page in it.
_PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    # Caddy signs its own certificate, and Playwright's switch for that does not reach a service worker.
    "--ignore-certificate-errors",
    # Two processes fewer to pass each request and each frame through.
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
    # A page lives for seconds, so compiling its scripts and its Python again for speed costs more than it gains.
    "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up --no-maglev --no-turbofan",
    # Each new window would build an address bar's pop-ups, which costs more than the page does. This list replaces
    # Playwright's own, so it repeats what matters here.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,Translate,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,MediaRouter,OptimizationHints",
]
# A phone's randomness goes into the dice, so it is seeded: by the phone's number and by how often it has loaded a page.
_PREPARE = """(phone, remembered) => {
    if (location.origin === "null") return;
    for (const [name, value] of Object.entries(remembered)) localStorage[`dicecup.${name}`] ??= JSON.stringify(value);
    localStorage.loads = Number(localStorage.loads ?? 0) + 1;
    let state = phone * 1000003 + localStorage.loads * 7919;
    crypto.getRandomValues = (bytes) => bytes.map(() => (state = (state * 48271) % 2147483647) >> 8);
}"""
# Layout, visibility and taps stay as they are. Painting in software is a third of what a tap costs.
_UNPAINTED = """window.veil = new CSSStyleSheet();
veil.replaceSync("html, dialog, ::backdrop { opacity: 0 !important }");
document.adoptedStyleSheets = [veil];"""
_AXE = """async () => {
    if (window.veil) veil.disabled = true;
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
    if (window.veil) veil.disabled = false;
    return violations;
}"""
_SMALL_TARGETS = """() => [...(document.querySelector("dialog[open]:last-of-type") ?? document).querySelectorAll(
    "button, a[href], input, select, summary")]
    .map((target) => target.closest("label") ?? target)
    .filter((target) => target.checkVisibility() && Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML)"""


class Phones:
    """Opens pages that share nothing, as separate phones do, and notes every script error that they have.

    Unless they are `watched`, pages without motion are silent, and are painted only for axe-core.
    """

    def __init__(self, browser: Browser, watched: bool = True) -> None:
        self.browser, self.watched = browser, watched
        self.errors: list[str] = []

    def open(self, url: str, size=SMALL, *, locale="en-US", motion=False, scale=1, remembers=None, script="") -> Page:
        """Without `motion` nothing on the page moves or waits. `remembers` is in its storage; `script` runs first."""
        # Tests tap faster than any thumb, so the guard is off unless they say `remembers=THUMB`.
        remembered = {"guard-ms": 0} | ({} if motion else {"pace": 0}) | (remembers or {})
        if not (self.watched or motion):
            remembered, script = {"sound": False} | remembered, _UNPAINTED + script
        context = self.browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            has_touch=True,
            ignore_https_errors=True,
            locale=locale,
            reduced_motion="no-preference" if motion else "reduce",
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(f"({_PREPARE})({len(self.browser.contexts)}, {json.dumps(remembered)}); {script}")
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._note)
        page.goto(url)
        return page

    def close(self) -> None:
        for context in self.browser.contexts:
            context.close()

    def _note(self, message: ConsoleMessage) -> None:
        # A refusal or a lost connection is no fault of the page's. A missing text or a breach of the CSP is.
        is_network = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not is_network:
            self.errors.append(message.text)


def chromium_program() -> str:
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        missing("Chromium is not on PATH")
    return program


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    program = chromium_program()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


_running = ExitStack()


@cache
def _shared_chromium() -> Browser:
    _running.callback(_shared_chromium.cache_clear)
    return _running.enter_context(launch_chromium())


def quit_chromium() -> None:
    """Playwright holds the thread's event loop for as long as it runs, and other tests need that."""
    _running.close()


@pytest.fixture
def chromium() -> Browser:
    """The same one from test to test."""
    return _shared_chromium()


def without_errors(phones: Phones) -> Iterator[Phones]:
    yield phones
    phones.close()
    assert phones.errors == []


@pytest.fixture
def phones(chromium: Browser) -> Iterator[Phones]:
    yield from without_errors(Phones(chromium))


def assert_accessible(page: Page) -> None:
    """axe-core finds no violation, every touch target has 44 px, and the page does not scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    violations = page.evaluate(_AXE)
    assert [(found["id"], [node["html"] for node in found["nodes"]]) for found in violations] == []
    assert page.evaluate(_SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@cache
def _axe_source() -> str:
    if not AXE.exists():
        missing("axe-core is not installed: run `npm ci`")
    return AXE.read_text("utf-8")
