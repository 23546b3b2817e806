"""Whatever a release's app has stored, or written as a backup, opens whole."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dicecup import read_records
from tests.released.freeze import KEY, NOW
from tests.released.freeze_phone import LOAD, freeze_phone
from tests.released.freeze_queue import book_after_sending, serving_copy
from tests.released.test_released import as_far_as, expected_of
from tests.support.app import ask, go, restore, see_restored

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "released"
# The others depend on the time of asking, and a phone's clock cannot be stopped.
TIMELESS = ("/rounds", "/tab", "/faces", "/results", "/standings", "/kitty", "/lines", "/history", "/rounds/1")


def as_of_then(path):
    """Dues have gone on month by month since the release was frozen."""
    return f"{path}?to={datetime.fromtimestamp(NOW, UTC).date()}" if "/kitty" in path else path


def assert_opens_whole(frozen, release, phones, host):
    stored = phones.open(host.url + "release.json")
    stored.evaluate(LOAD, json.loads((frozen / "phone.json").read_text("utf-8")))
    stored.goto(host.url)
    restored = phones.open(host.url)
    restore(restored, frozen / "phone-backup.json")
    see_restored(restored)

    kept = expected_of(release)
    expected = {path: answer for path, answer in kept["answers"].items() if path.endswith(TIMELESS)}
    for page in (stored, restored):
        expect(page.locator(".app-status")).to_be_visible()
        assert as_far_as({path: ask(page, as_of_then(path), key=KEY) for path in expected}, expected) == expected
        records = "\n".join(ask(page, f"{table}/record") for table in kept["tables"])
        assert list(read_records(records)) == list(read_records((release / "records.txt").read_bytes()))
        page.locator(".app-status").click()
        expect(page.get_by_role("heading", name="Earlier tables")).to_be_visible()
        for more in page.get_by_role("button", name="Show all").all():
            more.click()
        expect(page.get_by_role("link", name="Annie")).to_be_visible()
        go(page, host.url + "club/")
        page.get_by_role("link", name="Zum Anker").click()
        expect(page.get_by_role("heading", name="Zum Anker")).to_be_visible()


@pytest.mark.parametrize("phone", sorted(RELEASED.glob("*/phone.json")), ids=lambda phone: phone.parent.name)
def test_a_released_phone_opens_whole(phone, phones, host):
    assert_opens_whole(phone.parent, phone.parent, phones, host)


def test_a_phone_that_is_frozen_now_opens_whole(phones, host, tmp_path):
    freeze_phone(RELEASED / "1.0.0", tmp_path, phones, host, tmp_path)
    assert_opens_whole(tmp_path, RELEASED / "1.0.0", phones, host)


@pytest.mark.parametrize("queue", sorted(RELEASED.glob("*/queue.json")), ids=lambda queue: queue.parent.name)
def test_what_waited_on_a_released_phone_reaches_the_club(queue, phones, built, tmp_path):
    kept = json.loads(queue.read_text("utf-8"))
    with serving_copy(queue.parent, tmp_path, built, kept["at"]) as server:
        page = phones.open("about:blank")
        page.clock.set_system_time(kept["at"] + 600)
        page.goto(f"{server.url}/healthz")
        for name, note in kept["notes"].items():
            page.evaluate("([name, note]) => localStorage.setItem(name, note)", [f"dicecup.{name}", json.dumps(note)])
        page.goto(server.url)
        assert book_after_sending(page, server, kept["club"]) == kept["book"]
