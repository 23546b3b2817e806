"""Choosing a preset and its house rules."""

import pytest
from playwright.sync_api import expect

from dicecup.games.catalogue import RULEBOOKS
from dicecup.words import say
from tests.support.browser import assert_accessible
from tests.support.client import TableClient, ask, ok
from tests.web.tables import button, from_menu, open_dialog, phone_of, sheet, table_of

BLURB = "two halves, sixes turned"


@pytest.fixture
def changed(server, phones):
    """The page and its picker, with Stammtisch changed to one stack."""
    page = phone_of(phones, TableClient(server, "Anna", game="schock", rules="stammtisch"), "host")
    picker = from_menu(page, "Change game or rules")
    expect(picker).to_contain_text(BLURB)
    rules = open_dialog(page, button(picker, "House rules"), "House rules")
    rules.get_by_text("More house rules").click()
    rules.get_by_label("One stack").check()
    button(rules, "Done").click()
    return page, picker


@pytest.mark.slow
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


def house_rules_of(page, game, language="en"):
    page.get_by_role("button", name=say(f"game.{game}.name", language)).click()
    title = say("card.house-rules", language)
    return open_dialog(page, button(page, title), title)


def test_six_questions_come_first_and_one_of_them_sets_street_and_bock(server, phones):
    page = phones.open(server.url)
    rules = house_rules_of(page, "schock")
    expect(rules.get_by_role("radiogroup")).to_have_count(6)
    both = rules.get_by_role("radiogroup", name="When do a Street and a Bock count?")
    both.get_by_role("radio").last.check()
    rules.get_by_text("More house rules").click()
    street, bock = (rules.get_by_role("radiogroup", name=name, exact=True) for name in ("Street", "Bock"))
    expect(bock.get_by_role("radio").last).to_be_checked()

    street.get_by_role("radio").nth(1).check()
    expect(both.get_by_role("radio", checked=True)).to_have_count(0)
    button(rules, "Coasters +1").click()
    expect(rules.locator("summary")).to_contain_text("Changed: Coasters")
    button(rules, "Done").click()
    button(page, "Open a table").click()
    house = table_of(server, page).get()["settings"]["house"]
    assert (house["street"], house["bock"], house["tokens"]) == ("one-throw", "built", "14")


@pytest.mark.slow
def test_every_value_of_every_house_rule_is_offered_on_the_narrowest_phone(server, phones):
    page = phones.open(server.url, (320, 568), locale="de")
    books = ok(ask(f"{server.url}/api/games"))["games"]
    assert len(books) == len(RULEBOOKS)
    for book in books:
        rules = house_rules_of(page, book["game"], "de")
        for summary in rules.locator("summary").all():
            summary.click()
        offered = rules.locator(".house-rule").evaluate_all(
            "(all) => all.map((rule) => [...rule.querySelectorAll('input')].map(({ value }) => value))"
        )
        for rule in book["house_rules"]:
            offered.remove([] if rule["name"] == "tokens" else rule["values"])
        assert rules.locator(".dialog-body").evaluate("(body) => body.scrollWidth <= body.clientWidth")
        assert_accessible(page)
        page.reload()
