"""What the tests of a club's page do with a finger, and the club that they start from."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.clubs import ClubClient

TONIGHT = "2026-06-01"
FINES = {"currency": "EUR", "game": 300, "half": 50, "absent": 500, "list": {"Late": 100, "Die off the table": 50}}


@pytest.fixture
def regulars(server):
    """Four regulars who play Schock in halves, and no game yet."""
    club = ClubClient(server, zone="Europe/Berlin", rules="stammtisch", ranking="losses")
    for name in ("Anna", "Ben", "Cem", "Dora"):
        club.do("/people", {"name": name})
    return club


def front(page):
    """The dialog on top, or else the page."""
    return page.locator("dialog[open], main").last


def tap(page, *names):
    for name in names:
        front(page).get_by_role("button", name=name).last.click()


def pick(page, group, name):
    front(page).get_by_role("group", name=group).get_by_role("button", name=name).click()


def show(page, view):
    page.get_by_role("radio", name=view).click()


def write(page, label, text):
    field = front(page).get_by_role("textbox", name=label).or_(front(page).get_by_role("combobox", name=label))
    field.fill(text)
    field.press("Enter")


def upload(page, data, name="old.csv"):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def close_all(page):
    while page.locator("dialog[open]").count():
        discard = front(page).locator(".danger").filter(has_text=re.compile("^(Discard|Verwerfen)$"))
        discard.click() if discard.count() else page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def lose_next_answer(page, address):
    """The next request there arrives, and its answer does not."""
    page.route(address, lambda route: (route.fetch(), route.abort()), times=1)


def expect_nothing_waits(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((name) => name.startsWith('dicecup.queue.'))")


def expect_order(page, *names):
    expect(page.locator(".board-line .who bdi")).to_have_text(list(names))


def expect_alert(page, text):
    expect(page.get_by_role("alert").filter(has_text=text)).to_be_visible()


def debts(club):
    return {person["name"]: person["owes"] for person in club.do("/kitty")["people"] if person["owes"]}


def open_kitty(phones, link):
    page = phones.open(link)
    show(page, "Kitty")
    return page


def fine(page, reason, name):
    page.locator(".fine", has_text=reason).click()
    tap(page, name)


def tap_debt(page, name):
    page.locator(".debt", has_text=name).click()
