"""Every screen of the page, for the accessibility test and for `python -m tests.web.screenshots`.

Each stop is a generator of (name, page), given a server whose bots and timers wait, and `Phones`.
"""

import re

from playwright.sync_api import expect

from tests.support.browser import LANDSCAPE, LARGE, SMALL, TV
from tests.support.client import TableClient
from tests.web.club.treasurer import treasurer
from tests.web.long_words import LONG_STOPS
from tests.web.night import night
from tests.web.panels.opening import open_openings
from tests.web.tables import (
    button,
    from_menu,
    hosted_by,
    open_dialog,
    phone_of,
    play_until,
    seat,
    sit_down,
    skip_to,
    tap_keys,
    turn_of,
)
from tests.web.tournament.stops import TOURNAMENT_STOPS

FOUR = ("Joe", "Kim", "Mary Ann", "Jürgen")
SIX = ("Anna", "Ben", "Jürgen 🍺", "Marie-Luise", "Özlem", "Paul")
AWKWARD = ("Wolfeschlegelsteinhausen", "محمد عبد الله", "<b>Bo</b>", "שרה", "李小龍", "👩‍👩‍👧‍👦")
CROWD = (*AWKWARD, *FOUR, *(f"Player {number}" for number in range(11, 33)))


def _close(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def _horses(game):
    return sum(game["score"].get("marks", {}).get("horse", ()))


def _round_ends(view, game):
    return game.get("last", {}).get("ends_round") and not view["over"]


def _anna_lifts(view, game):
    return game["phase"] == "lift" and view["to_move"] == "Anna" and game["turn"]["kept"]


def _shows(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    return page


def _glance(name, page):
    """At a phone that is not needed again."""
    yield name, page
    page.context.close()


def arriving(server, phones):
    host = _shows(phones.open(server.url), ".game-mat")
    yield "home", host
    open_dialog(host, host.locator(".game-mat").last, "Schock")
    yield "new-table", host
    open_dialog(host, button(host, "House rules"), "House rules")
    yield "house-rules", host
    host.get_by_label("With Jule").check()
    button(host, "Done").click()
    sharing = open_dialog(host, button(host, "Keep or share these rules"), "Keep or share these rules")
    sharing.get_by_role("textbox").first.fill("The Golden Stag")
    button(host, "Keep").click()
    expect(sharing.get_by_label("Link", exact=True)).to_have_value(re.compile("Stag"))
    yield "sharing-rules", _shows(host, "svg.qr")
    link = sharing.get_by_label("Link", exact=True).input_value()
    yield from _glance("linked-rules", _shows(phones.open(link), "dialog .big"))
    button(host, "Close").click()
    yield "kept-rules", _shows(host, "dialog bdi")
    button(host, "Open a table").click()
    yield "lobby-empty", _shows(host, "svg.qr")
    sit_down(host, "Joe")
    guest = _shows(phones.open(host.url, LARGE), ".welcome")
    yield "joining", guest
    sit_down(guest, "Kim")
    button(host, "Add a bot").click()
    expect(seat(host, "Lucky")).to_be_visible()
    yield "lobby", host
    yield "lobby-large", _shows(guest, "svg.qr")
    yield "no-such-table", _shows(phones.open(f"{server.url}/t/XXXXX"), ".absence a")


def bar_dice(server, phones):
    table = hosted_by(TableClient(server, *FOUR), "Joe")
    play_until(table, lambda view, game: view["to_move"] == "Jürgen")
    page = phone_of(phones, table, "Joe")
    yield "roll-off", page
    yield "bar-dice-cup", skip_to(page, table, turn_of("Joe", 0, lambda game: "to_beat" in game))
    deciding = turn_of("Joe", 1, lambda game: "to_beat" in game and game["turn"]["hand"] and len(game["order"]) == 3)
    yield "bar-dice-thrown", skip_to(page, table, deciding)
    page.locator("button.thrown").last.click()
    yield "bar-dice-keeping", page
    yield from _glance("bar-dice-watching", phone_of(phones, table, "Kim", LARGE))
    yield from _glance("bar-dice-landscape", phone_of(phones, table, "Joe", LANDSCAPE))
    yield from _glance("bar-dice-latecomer", phone_of(phones, table, None))
    yield "bar-dice-round", skip_to(page, table, _round_ends)
    yield (
        "bar-dice-horses",
        skip_to(page, table, lambda view, game: _horses(game) == 2 and not view["over"]),
    )
    yield "finale", skip_to(page, table, lambda view, game: view["over"])


def sheets(server, phones):
    table = hosted_by(TableClient(server, *FOUR, game="schock", timer=60), "Joe")
    play_until(table, turn_of("Joe", 1, lambda game: game["round"] > 2))
    page = phone_of(phones, table, "Joe")
    open_dialog(page, button(page, "Menu"), "Menu")
    yield "menu", page
    _close(page)
    for name, entry in {"people": "People", "rounds": "Rounds so far"}.items():
        from_menu(page, entry)
        yield name, page
        _close(page)
    open_dialog(page, page.locator(".code-chip"), "Invite friends")
    yield "invite", _shows(page, "svg.qr")
    _close(page)
    open_dialog(page, seat(page, "Kim"), "Kim")
    yield "seat", page
    button(page, "Let back in on a new phone").click()
    yield "seat-ticket", _shows(page, ".seat-ticket")
    _close(page)
    abandoning = from_menu(page, "Abandon the game", "Abandon this game?")
    yield "confirm", page
    button(abandoning, "Abandon the game").click()
    yield "abandoned", _shows(page, ".welcome")
    open_dialog(page, page.locator(".rules-line"), "Change game or rules")
    yield "change-rules", page


def schock_in_german(server, phones):
    yield from _glance("home-de", _shows(phones.open(server.url, LARGE, locale="de-DE"), ".game-mat"))
    table = TableClient(server, *SIX, game="schock", rules="stammtisch", stake="Kaffee")
    play_until(
        table, turn_of("Anna", 1, lambda game: "turned" in game["turn"] and "to_beat" in game and game["round"] > 2)
    )
    page = phone_of(phones, table, "Anna", locale="de-DE")
    yield "schock-sixes", _shows(page, ".turnings")
    yield from _glance("schock-large", phone_of(phones, table, "Anna", LARGE, locale="de-DE"))
    yield from _glance("schock-short", phone_of(phones, table, "Anna", (320, 520), locale="de-DE"))
    yield "schock-lift", skip_to(page, table, _anna_lifts)
    yield "schock-round", skip_to(page, table, _round_ends)
    yield (
        "schock-final",
        skip_to(page, table, lambda view, game: game["score"]["stage"] == "final" and not view["over"]),
    )
    yield "finale-de", skip_to(page, table, lambda view, game: view["over"])


def real_dice(server, phones):
    table = TableClient(server, *FOUR, dice="real")
    page = phone_of(phones, table, "host")
    opening = open_dialog(page, button(page, "Start"), "Who opens?")
    yield "real-opener", page
    button(opening, "Joe").click()
    tap_keys(page, "4 of a kind", "43", "all day")
    expect(page.locator(".to-beat")).to_be_visible()
    yield "real-count", page
    tap_keys(page, "4 of a kind")
    yield "real-face", page
    tap_keys(page, "46")
    yield "real-throws", page
    page.get_by_label("Die by die").check()
    tap_keys(page, "Die: 1", "Die: 4")
    yield "real-die-by-die", page
    table = TableClient(server, *SIX, game="schock", rules="jule", dice="real")
    table.start("Anna")
    table.call("schock-4 in 3", "covered in 3", "653 in 2")
    page = _shows(phone_of(phones, table, "Ben", locale="de-DE"), ".keys")
    yield "real-schock", page
    tap_keys(page, "Würfel: 6", "Würfel: 3")
    yield "real-schock-number", page


def coach(server, phones):
    table = TableClient(server, *FOUR[:2], game="schock", house={"cover": "choice"}, timer=60)
    play_until(table, turn_of("Joe", 1, lambda game: not game["turns"] and game["turn"]["hand"].startswith("street")))
    page = phone_of(phones, table, "Joe", locale="de-DE")
    yield "three-moves", page
    table = TableClient(server, *FOUR[:2], coach=True)
    play_until(table, turn_of("Joe", 1, lambda game: game["turn"]["hand"] and "to_beat" not in game))
    page = phone_of(phones, table, "Joe")
    expect(page.locator(".coach .advice")).to_be_visible(timeout=200_000)
    yield "coach", page
    open_dialog(page, page.locator(".coach"), "Coach")
    yield "coach-moves", page
    table = TableClient(server, *FOUR, "Ute", "Vik", "Wim", "Zoe", game="schock", rules="stammtisch", coach=True)
    play_until(table, turn_of("Joe", 1, lambda game: not game["turns"]))
    page = phone_of(phones, table, "Joe", locale="de-DE")
    expect(page.locator(".coach-why")).to_be_attached(timeout=200_000)
    yield "coach-of-eight", page
    open_openings(page)
    yield "coach-openings", page


def crowds(server, phones):
    table = TableClient(server, *CROWD, game="schock", house={"tokens": 30})
    yield from _glance("tv-lobby", _shows(phone_of(phones, table, None, TV, "/screen"), "svg.qr"))
    play_until(table, lambda view, game: view["to_move"] == CROWD[-1])
    page = phone_of(phones, table, CROWD[0])
    yield "crowd-roll-off", page
    yield "crowd", skip_to(page, table, turn_of(CROWD[0], 1, lambda game: game["round"] > 1 and "reason" in game))
    yield from _glance("crowd-landscape", phone_of(phones, table, CROWD[0], (640, 360)))
    yield from _glance("tv-crowd", _shows(phone_of(phones, table, None, TV, "/screen"), "svg.qr"))
    table = TableClient(server, *AWKWARD[:4], game="schock")
    play_until(table, lambda view, game: _round_ends(view, game) and game["round"] > 3)
    page = phone_of(phones, table, AWKWARD[0], SMALL)
    yield "long-names", page
    television = _shows(phone_of(phones, table, None, TV, "/screen"), "svg.qr")
    yield from _glance("tv-round", television)
    yield "long-names-finale", skip_to(page, table, lambda view, game: view["loser"] == AWKWARD[0])
    yield "tv-finale", _shows(phone_of(phones, table, None, TV, "/screen"), ".bill")
    yield "home-landscape", _shows(phones.open(server.url, LANDSCAPE), ".game-mat")


STOPS = [
    arriving,
    bar_dice,
    sheets,
    schock_in_german,
    real_dice,
    coach,
    crowds,
    night,
    treasurer,
    *LONG_STOPS,
    *TOURNAMENT_STOPS,
]
