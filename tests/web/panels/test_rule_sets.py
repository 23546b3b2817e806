"""A set of rules: named, kept on the phone, and passed on as a link or a QR code."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.client import TableClient, ask, ok
from tests.support.rule_sets import STAG, assert_code_shows_link, keep_as, link_of, open_sharing
from tests.web.tables import button, from_menu, open_dialog, phone_of, sheet, table_of

KEPT = {"rule-sets": {"schock/stag": {"name": "Stag", "game": "schock", "preset": "jule", "house": {"aus": "7"}}}}


def new_schock_table(page):
    return open_dialog(page, page.locator(".game-mat", has_text="Schock"), "Schock")


@pytest.mark.slow
def test_a_guest_takes_a_tables_rules_home_and_a_friend_plays_by_the_link(server, phones):
    table = TableClient(server, "Anna", game="schock", rules="stammtisch", house={"loading": "stack", "tokens": 9})
    guest = phone_of(phones, table, None)
    from_menu(guest, "Rule card")
    open_sharing(guest)
    keep_as(guest, "Stag & Söhne")
    assert_code_shows_link(guest)
    link = link_of(guest)
    assert link == f"{server.url}/#rules=stammtisch&tokens=9&loading=stack&name=Stag+%26+S%C3%B6hne&game=schock"
    guest.goto(server.url)
    new_schock_table(guest).get_by_label("Stag & Söhne").check()
    expect(sheet(guest)).to_contain_text("Coasters: 9")

    friend = phones.open(link, locale="de-DE")
    expect(sheet(friend)).to_contain_text("Laden: Ganzer Stapel")
    open_dialog(friend, button(friend, "Damit spielen"), "Schocken")
    assert (friend.url, friend.evaluate("localStorage['dicecup.rule-sets']")) == (f"{server.url}/", None)
    button(friend, "Tisch eröffnen").click()
    assert table_of(server, friend).get()["settings"]["house"] == table.get()["settings"]["house"]


@pytest.mark.slow
def test_a_faulty_link_is_refused_and_a_name_stays_text(server, phones):
    page = phones.open(server.url)
    expect(page.locator("main.home")).to_be_visible()
    for fragment, why in {
        "rules=stammtisch&loading=stack&name=St": "cut short",
        "rules=" * 100_000: "cut short",
        "rules=stammtisch&game=scho": "“game=scho”",
        "rules=constructor&game=schock": "“rules=constructor”",
        "rules=classic&__proto__=on&game=schock": "“__proto__=on”",
        "rules=classic&tokens=31&game=schock": "“tokens=31”. The link is from a newer version",
        "rules=classic&%ff=%&game=schock": "“\ufffd=%”",
    }.items():
        page.goto(f"{server.url}/#{fragment}")
        expect(sheet(page).get_by_role("alert")).to_contain_text(why)
        button(page, "OK").click()
        expect(page).to_have_url(f"{server.url}/")

    name = quote("\u202e<img src=x>\n" + "W" * 40)
    page.goto(f"{server.url}/#rules=classic&jule=on&name={name}&game=schock")
    button(page.get_by_role("dialog", name="Rules for Schock"), "Keep").click()
    setup = open_dialog(page, button(page, "Play by these rules"), "Schock")
    expect(setup.get_by_role("radio", name="<img src=x> " + "W" * 18, exact=True)).to_be_checked()
    assert setup.locator(".dialog-body").evaluate("(body) => body.scrollWidth <= body.clientWidth")


@pytest.mark.slow
def test_a_set_is_replaced_or_removed_only_after_a_question(server, phones):
    page = phones.open(server.url, remembers=KEPT)
    setup = new_schock_table(page)
    own = setup.get_by_role("radiogroup", name="Your own rules")
    sharing = open_sharing(page)
    sharing.get_by_role("textbox").first.fill(" STAG ")
    button(open_dialog(page, button(sharing, "Keep"), "Replace Stag?"), "Cancel").click()
    expect(sharing.get_by_role("status")).not_to_contain_text("Kept")
    button(open_dialog(page, button(sharing, "Keep"), "Replace Stag?"), "Replace").click()
    keep_as(page, "Crown", "Rename")
    assert_accessible(page)
    button(sharing, "Close").click()
    expect(own).to_have_text("Crown")

    open_sharing(page)
    button(open_dialog(page, button(page, "Remove from this phone"), "Remove Crown?"), "Remove from this phone").click()
    button(sharing, "Close").click()
    expect(own).to_have_count(0)


@pytest.mark.slow
def test_a_later_releases_set_is_not_offered_and_not_lost(server, phones):
    later = {"schock/later": {"name": "Later", "game": "schock", "preset": "classic", "house": {"throws": "2"}}}
    page = phones.open(server.url, remembers={"rule-sets": later})
    setup = new_schock_table(page)
    open_sharing(page)
    keep_as(page, "Crown")
    button(page, "Close").click()
    expect(setup.get_by_role("radiogroup", name="Your own rules")).to_have_text("Crown")
    assert "schock/later" in page.evaluate("localStorage['dicecup.rule-sets']")


@pytest.mark.slow
def test_the_longest_link_has_a_code_and_without_the_network_there_is_still_a_link(server, phones):
    [book] = [book for book in ok(ask(f"{server.url}/api/games"))["games"] if book["game"] == "schock"]
    house = "&".join(f"{rule['name']}={max(rule['values'][1:], key=len)}" for rule in book["house_rules"])
    page = phones.open(f"{server.url}/#rules=classic&{house}&name={quote('🎲' * 30)}&game=schock")
    button(page.get_by_role("dialog", name="Rules for Schock"), "Keep").click()
    open_dialog(page, button(page, "Play by these rules"), "Schock")
    sharing = open_sharing(page)
    assert_code_shows_link(page)
    page.context.set_offline(True)
    keep_as(page, "Cellar", "Rename")
    expect(sharing).to_contain_text("The QR code needs the network.")
    assert link_of(page).endswith("name=Cellar&game=schock")


@pytest.mark.slow
def test_a_tournament_takes_a_kept_set_and_a_club_a_pasted_link(server, phones):
    page = phones.open(f"{server.url}/tournament", remembers=KEPT)
    page.locator("textarea").fill("Anna, Ben, Cleo")
    page.get_by_role("button", name="Game and dice").click()
    page.get_by_label("Stag").check()
    page.keyboard.press("Escape")
    with page.expect_request(re.compile("/api/tournaments$")) as opening:
        button(page, "Set it up").click()
    assert opening.value.response().ok
    assert (opening.value.post_data_json["rules"], opening.value.post_data_json["house"]["aus"]) == ("jule", "7")

    club = ok(ask(f"{server.url}/api/clubs", {"name": "Tuesdays", "game": "bar-dice"}))
    page = phones.open(f"{server.url}/club#{club['id']}.{club['key']}")
    button(page, "Menu").click()
    page.get_by_role("button", name="The club's rules").click()
    sharing = open_sharing(page)
    sharing.get_by_text("Got a link to rules?").click()
    sharing.get_by_label("Paste it here").fill(f"Ours are https://elsewhere.example/dice/{STAG}. See you!")
    button(open_dialog(page, button(sharing, "Open"), "Rules for Schock"), "Play by these rules").click()
    expect(sheet(page)).to_contain_text("Loading: ")
    button(page, "Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    settings = ok(ask(f"{server.url}/api/clubs/{club['id']}", key=club["key"]))["settings"]
    assert (settings["game"], settings["rules"], settings["house"]) == ("schock", "stammtisch", {"loading": "stack"})
