"""A club's whole night on six phones, by taps alone. Like the stops of the tour, it yields its screens."""

from playwright.sync_api import expect

from tests.support.browser import LARGE, SMALL
from tests.web.tables import (
    button,
    main_button,
    open_dialog,
    seat,
    sit_down,
    table_of,
    tap_keys,
    tap_to_the_end,
    wait_for,
)

REGULARS = ["Anna", "Ben", "Jürgen 🍺", "Mary Ann", "Özlem"]
GERMANS = {"Jürgen 🍺", "Özlem"}


def night(server, phones):
    host = _open_the_clubs_table(server, phones)
    button(open_dialog(host, seat(host, "Anna"), "Anna"), "I'm Anna").click()
    table, pages, losers = table_of(server, host), {"Anna": host}, []
    for number, name in enumerate(REGULARS[1:]):
        locale, claim = ("de-DE", "Ich bin") if name in GERMANS else ("en-US", "I'm")
        pages[name] = page = phones.open(host.url, (LARGE, SMALL)[number % 2], locale=locale)
        expect(page.locator(".regulars")).to_be_visible()
        expect(page.locator(".regulars")).not_to_contain_text("Anna")
        if name == "Jürgen 🍺":
            yield "night-regulars", page
        button(page, f"{claim} {name}").click()
        expect(page.locator(".thumb-bar .waiting")).to_be_visible()

    _start(host, "Bar Dice", "Classic")
    tap_to_the_end(table, pages, until=lambda view: view["game"]["round"] == 2)
    pages["Paul"] = phones.open(host.url)
    sit_down(pages["Paul"], "Paul")
    yield "night-latecomer", pages["Paul"]
    losers.append(_finish(table, pages))

    _start(host, "Bar Dice", "Tavern")
    pages.pop("Ben").close()
    tap_to_the_end(table, pages, until=lambda view: view["to_move"] == "Ben")
    button(host, "Let a bot play for Ben").click()
    losers.append(_finish(table, pages))
    yield "night-bill", pages["Özlem"]

    _start(host, "Schock", "Classic", coasters=4)
    tap_to_the_end(table, pages, until=_three_dice_are_down)
    server.stop()
    expect(pages["Mary Ann"].locator(".connection")).not_to_be_empty()
    yield "night-reconnecting", pages["Mary Ann"]
    server.start()
    expect(seat(host, "Ben")).to_contain_text("sits out")
    losers.append(_finish(table, pages))
    review = open_dialog(host, button(host, "Review"), "Luck or skill?")
    expect(review).to_contain_text(f"{losers[-1]} lost", timeout=200_000)
    yield "night-review", host
    host.keyboard.press("Escape")

    _start(host, "Schock", "Stammtisch", real_dice=True)
    button(host.get_by_role("dialog", name="Who opens?"), "Anna").click()
    for _ in range(2):
        tap_keys(host, "Die: 2", "Die: 2", "221 in 1")
        for _ in range(3):
            tap_keys(host, "Die: 6", "Die: 4", "642 in 1")
        tap_keys(host, "Schock aus")
    yield "night-real-dice", pages["Jürgen 🍺"]
    losers.append(_finish(table, pages, wait_for(table, lambda view: view["over"])))
    assert losers[-1] == "Anna"

    tab = open_dialog(host, button(host, "The tab"), "Tonight's tab")
    expect(tab.locator(".tab-game p")).to_contain_text(losers[::-1])
    yield "night-tab", host
    host.keyboard.press("Escape")
    host.get_by_role("link", name="The club's standings").click()
    games = {"Ben": 2, "Paul": 3}
    for name in [*REGULARS, "Paul"]:
        line = host.locator(".board-line").filter(has=host.get_by_text(name, exact=True))
        expect(line).to_contain_text(f"lost {losers.count(name)} of {games.get(name, 4)}")
    yield "night-club", host


def _open_the_clubs_table(server, phones):
    page = phones.open(server.url)
    page.get_by_role("link", name="Club tab").click()
    _write(page.get_by_role("textbox", name="Name a new club"), "The Anchor")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Name the regulars").click()
    for count, name in enumerate(REGULARS, 1):
        _write(page.get_by_role("textbox", name="Name a regular"), name)
        expect(page.locator(".leaf bdi")).to_have_count(count)
    page.get_by_role("button", name="Start tonight's table").click()
    for name in [*REGULARS, "Open the table"]:
        page.locator("dialog[open]").get_by_role("button", name=name).click()
    page.wait_for_url("**/t/*")
    return page


def _write(field, text):
    field.fill(text)
    field.press("Enter")


def _start(host, game, preset, coasters=13, real_dice=False):
    setup = open_dialog(host, host.locator(".rules-line"), "Change game or rules")
    for choice in game, preset, "Real dice" if real_dice else "Phone dice":
        setup.get_by_label(choice).click()
        if host.get_by_role("dialog", name="Switch to").count():
            button(host, "Switch").click()
    if coasters < 13:
        rules = open_dialog(host, button(setup, "House rules"), "House rules")
        rules.get_by_text("More house rules").click()
        for _ in range(13 - coasters):
            button(rules, "Coasters −1").click()
        button(rules, "Done").click()
    button(setup, "Play it this way").click()
    expect(host.locator(".rules-line")).to_contain_text(f"{game} · {preset}")
    main_button(host).click()


def _three_dice_are_down(view):
    """A club's table throws together, so a round may never be seen half played; its opener's throw always is."""
    return len(view["game"].get("turn", {}).get("dice", [])) == 3


def _finish(table, pages, last_view=None):
    loser = (last_view or tap_to_the_end(table, pages))["loser"]
    for page in pages.values():
        expect(page.locator(".bill bdi")).to_have_text(loser)
    return loser
