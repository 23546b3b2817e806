"""The app's site on a plain static host, and ways to ask its service. Import the fixtures in a conftest.py."""

import fcntl
import os
import pickle
import threading
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.sync_api import Page, expect

from dicecup.app.site.build import Parts, gather, site_of, write_site
from dicecup.app.site.hosting import QuietHandler, local_host
from dicecup.errors import DicecupError
from tests.support.needs import missing

PATH = "/some/path/"
# Outside the tests' own cache, which lasts one run: there is 14 MB to fetch.
DOWNLOADS = Path(__file__).parents[2] / ".pytest_cache" / "downloads"
IPHONE = "Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0)' })"
NO_STORAGE = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
ASK = """async ([path, options]) => {
    const seam = document.getElementById("screen").href.replace(/(static-\\w+).*/, "$1/link/link.js");
    const { request } = await import(seam);
    const answer = await request(path, options).catch(({ status, code }) => ({ refused: `${status} ${code}` }));
    return answer instanceof Blob ? answer.text() : answer;
}"""


def gathered() -> Parts:
    with patch.dict(os.environ, DICECUP_CACHE=str(DOWNLOADS)):
        try:
            return gather()
        except DicecupError as error:
            if error.code == "app-needs-node":
                missing("Node.js is not on PATH")
            raise


class Host:
    """Knows no header and compresses nothing. `asked` has every path; a file with `breaks` in its name ends halfway."""

    def __init__(self, folder: Path, site: dict[str, bytes]) -> None:
        self.folder, self.port, self.asked, self.breaks = folder, 0, [], None
        self.publish(site)
        self.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{PATH}"

    def publish(self, site: dict[str, bytes]) -> None:
        write_site(self.folder / PATH.strip("/"), site)

    def start(self) -> None:
        host = self

        class Handler(QuietHandler):
            def copyfile(self, source, target):
                data = source.read()
                host.asked.append(self.path.removeprefix(PATH))
                target.write(data[: len(data) // 2] if host.breaks and host.breaks in self.path else data)

        self._server = local_host(self.folder, self.port, Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()


@pytest.fixture(scope="session")
def parts(tmp_path_factory, worker_id) -> Parts:
    """Gathered by the first worker that needs them."""
    own = tmp_path_factory.getbasetemp()
    with ((own if worker_id == "master" else own.parent) / "parts").open("a+b") as shared:
        fcntl.flock(shared, fcntl.LOCK_EX)
        if not shared.seek(0, os.SEEK_END):
            pickle.dump(gathered(), shared)
        shared.seek(0)
        return pickle.load(shared)


@pytest.fixture(scope="session")
def site(parts) -> dict[str, bytes]:
    return site_of(parts)


@pytest.fixture
def host(site, tmp_path):
    host = Host(tmp_path / "host", site)
    yield host
    host.stop()


def ask(page: Page, path: str, body=None, key=None, method=None):
    """Through the page's own seam. A refusal is {"refused": "status code"}."""
    options = {name: value for name, value in {"body": body, "key": key, "method": method}.items() if value is not None}
    return page.evaluate(ASK, [path, options])


def wait_until_kept(page: Page) -> None:
    """On the home page. As if a game had begun, so that the rest is fetched at once."""
    expect(page.locator("[data-python=running]")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('playing'))")
    expect(page.locator(".app-status")).to_contain_text("Ready for offline use")


def go(page: Page, address: str) -> None:
    """To another screen as a link leads there: in the same page, so that Python does not start again."""
    shown = page.locator("main, .bar").first.element_handle()
    page.evaluate("(address) => dispatchEvent(new CustomEvent('leaving', { detail: { address } }))", address)
    shown.wait_for_element_state("hidden")


def open_table(page: Page, *names: str, **settings) -> tuple[str, str]:
    """From the home page, with everyone on this phone. Gives the code and the key."""
    expect(page.locator(".game-mat").first).to_be_visible()
    table = ask(page, "/api/tables", {"game": "schock", **settings})
    code, key = table["code"], table["key"]
    for name in names:
        ask(page, f"/api/tables/{code}/seats", {"name": name}, key)
    page.evaluate(
        """async ([code, key]) => {
            const base = document.getElementById("screen").href.replace("main.js", "base/");
            const [{ keepTableKey }, { go, tableAddress }] = await Promise.all(
                [import(`${base}storage.js`), import(`${base}addresses.js`)]);
            keepTableKey(code, key);
            go(tableAddress(code));
        }""",
        [code, key],
    )
    expect(page.locator(".bar")).to_be_visible()
    return code, key


def move(page: Page, code: str, key: str, move: str, **fields) -> dict:
    version = ask(page, f"/api/tables/{code}")["version"]
    view = ask(page, f"/api/tables/{code}/moves", {"id": f"{version}", "move": move, "version": version, **fields}, key)
    assert "refused" not in view, view
    return view


def lose(page: Page, code: str, key: str, seat: int = 1) -> None:
    """A whole game of real dice with one token."""
    move(page, code, key, "start", seat=seat)
    view = move(page, code, key, "call 221 in 1")
    while not view["over"]:
        view = move(page, code, key, "call 653 in 1")


def save_backup(page: Page, path: Path) -> None:
    page.locator(".app-status").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save backup").click()
    download.value.save_as(path)
    page.keyboard.press("Escape")


def restore(page: Page, path: Path) -> None:
    page.locator(".app-status").click()
    page.get_by_label("Restore").set_input_files(path)


def see_restored(page: Page, said: str = "New on this phone") -> None:
    expect(page.get_by_role("dialog").last).to_contain_text(said)
    with page.expect_navigation():
        page.get_by_role("button", name="OK", exact=True).click()
