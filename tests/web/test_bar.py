"""The bar's side of a table: the house, extra rounds, what a stake comes to, and one phone for all."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import TableClient
from tests.web.tables import button, from_menu, open_dialog, phone_of, seat, sheet, sit_down, wait_for

pytestmark = pytest.mark.slow

NAMES = ("Anna", "Ben", "Cleo", "Kalle")


def extras(table):
    return [(each["name"], each["reason"]) for each in table.get("/tab").get("extras", [])]


def test_the_house_buys_what_the_bartender_loses(server, phones):
    table = TableClient(server, "Joe", "Sam", dice="tally")
    page = phone_of(phones, table, "Sam")
    switch = open_dialog(page, seat(page, "Sam"), "Sam").get_by_role("switch", name="Plays for the house")
    switch.click()
    expect(switch).to_be_checked()
    page.keyboard.press("Escape")
    table.do("lost", seat=2)
    expect(page.locator(".tally-bill")).to_have_text("Sam loses, and the house buys a round for 2")
    tab = from_menu(page, "The tab", "Tonight's tab")
    expect(tab.locator(".tab-game p")).to_have_text("The house (Sam) buys a round for 2")
    expect(tab.locator(".tab-state")).to_have_text("One round is still owed. One is on the house.")


def test_anyone_puts_an_extra_round_on_a_tab_and_anyone_takes_it_off(server, phones):
    table = TableClient(server, "Joe", "Kim")
    joe, kim = phone_of(phones, table, "Joe"), phone_of(phones, table, "Kim")
    open_dialog(joe, seat(joe, "Kim"), "Kim").get_by_role("button", name="Extra round").click()
    expect(button(joe.get_by_role("dialog", name="Extra round"), "Five aces")).to_be_visible()
    assert_accessible(joe)
    button(joe, "Five aces").click()
    for page in (kim, joe):
        expect(page.locator("body > .toast")).to_have_text("Extra round on Kim: Five aces")

    tab = from_menu(kim, "The tab", "Tonight's tab")
    asking = open_dialog(kim, button(tab, "Extra round"), "Extra round")
    asking.get_by_role("radio", name="Joe").check()
    asking.get_by_role("textbox").fill("<b>Snitching</b>")
    button(asking, "Add").click()
    expect(tab.locator(".tab-game p")).to_have_text(["Joe buys a round for 2", "Kim buys a round for 2"])
    expect(tab.locator(".tab-game small").first).to_contain_text("<b>Snitching</b>")
    assert extras(table) == [("Kim", "Five aces"), ("Joe", "<b>Snitching</b>")]
    assert_accessible(kim)
    button(tab, "Take off the tab: extra round 1").click()
    tab.get_by_role("checkbox", name="Bought: extra round 2").click()
    expect(tab.locator(".tab-state")).to_have_text("Nobody owes anything.")


def test_an_extra_round_that_got_no_answer_is_sent_again_and_counts_once(server, phones):
    table = TableClient(server, "Joe", "Kim")
    unsaved = [{"id": reason, "version": 1, "move": "extra", "seat": 2, "reason": reason} for reason in ("One", "Two")]
    table.do("extra", "Joe", id="One", seat=2, reason="One")
    phone_of(phones, table, "Joe", remembers={f"ticks.{table.code}": unsaved})
    wait_for(table, lambda view: view["extra"]["reason"] == "Two")
    assert extras(table) == [("Kim", "One"), ("Kim", "Two")]


def test_the_bill_says_what_a_stake_comes_to(server, phones):
    table = TableClient(server, *NAMES, dice="tally")
    page = phone_of(phones, table, "Anna", locale="de-DE")
    for stake, per_head, owed in [
        ("3 €", False, "insgesamt 3 €"),
        ("3 €", True, "4 × 3 € = 12 €"),
        ("2,80€", True, "4 × 2,80€ = 11,20€"),
        ("$2.5", True, "4 × $2.5 = $10,00"),
        ("1 Bier", True, "4 × 1 Bier"),
        ("1.000 €", True, "4 × 1.000 €"),
    ]:
        table.do("set", settings={"stake": stake, "per_head": per_head})
        table.do("lost", seat=4)
        expect(page.locator(".tally-bill")).to_have_text(f"Kalle schuldet {owed}")
    button(page, "Strichliste").click()
    expect(sheet(page).locator(".tab-game p").nth(4)).to_have_text("Kalle schuldet: 4 × 3 € = 12 €")


def test_the_host_says_that_a_stake_is_for_each_player(server, phones):
    table = TableClient(server, *NAMES)
    page = phone_of(phones, table, "host")
    rules = open_dialog(page, page.locator(".rules-line"), "Change game or rules")
    rules.get_by_role("textbox", name="Playing for").fill("3 €")
    rules.get_by_role("radio", name="For each player").check()
    assert_accessible(page)
    button(rules, "Play it this way").click()
    expect(page.locator(".rules-line")).to_contain_text("for 3 € a head")


def test_a_second_name_on_one_phone_gives_the_felt_to_the_names(server, phones):
    page = phone_of(phones, TableClient(server), "host")
    sit_down(page, "Anna")
    expect(page.locator(".dice-tray .qr")).to_be_visible()
    sit_down(page, "Ben")
    expect(page.locator(".dice-tray .seat bdi")).to_have_text(["Anna", "Ben"])
    expect(page.locator(".thumb-bar input")).to_be_focused()
    assert page.locator(".qr").count() == 0
    assert_accessible(page)
    expect(open_dialog(page, button(page, "Join by phone"), "Invite friends").locator(".qr")).to_be_visible()
