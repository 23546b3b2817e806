"""Whole games, from the home screen to the bill, by taps alone."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import INSECURE_HOST, LARGE, SMALL, TV
from tests.support.client import TableClient
from tests.web.tables import (
    button,
    hosted_by,
    main_button,
    open_dialog,
    phone_of,
    play_until,
    seat,
    sit_down,
    table_of,
    tap_to_the_end,
    wait_for,
)


def open_table(page, game):
    return open_dialog(page, page.locator(".game-mat", has_text=game), game)


def gather(server, phones, host, names, **options):
    """The host takes the first name, and the others come by the link on phones of both sizes."""
    table = table_of(server, host)
    pages = {names[0]: host}
    for number, name in enumerate(names[1:]):
        pages[name] = phones.open(host.url, (LARGE, SMALL)[number % 2], **options)
    for name, page in pages.items():
        version = table.get()["version"]
        sit_down(page, name)
        # The seat, then the phone's randomness; the host's came with the table.
        wait_for(table, lambda view, least=version + 1 + (page is not host): view["version"] >= least)
    return table, pages


@pytest.mark.slow
def test_four_phones_play_bar_dice_on_plain_http(server, phones):
    host = phones.open(f"http://{INSECURE_HOST}:{server.port}/", remembers={"sound": True})
    assert host.evaluate("[isSecureContext, 'subtle' in crypto, 'wakeLock' in navigator]") == [False] * 3
    button(open_table(host, "Bar Dice"), "Open a table").click()
    table, pages = gather(server, phones, host, ["Joe", "Kim", "<b>Bo</b>", "שרה"])
    button(pages["Kim"], "Start").click()

    loser = tap_to_the_end(table, pages)["loser"]
    for page in pages.values():
        expect(page.locator(".bill h2")).to_have_text(f"{loser} buys a round for 4")
        expect(seat(page, "<b>Bo</b>")).to_be_visible()

    record = table.get("/record")
    for page in pages.values():
        first_game = json.loads(page.evaluate(f"localStorage['dicecup.commitments.{table.code}']"))[0]
        assert first_game["commitment"] in record
        assert first_game["randomness"] in record


def test_three_phones_play_schock_in_german_under_house_rules(server, phones):
    host = phones.open(server.url, locale="de-DE")
    setup = open_table(host, "Schocken")
    setup.get_by_label("Stammtisch").check()
    setup.get_by_label("Es geht um").fill("Kaffee")
    rules = open_dialog(host, button(setup, "Hausregeln"), "Hausregeln")
    rules.get_by_text("Weitere Hausregeln").click()
    for _ in range(10):
        button(rules, "Deckel −1").click()
    button(rules, "Fertig").click()
    expect(setup).to_contain_text("Deckel: 3")
    button(setup, "Tisch eröffnen").click()
    table, pages = gather(server, phones, host, ["Jürgen", "Özlem", "Ben"], locale="de-DE")
    button(host, "Los geht's").click()

    view = tap_to_the_end(table, pages)
    assert (view["settings"]["rules"], view["settings"]["house"]["tokens"]) == ("stammtisch", "3")
    assert " lifts " in table.get("/record")
    for page in pages.values():
        expect(page.locator(".bill h2")).to_have_text(f"{view['loser']} schuldet Kaffee für 3")
    assert host.get_attribute("html", "lang") == "de"


def test_someone_alone_plays_bots_two_taps_after_opening_the_page(patient_server, phones):
    page = phones.open(patient_server.url)
    button(open_table(page, "Bar Dice"), "Play bots").click()
    expect(page.locator(".plate")).to_have_text("Your turn")
    expect(page.locator(".seat").get_by_role("img", name="Bot")).to_have_count(2)
    table = table_of(patient_server, page)
    assert json.loads(page.evaluate(f"localStorage['dicecup.commitments.{table.code}']"))[0]["shaken"]


@pytest.mark.slow
def test_one_phone_passed_round_plays_by_keyboard_alone(server, phones):
    page = phones.open(server.url)

    def press(target):
        expect(target).to_be_enabled()
        for _ in range(40):
            if target.evaluate("(element) => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    press(page.locator(".game-mat").first)
    press(page.get_by_role("button", name="Open a table"))
    table = table_of(server, page)
    for name in ["Joe", "Kim"]:
        page.locator(".thumb-bar input").focus()
        page.keyboard.type(f"{name}\n")
        expect(seat(page, name)).to_be_visible()
        expect(page.locator(".thumb-bar input")).to_have_value("")
    press(main_button(page))
    view = wait_for(table, lambda view: view["to_move"])
    while not view["over"]:
        if "keep 1" in view["legal"] and not view["game"]["turn"]["kept"]:
            ones = view["game"]["turn"].get("set_aside", [])
            for left in range(len(ones), 0, -1):
                expect(main_button(page)).to_have_text(f"Roll {5 - left}")
                press(page.get_by_role("button", name="Die: 1", pressed=True).first)
            expect(main_button(page)).to_have_text("Roll all")
            press(page.get_by_role("button", name="Die: 1").first)
            expect(main_button(page)).to_have_text("Roll 4")
        press(main_button(page))
        view = wait_for(table, lambda now, before=view: now["version"] > before["version"])
    assert " keep 1" in table.get("/record")
    expect(page.get_by_role("log")).to_contain_text(f"{view['loser']} buys a round")


@pytest.mark.slow
def test_a_latecomer_types_the_code_watches_and_is_dealt_into_the_next_game(start_server, phones):
    server = start_server(pace=100.0)
    table = hosted_by(TableClient(server, "Joe", "Kim"), "Joe")
    table.start()
    host, late = phone_of(phones, table, "Joe"), phones.open(server.url)
    late.get_by_label("Table code").fill("ZZZZZZ")
    button(late, "Join").click()
    expect(late.get_by_role("alert")).to_contain_text("no table")
    late.get_by_label("Table code").fill(f" {table.code[:3]} {table.code[3:].lower()} ")
    button(late, "Join").click()
    late.get_by_label("Your name").fill("KIM")
    button(late, "Sit down").click()
    expect(late.get_by_role("alert")).to_have_text("The name Kim is already at the table.")
    sit_down(late, "Pat")
    expect(late.locator(".thumb-bar")).to_have_text("You're in from the next game.")

    table.play_out()
    changing = open_dialog(host, host.locator(".rules-line"), "Change game or rules")
    changing.get_by_label("Schock").check()
    button(changing, "Play it this way").click()
    expect(late.locator(".rules-line")).to_contain_text("Schock · Classic")
    asking = open_dialog(late, button(late, "Next game"), "Is everyone here?")
    asking.get_by_role("switch", name="Deal Kim in").click()
    button(asking, "Start").click()
    game = wait_for(table, lambda view: view["to_move"])["game"]
    assert (game["game"], game["players"]) == ("schock", ["Joe", "Kim", "Pat"])


@pytest.mark.slow
def test_the_large_view_follows_the_game_and_holds_no_seat(server, phones):
    table = TableClient(server, "Joe", "Kim")
    table.start("Joe")
    screen = phone_of(phones, table, "Joe", TV, "/screen")
    expect(screen.locator(".plate")).to_have_text("Joe's turn")
    expect(screen.locator("svg.qr")).to_be_visible()
    expect(screen.locator("button, input")).to_have_count(0)
    loser = play_until(table, lambda view, game: view["over"])["loser"]
    expect(screen.locator(".bill bdi")).to_have_text(loser)
    assert table.key("Joe") not in screen.content()
