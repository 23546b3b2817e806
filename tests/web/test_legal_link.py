"""The host's legal notice is a tap away on every screen, or in that screen's menu."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV, assert_accessible
from tests.support.client import TableClient
from tests.support.clubs import ClubClient
from tests.web.tables import button
from tests.web.tournament.hall import NAMES, Hall

NOTICE = "Anna Muster\nHauptstraße 1"


def legal_link(page):
    return page.get_by_role("link", name="Legal notice and privacy")


def expect_to_reach_the_notice(page):
    with page.expect_popup() as opening:
        legal_link(page).click()
    expect(opening.value.get_by_text("Hauptstraße 1")).to_be_visible()
    return opening.value


@pytest.mark.slow
def test_every_screen_links_it(start_server, phones):
    server = start_server(legal=NOTICE)
    table, club, hall = TableClient(server, "Joe"), ClubClient(server), Hall.found(server, NAMES[:8])
    page, wall = phones.open(server.url), phones.open("about:blank", TV)
    assert_accessible(expect_to_reach_the_notice(page))
    assert_accessible(page)
    for phone, address, menu in [
        (page, f"{server.url}/club", None),
        (page, f"{server.url}/tournament", None),
        (page, f"{server.url}/t/{table.code}", "Menu"),
        (page, club.link, "Menu"),
        (page, hall.link(look=True), "Menu"),
        (wall, f"{server.url}/t/{table.code}/screen", None),
        (wall, hall.link(look=True, screen="screen"), None),
    ]:
        phone.goto(address)
        if menu:
            button(phone, menu).click()
        legal_link(phone).click(trial=True)


def test_with_no_notice_there_is_no_link(server, phones):
    page = phones.open(server.url)
    expect(page.locator(".legal-link")).to_be_attached()
    page.wait_for_load_state("networkidle")
    expect(legal_link(page)).to_have_count(0)
