"""A game keeps its own settings, whatever the next one is set to."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import TV
from tests.support.client import TableClient
from tests.web.tables import button, from_menu, open_dialog, phone_of, sheet

pytestmark = pytest.mark.slow


def test_the_bill_and_the_fair_dice_stay_with_the_game_that_has_ended(server, phones):
    table = TableClient(server, "Joe", "Kim")
    table.start()
    loser = table.play_out()["loser"]
    table.do("set", settings={"stake": "a pizza", "dice": "real", "game": "schock"})
    page = phone_of(phones, table, "Kim")
    for each in (page, phone_of(phones, table, None, TV, "/screen")):
        expect(each.locator(".bill h2")).to_have_text(f"{loser} buys a round for 2")
        expect(each.locator(".caption")).to_contain_text("Next: Schock · Classic · Real dice · for a pizza")
    expect(from_menu(page, "Are the dice fair?")).to_contain_text("Game 1")
    page.keyboard.press("Escape")
    page.locator(".rules-line").click()
    expect(sheet(page)).to_contain_text("Schock · Classic")


def test_an_undone_ending_brings_back_its_own_lesson_and_rule_card(server, phones):
    table = TableClient(server, "Joe", "Kim", dice="real", house={"final": 1})
    table.start("Joe")
    table.call("25 in 1", "56 in 1")
    table.do("set", settings={"game": "schock", "stake": "a pizza"})
    table.do("undo")
    page = phone_of(phones, table, "Kim")
    button(page, "How to play").click()
    expect(sheet(page)).to_contain_text("Bar Dice")
    page.keyboard.press("Escape")
    expect(from_menu(page, "Rule card")).to_contain_text("Bar Dice · Classic")
    page.keyboard.press("Escape")
    table.call("56 in 1")
    expect(page.locator(".bill h2")).to_have_text("Joe buys a round for 2")


def test_guests_see_that_rules_were_changed(server, phones):
    table = TableClient(server, "Joe", "Kim", game="schock")
    page = phone_of(phones, table, None)
    expect(page.locator(".rules-line")).to_have_text("Rule card: Schock · Classic")
    table.do("set", settings={"house": {"tokens": 9}})
    expect(page.locator(".rules-line")).to_contain_text("Schock · Classic · 1 rule changed")
    table.start()
    expect(open_dialog(page, button(page, "Menu"), "Menu")).to_contain_text("1 rule changed")
