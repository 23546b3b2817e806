"""Stops of the tour where room is shortest: in German, with long names, upright and on the phone's side."""

from functools import partial, wraps

from playwright.sync_api import expect

from dicecup.words import say
from tests.support.browser import SMALL
from tests.support.client import TableClient
from tests.web.tables import button, from_menu, hosted_by, open_dialog, phone_of, seat, skip_to, turn_of

NAMES = MAXI, WOLF, HANS = ("Maximiliane-Charlotte", "Wolfeschlegelsteinhausen", "Hans-Jürgen der Zweite")
ON_ITS_SIDE = SMALL[::-1]


def german(key, **facts):
    return say(key, "de", **facts)


def _both_ways(stop):
    @wraps(stop)
    def turned(server, phones):
        for name, page, shows in stop(server, phones, partial(phone_of, phones, locale="de-DE")):
            expect(page.locator(shows).first).to_be_visible()
            for suffix, (width, height) in ("-side", ON_ITS_SIDE), ("", SMALL):
                page.set_viewport_size({"width": width, "height": height})
                yield f"long-{name}{suffix}", page

    return turned


def _open(page, key, title=None):
    return open_dialog(page, button(page, german(key)), title or german(key))


def _close(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


@_both_ways
def long_arrival(server, phones, phone):
    page = phones.open(server.url, locale="de-DE")
    yield "home", page, ".game-mat"
    _open(page, "page.home.cup").get_by_role("radio", name="6").check()
    button(page, german("cup.roll")).click()
    page.locator("dialog .thrown").first.click()
    yield "cup", page, ".cup-sum"
    _close(page)
    page.locator(".small-mat").first.click()
    yield "new-table", page, "dialog .big"
    button(page, german("page.setup.open")).click()
    yield "lobby-empty", page, "svg.qr"
    table = hosted_by(TableClient(server, *NAMES, game="ship-captain-crew", stake="Schwarzwälder Kirschtorte"), MAXI)
    guest = phone(table, None)
    yield "joining", guest, ".welcome"
    guest.locator(".thumb-bar input").fill(WOLF)
    button(guest, german("page.lobby.sit-down")).click()
    button(guest, german("page.own-seat.offer", name=WOLF)).click()
    yield "own-seat", guest, "dialog input"
    page = phone(table, MAXI)
    yield "lobby", page, "svg.qr"
    button(page, german("page.lobby.start")).click()
    yield "roll-call", page, "dialog .switch"
    _close(page)
    table.join("Anneliese Müller-Lüdens", by=MAXI)
    yield "names", page, ".names"


@_both_ways
def long_games(server, phones, phone):
    def has_kept(game):
        return "to_beat" in game and len(game["turn"]["kept"]) > 1

    for game in "ship-captain-crew", "threes":
        table = TableClient(server, *NAMES, game=game)
        page = phone(table, WOLF)
        yield game, skip_to(page, table, turn_of(WOLF, 2, has_kept)), ".thrown.aside"
    table = TableClient(server, *NAMES, game="schock", rules="stammtisch", house={"tokens": 3})
    page = phone(table, MAXI)
    turning = turn_of(MAXI, 1, lambda game: "turned" in game["turn"] and "to_beat" in game)
    yield "turning", skip_to(page, table, turning), ".turnings"
    ends = skip_to(page, table, lambda view, game: game["last"].get("ends_round") and not view["over"])
    yield "round", ends, ".board"
    yield "bill", skip_to(page, table, lambda view, game: view["over"]), ".bill"
    for game in "ship-captain-crew", "threes", "schock":
        table = TableClient(server, *NAMES, game=game, dice="real")
        table.start(MAXI)
        yield f"real-{game}", phone(table, MAXI), ".key"


@_both_ways
def long_dialogs(server, phones, phone):
    table = hosted_by(TableClient(server, *NAMES, game="schock"), MAXI)
    page = phone(table, MAXI)
    open_dialog(page, page.locator(".rules-line"), german("page.menu.change-rules"))
    yield "change-rules", page, "dialog .big"
    rules = _open(page, "card.house-rules")
    yield "house-rules", page, ".house-rule"
    rules.get_by_text(german("picker.more")).click()
    yield "more-house-rules", page, ".stepper"
    skip_to(page, table, turn_of(MAXI, 1, lambda game: game["round"] > 1))
    _open(page, "page.menu.title")
    yield "menu", page, "dialog .row"
    _close(page)
    for name in "people", "rounds":
        from_menu(page, german(f"page.{name}.title"))
        yield name, page, "dialog li"
        _close(page)
    open_dialog(page, page.locator(".code-chip"), german("page.invite.title"))
    yield "invite", page, "svg.qr"
    _close(page)
    open_dialog(page, seat(page, WOLF), WOLF)
    yield "seat", page, "dialog .row"
    page.get_by_role("button", name=german("bar.extra")).click()
    yield "extra", page, "dialog .choices"
    removed = phone(table, HANS)
    table.do("leave", seat=table.seats[HANS])
    yield "removed", removed, "dialog .button"


@_both_ways
def long_tally(server, phones, phone):
    for names in NAMES, (*NAMES, "Anna", "Ben"), (*NAMES, *"ABCDEF"):
        table = TableClient(server, *names, game="schock", rules="stammtisch", dice="tally")
        for loser in 2, 2, 1, 3:
            table.do("lost", seat=loser)
        page = phone(table, MAXI)
        yield f"tally-{len(names)}", page, ".tile .strokes"
    table.do("lost", seat=1)
    table.do("feat", seat=2, number=2)
    yield "tally-bill", page, ".tally-bill small"


LONG_STOPS = [long_arrival, long_games, long_dialogs, long_tally]
