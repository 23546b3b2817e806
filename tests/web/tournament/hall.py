"""A tournament behind the page's back, and the taps that its tests share."""

import itertools
import re

from playwright.sync_api import expect

from tests.support.client import ask, ok
from tests.web.tables import button

FIRST = ("Anna", "Ben", "Jürgen", "Marie-Luise", "Özlem", "Paul", "Kalle", "Heike")
LAST = ("Becker", "Klein", "Schmitz", "Roth", "Wagner", "Zimmer")
NAMES = [f"{first} {last}" for last in LAST for first in FIRST]
CUT_NAMES = """[...document.querySelectorAll(".wall-page bdi")]
    .filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"""
_ids = itertools.count()


class Hall:
    def __init__(self, server, id, key):
        self.server, self.id, self.key = server, id, key

    @classmethod
    def found(cls, server, players, **wishes):
        body = {"name": "Dorfmeisterschaft 2026", "players": players, "rules": "stammtisch", "seed": "6-5-4", **wishes}
        keys = ok(ask(f"{server.url}/api/tournaments", body))
        return cls(server, keys["id"], keys["key"])

    @classmethod
    def shown_on(cls, server, page):
        return cls(server, *page.url.partition("#")[2].split("."))

    @property
    def view(self):
        return ok(ask(f"{self.server.url}/api/tournaments/{self.id}", key=self.key))

    def link(self, *, look=False, screen=""):
        key = self.view["look_key"] if look else self.key
        return f"{self.server.url}/tournament#{self.id}.{key}" + (screen and f".{screen}")

    def table_link(self, number):
        return f"{self.server.url}/t/{self.view['tables'][number - 1]['code']}"

    def order(self, route, **fields):
        url = f"{self.server.url}/api/tournaments/{self.id}/{route}"
        return ok(ask(url, {"id": f"hall-{next(_ids)}", **fields}, key=self.key))

    def play(self, numbers=None):
        """Fills the cards of these tables, or of all. Those with a life take turns to lose."""
        view = self.view
        for number in numbers or range(1, len(view["tables"]) + 1):
            while game := (table := view["tables"][number - 1])["next_game"]:
                alive = [name for name in table["players"] if table["lives"].get(name) != 0]
                loser, other = alive[game % len(alive)], alive[(game + number) % len(alive)]
                feats = {other: 1} if game == number else {}
                view = self.order("games", table=number, game=game, loser=loser, halves=[loser, other], feats=feats)
        return view


def dialog(page):
    return page.locator("dialog[open]").last


def close(page):
    count = page.locator("dialog").count()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(count - 1)


def shows(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    return page


def tab(page, name):
    page.locator("main > .choices").get_by_label(name).click()


def open_table(page, number):
    page.locator(f'.mats > [data-key="{number}"] .mat').click()
    return shows(page, "dialog[open]")


def enters(page, *names):
    """The organiser taps who lost each half, and the final if there is one."""
    games = page.locator(".card-games .row")
    before = games.count()
    for name in names:
        page.locator(".entry-tile .grow").filter(has=page.get_by_text(name, exact=True)).click()
    expect(games).to_have_count(before + 1)
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)


def scores(phone, *names):
    """The same on a table's own phone."""
    for name in names:
        before = phone.locator(".tally-head").text_content()
        phone.locator("button.tile-name").filter(has=phone.get_by_text(name, exact=True)).click()
        expect(phone.locator(".tally-head")).not_to_have_text(before)
        expect(phone.locator('[aria-busy="true"]')).to_have_count(0)


def takes_seat(phone, name):
    phone.locator(".regulars").get_by_role("button", name=re.compile(f"{name}$")).click()
    expect(phone.locator(".regulars")).to_have_count(0)


def from_menu(page, label):
    page.locator(".club-head button").click()
    button(dialog(page), label).click()


def set_to(page, label, value):
    page.get_by_role("textbox", name=label, exact=True).fill(str(value))
    page.keyboard.press("Tab")
