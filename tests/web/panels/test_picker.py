"""Choosing a preset and its house rules."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import TableClient
from tests.web.tables import button, from_menu, open_dialog, phone_of, sheet

BLURB = "two halves, sixes turned"


@pytest.fixture
def changed(server, phones):
    """The page and its picker, with Stammtisch changed to one stack."""
    page = phone_of(phones, TableClient(server, "Anna", game="schock", rules="stammtisch"), "host")
    picker = from_menu(page, "Change game or rules")
    expect(picker).to_contain_text(BLURB)
    rules = open_dialog(page, button(picker, "House rules"), "House rules")
    rules.get_by_label("One stack").check()
    button(rules, "Done").click()
    return page, picker


def test_the_blurb_goes_with_a_change_and_another_preset_asks_before_it_drops_that(changed):
    page, picker = changed
    expect(picker).to_contain_text("One house rule differs from Stammtisch:")
    expect(picker).not_to_contain_text(BLURB)

    picker.get_by_label("Jule").click()
    expect(sheet(page)).to_contain_text("That drops your changes. Halves: One stack")
    assert_accessible(page)
    button(page, "Cancel").click()
    expect(picker.get_by_label("Stammtisch")).to_be_checked()
    expect(picker).to_contain_text("Halves: One stack")

    picker.get_by_label("Jule").click()
    button(page, "Switch").click()
    expect(picker).to_contain_text("Stammtisch with 15 coasters")
    picker.get_by_label("Classic").click()
    expect(picker).to_contain_text("The short game")


@pytest.mark.slow
def test_another_game_asks_too_and_the_preset_can_be_restored(changed):
    page, picker = changed
    open_dialog(page, picker.get_by_label("Bar Dice"), "Switch to Bar Dice?")
    page.keyboard.press("Escape")
    expect(picker.get_by_label("Schock")).to_be_checked()
    rules = open_dialog(page, button(picker, "House rules Halves: One stack"), "House rules")
    button(rules, "Back to Stammtisch").click()
    expect(picker).to_contain_text(BLURB)
