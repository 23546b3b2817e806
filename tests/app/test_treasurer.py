"""The treasurer's book on the phone alone, by taps."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.app import wait_until_kept
from tests.support.clubs import ClubClient
from tests.web.club.taps import FINES, close_all, expect_alert, pick, show, tap, upload
from tests.web.tables import from_menu

pytestmark = pytest.mark.slow


def test_a_club_moves_from_a_server_to_a_phone_and_keeps_its_kitty_in_flight_mode(phones, host, server):
    club = ClubClient(server, rules="stammtisch", fines=FINES)
    club.enter("Anna, Ben", "Anna", halves=["Ben", "Anna"], night="2026-05-25")
    page = phones.open(host.url)
    wait_until_kept(page)
    host.stop()
    page.get_by_role("link", name="Club tab").click()
    upload(page, json.dumps(club.do("/export/club.json")).encode(), "The Anchor.json")
    expect(page.locator(".board")).to_be_visible()

    tap(page, "Result", "Anna", "Ben")
    pick(page, "Loser", "Ben")
    pick(page, "First half", "Anna")
    tap(page, "Save")
    expect_alert(page, "Written down: Ben lost.")
    tap(page, "Share as a picture")
    with page.expect_download() as download:
        tap(page, "Share")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    close_all(page)
    show(page, "Kitty")
    tap(page, "Late", "Anna")
    expect(page.locator(".debt")).to_have_text(["Anna€5.00", "Ben€4.00"])
    page.reload()
    expect(page.locator(".debt")).to_have_text(["Anna€5.00", "Ben€4.00"])

    tap(page, "Start tonight's table", "Open the table")
    expect(page.locator(".seat bdi")).to_have_text(["Anna", "Ben"])
    from_menu(page, "Fines")
    tap(page, "Die off the table", "Ben")
    expect_alert(page, "Booked for Ben")
    page.go_back()
    expect(page.locator(".debt")).to_have_text(["Anna€5.00", "Ben€4.50"])
