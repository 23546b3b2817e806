"""What is done to a store before it is frozen. Together these leave every kind of entry that a release can write."""

import time
from itertools import count

from tests.support.client import TableClient, ask, ok

KEY = "a-key-that-this-test-keeps-in-the-open"
SHEET = "Datum;Verlierer;Spieler\n15.01.2026;Jürgen;Anna, Jürgen\n16.01.2026;Anna;Anna, Jürgen 🍺, =1+1\n"
FINES = {"currency": "EUR", "game": 300, "half": 50, "absent": 500, "list": {"Zu spät": 100}}
_ids = map(str, count())


class Keeper:
    """Founds a club or a tournament, and changes it."""

    def __init__(self, server, kind, **founding):
        self.server = server
        self.path = f"/api/{kind}/" + ok(ask(f"{server.url}/api/{kind}", founding | {"key": KEY}))["id"]

    def __call__(self, path="", body=None, method=None):
        return ok(ask(self.server.url + self.path + path, body, KEY, method=method))

    def order(self, action, **fields):
        return self(f"/{action}", {"id": next(_ids), **fields})

    def table(self, code, key=KEY):
        table = TableClient.__new__(TableClient)
        table.server, table.code, table.keys = self.server, code, {"host": key}
        return table


def seated(server, *names, **settings):
    table = TableClient(server, key=KEY, **settings)
    for name in names:
        ok(table.join(name, KEY))
    return table


def virtual_table(server):
    """A finished game, an abandoned one, and one with a bot that has stopped in mid-turn."""
    table = seated(
        server,
        "Anna",
        "Jürgen 🍺",
        'مريم, "M"',
        game="schock",
        rules="stammtisch",
        house={"tokens": 4, "cover": "free-last", "loading": "first-round", "aus": 7, "high-221": 9},
        stake="the dishes",
    )
    table.do("shake", commitment=table.get()["commitment"], randomness="c0ffee")
    table.start()
    table.play_out()
    table.do("bought", number=1)
    table.start()
    table.do("abandon")
    table.do("set", settings={"game": "bar-dice", "rules": "classic", "timer": 60})
    ok(table.join("Lucky", KEY, bot="regular"))
    table.start(first="Anna")
    table.do("roll", id="the last move")
    table.do("rename", seat=1, name="Annie")
    table.do("leave", seat=3)
    ok(table.post("/tickets", {"seat": 2}, KEY))
    return table.code


def other_shakes(server):
    """The other two games, thrown together, and all that can be on a tab."""
    table = seated(server, "Joe", "Kim", game="ship-captain-crew", together=True, loser_opens=True, per_head=True)
    table.do("for-the-house", seat=2)
    table.start()
    table.play_out()
    table.do("set", settings={"game": "threes"})
    table.start()
    table.play_out()
    table.do("strike", number=1)
    table.do("extra", seat=1, reason="Dice on the floor")
    table.do("extra-bought", number=1)
    return table.code


def club_with_tables(server):
    """Every kind of result and change, a table of real dice with an undone ending, and a tally."""
    club = Keeper(server, "clubs", name="Zum Anker", zone="Europe/Berlin")
    club("", {"game": "schock", "house": {"tokens": 1}, "dice": "real", "fines": FINES}, "PATCH")
    club("/import", SHEET.encode())
    club("/people/merge", {"name": "Jürgen 🍺", "into": "Jürgen"})
    club("/people/rename", {"name": "=1+1", "to": "Ben"})
    club("/people", {"name": "Cem", "regular": True})
    club.order("results", players=["Anna", "Ben"], loser="Ben")
    club("/results/1", {"loser": "Anna", "note": "misread"}, "PATCH")
    club("/results/2", {"struck": True}, "PATCH")
    real = club.table(club("/tables", {"players": ["Anna", "Ben"], "key": KEY})["code"])
    real.do("start", seat=1)
    real.call("schock-aus in 1", "642 in 1")
    real.do("undo")
    real.do("roll", dice=[2, 2, 1])
    club("", {"rules": "stammtisch", "ranking": "points"}, "PATCH")
    tally = club.table(club("/tables", {"players": ["Ben", "Anna"], "dice": "tally", "key": KEY})["code"])
    for move, seat in (("feat", 1), ("lost", 2), ("lost", 1), ("lost", 2), ("lost", 1), ("lost", 1)):
        tally.do(move, seat=seat)
    tally.do("strike", number=2)
    ok(tally.post("/fines", {"id": "late", "seat": 1, "reason": "Zu spät"}, KEY))
    club("/results/4", {"loser": "Ben"}, "PATCH")
    ok(
        ask(
            club.table(club("/tables", {"players": ["Anna", "Cem"], "key": KEY})["code"]).url,
            None,
            KEY,
            method="DELETE",
        )
    )
    _keep_the_kitty(club)
    _keep_score_apart(club)
    while any(each.get("luck") is None for each in club("/standings")["people"] if each["name"] == "Ben"):
        time.sleep(0.5)
    return club, [real.code, tally.code]


def _keep_the_kitty(club):
    night = "/nights/" + club.order("bookings", name="Anna", kind="payment", cents=205, reason="=cash")["night"]
    club(f"/bookings/{club.order('bookings', name='Ben', kind='fine', cents=70)['id']}", {"struck": True}, "PATCH")
    club("", {"fines": {"dues": 1000}}, "PATCH")
    club.order("bookings", names=["Anna", "Ben"], kind="fine", cents=20, reason="Schock aus")
    club.order("bookings", kind="expense", cents=150, reason="Dice")
    club(f"{night}/excuse", {"name": "Jürgen"})
    for action in ("close", "reopen", "close"):
        club(f"{night}/{action}", {})


def _keep_score_apart(club):
    """What a phone sends after a night with no signal."""
    table = seated(club.server, "Anna", "Cem", game="schock", dice="tally")
    table.do("lost", seat=2)
    club("/games", ok(ask(f"{table.url}/night.json", key=KEY)))
    club.order("results", players=["Anna", "Cem"], loser="Anna", waited=3600)


def moved_club(server, first):
    """Another club's export, its later corrections and a sheet."""
    club = Keeper(server, "clubs", name="Zur Linde")
    rows = [f"{1 + row % 28}.02.2026;Anna;Anna, Ben, Gast {row % 7}\n" for row in range(200)]
    club("/import", first("/export/club.json"))
    for result in (3, 5):
        first(f"/results/{result}", {"night": "2026-01-14"}, "PATCH")
    club("/import", first("/export/club.json"))
    club("/import", "".join(["Datum;Verlierer;Spieler\n", *rows]).encode())
    club("/people/merge", {"name": "Gast 1", "into": "Cem"})
    club("/history/4/undo", {})
    return club


def tournament(server):
    """Every order of an organiser's and all news of a table's, up to a second round that is under way."""
    players = ["Anna", "Ben", "Cem", "Dora", "Émile", "Frida"]
    cup = Keeper(server, "tournaments", name="Pokal", players=players, table_size=3, rounds=2, games=3, seed="seed")
    cup("", {"name": "Anker-Pokal"}, "PATCH")
    first, second = cup.order("draw")["tables"]
    cup.order("clock", minutes=30)
    table = cup.table(first["code"], first["key"])
    for move, fields in (("feat", {"seat": 1}), ("lost", {"seat": 2}), ("undo", {}), ("lost", {"seat": 3})):
        table.do(move, **fields)
    table.do("lost", seat=1)
    table.do("strike", number=2)
    cup.order("games", table=1, game=1, loser=table.get()["players"][1])
    cup.order("games", table=1, game=2, loser=table.get()["players"][0])
    cup.order("swaps", table=1, games=[1, 2])
    cup.order("drop-outs", name=cup.table(second["code"]).get()["players"][0])
    cup.order("players", name="Gül")
    cup.order("renames", name="Gül", to="Gülay")
    cup.order("end")
    cup.order("end")
    cup.order("draw")
    cup.order("undraw")
    cup("/links", {"key": KEY})
    cup.order("draw")
    return cup, table.code
