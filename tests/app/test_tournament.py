"""A tournament on the phone alone: the organiser enters every table."""

import pytest
from playwright.sync_api import expect

from tests.web.tables import button
from tests.web.tournament.hall import close, dialog, enters, open_table, scores, shows

pytestmark = pytest.mark.slow


def test_the_organiser_runs_it_with_no_link_or_code(host, phones):
    page = phones.open(f"{host.url}club/")
    page.get_by_role("link", name="Run a tournament").click()
    page.locator("textarea").fill("Anna, Ben, Cleo")
    button(page, "Change the schedule").click()
    for label, value in {"Rounds": 1, "Games a round": 1, "Players who go on": 2, "Lives": 1}.items():
        page.get_by_role("textbox", name=label, exact=True).fill(str(value))
    button(page, "Done").click()
    button(page, "Set it up").click()
    button(page, "Draw round 1").click()
    expect(open_table(page, 1).locator(".ways-in button")).to_have_text(["Play this table on this device"])
    enters(page, "Cleo", "Cleo")
    button(page, "Done").click()
    button(page, "Menu").click()
    expect(dialog(page)).to_contain_text("Score cards")
    expect(dialog(page).get_by_text("Links").or_(dialog(page).get_by_text("Projector"))).to_have_count(0)
    close(page)
    button(page, "Draw the knock-out").click()
    expect(page.locator(".period")).to_have_text("Final table")
    button(open_table(page, 1), "Play this table on this device").click()
    button(page, "Start").click()
    scores(shows(page, ".tile"), "Anna", "Anna")
    page.get_by_role("link", name="Tournament").click()
    expect(page.locator(".winner bdi")).to_have_text("Ben")
    assert [path for path in host.asked if "api/" in path] == []
