"""Debian's Firefox and WebKit, which Playwright cannot drive. Import the fixture `open_browser` where it is needed.

Each browser is one phone with one window. Firefox is driven through Marionette, and WebKitGTK through its WebDriver on
a virtual screen; the two clients agree on elements, and `Browser` hides where they differ.
"""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from marionette_driver import errors as marionette_errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium_errors
from selenium.webdriver.webkitgtk.service import Service

from tests.support.browser import LARGE, PATIENCE_MS
from tests.support.needs import missing

ENGINES = ["firefox", "webkit"]
# Each reaches 127.0.0.1 and is no secure origin. With the last dot, WebKit does not know "localhost" for itself.
_INSECURE_HOSTS = {"firefox": "bar.test", "webkit": "bar.localhost."}
_FIREFOX_PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("network.dns.localDomains", "bar.test");
user_pref("network.proxy.type", 0);
user_pref("dom.security.https_first", false);
user_pref("intl.accept_languages", "en");
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("javascript.options.ion", false);
user_pref("javascript.options.wasm_optimizingjit", false);
user_pref("ui.prefersReducedMotion", 1);
"""
# As in the other two, Python is compiled only once. And with no graphics card, compositing costs more than the page.
_WEBKIT_SETTINGS = {"JSC_useOMGJIT": "0", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
# The page was redrawn between finding an element and tapping it, or something was still in the way.
_NOT_YET = (
    marionette_errors.StaleElementException,
    marionette_errors.ElementClickInterceptedException,
    marionette_errors.ElementNotInteractableException,
    selenium_errors.StaleElementReferenceException,
    selenium_errors.ElementClickInterceptedException,
    selenium_errors.ElementNotInteractableException,
)
_FIND = """const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text)
        && each.getClientRects().length && !each.matches(":disabled, [aria-disabled=true]"))"""
# WebKit cannot be told to reduce motion, and a tap at a sheet that is still rising lands on another of its rows.
_IS_ARRIVING = """return document.getAnimations().some(({ effect, playState }) => playState === "running"
    && effect.target.contains(arguments[0]) && effect.getComputedTiming().endTime < Infinity)"""
_NOTE_ERRORS = """window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => errors.push(violatedDirective));
    console.error = (text) => errors.push(String(text))"""


def until(found: Callable, what: str = "it"):
    """The first true value of `found()`."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (value := found()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.03)
    return value


class Browser:
    def __init__(self, engine: str, client) -> None:
        self.insecure_host = _INSECURE_HOSTS[engine]
        self._client = client
        self._is_marionette = isinstance(client, Marionette)

    def goto(self, url: str) -> None:
        (self._client.navigate if self._is_marionette else self._client.get)(url)
        self.run(_NOTE_ERRORS)

    def run(self, body: str, *arguments):
        """Runs a function's body in the page, and gives what it returns or promises."""
        if self._is_marionette:
            return self._client.execute_script(body, arguments, sandbox=None)
        return self._client.execute_script(body, *arguments)

    def find(self, selector: str, text: str = ""):
        """Waits for an element that is shown, is enabled and has this text in it."""
        return until(lambda: self.run(_FIND, selector, text), f"{selector} {text}")

    def tap(self, selector: str, text: str = "") -> None:
        def tapped() -> bool:
            try:
                target = self.find(selector, text)
                if self.run(_IS_ARRIVING, target):
                    return False
                target.click()
            except _NOT_YET:
                return False
            return True

        until(tapped, f"a tap on {selector} {text}")

    def type(self, selector: str, text: str) -> None:
        """A newline is the Enter key."""
        self.find(selector).send_keys(text.replace("\n", webdriver.Keys.ENTER))

    def errors(self) -> list[str]:
        """The page's script errors and missing texts since `goto`."""
        return self.run("return window.errors")

    def screenshot(self) -> bytes:
        if self._is_marionette:
            return self._client.screenshot(format="binary", full=False)
        return self._client.get_screenshot_as_png()


@contextmanager
def launch(engine: str, home: Path) -> Iterator[Browser]:
    """All that the browser writes goes under `home`. Firefox finds its storage there again; WebKit's is not kept."""
    home.mkdir(exist_ok=True)
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with ExitStack() as stack:
        client = {"firefox": _firefox, "webkit": _webkit}[engine](stack, home, environment | {"HOME": str(home)})
        client.set_window_rect(width=LARGE[0], height=LARGE[1])
        yield Browser(engine, client)


@pytest.fixture
def open_browser(tmp_path) -> Iterator[Callable[[str], Browser]]:
    with ExitStack() as stack:
        yield lambda engine: stack.enter_context(launch(engine, tmp_path / engine))


def _firefox(stack: ExitStack, home: Path, environment: dict[str, str]) -> Marionette:
    (home / "user.js").write_text(_FIREFOX_PREFERENCES)
    port_file = home / "MarionetteActivePort"
    port_file.unlink(missing_ok=True)
    command = [_program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", home]
    _start(stack, command, env=environment, stdout=subprocess.DEVNULL)
    client = Marionette(port=int(until(lambda: port_file.exists() and port_file.read_text(), "Firefox")))
    client.start_session({"acceptInsecureCerts": True})
    stack.callback(client.delete_session)
    return client


def _webkit(stack: ExitStack, home: Path, environment: dict[str, str]) -> webdriver.WebKitGTK:
    driver = _program("WebKitWebDriver")
    screen = _start(stack, [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True)
    display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11", "LANGUAGE": "en"}
    options = webdriver.WebKitGTKOptions()
    options.accept_insecure_certs = True
    client = webdriver.WebKitGTK(options=options, service=Service(driver, env=environment | display | _WEBKIT_SETTINGS))
    stack.callback(client.quit)
    return client


def _start(stack: ExitStack, command: list, **options) -> subprocess.Popen:
    process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    stack.callback(process.terminate)
    return process


def _program(*names: str) -> str:
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        missing(f"{names[0]} is not on PATH")
    return program
