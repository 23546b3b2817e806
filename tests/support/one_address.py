"""A server with the app, behind real Caddy and a network that can go silent. Import the fixtures in a conftest.py."""

import asyncio
import threading
from contextlib import AsyncExitStack, ExitStack

import pytest
from playwright.sync_api import Page, expect

from dicecup.app.site.build import write_site
from tests.support.caddy import Caddy
from tests.support.relay import relay_to
from tests.support.server import ProcessServer


class Address(ExitStack):
    """Phones reach `url`, and a test reaches the `server` behind their backs."""

    def __init__(self, folder, app):
        super().__init__()
        self.server = ProcessServer(folder / "dicecup.db", "--app", str(app), "--trusted-proxy", "127.0.0.1")
        self.callback(self.server.kill)
        self.caddy = self.enter_context(Caddy(self.server.port))
        self._loop, stack = asyncio.new_event_loop(), AsyncExitStack()
        thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        thread.start()
        self.callback(lambda: (self._loop.call_soon_threadsafe(self._loop.stop), thread.join(), self._loop.close()))
        self._relay = self._run(stack.enter_async_context(relay_to(self.caddy.port)))
        self.callback(lambda: self._run(stack.aclose()))
        self.url = f"https://localhost:{self._relay.port}"

    def go_silent(self):
        """A Wi-Fi that takes everything and answers nothing."""
        self._loop.call_soon_threadsafe(self._relay.freeze)

    def lose_answers(self):
        self._loop.call_soon_threadsafe(self._relay.answers.clear)

    def come_back(self):
        """What was held back arrives late."""
        self._loop.call_soon_threadsafe(self._relay.thaw)

    def link(self, club):
        return f"{self.url}/club#{club.id}.{club.key}"

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(60)


@pytest.fixture(scope="session")
def built(site, tmp_path_factory):
    write_site(folder := tmp_path_factory.mktemp("app"), site)
    return folder


@pytest.fixture
def address(built, tmp_path):
    with Address(tmp_path, built) as address:
        yield address


def wait_until_playable(page: Page) -> None:
    """On any page with the app."""
    page.wait_for_function("() => navigator.serviceWorker.controller")
    for _ in range(1200):
        if page.evaluate("async () => Boolean(await caches.match('/current'))"):
            return
        page.wait_for_timeout(100)
    raise AssertionError("the app was never kept")


def expect_on_this_phone(page: Page) -> None:
    expect(page.locator(".app-chip")).to_have_text("This phone")
    assert "/?t=" in page.url
