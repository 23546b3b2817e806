"""A club with no store behind it, and one on a server."""

import io
from datetime import UTC, date, datetime
from itertools import count

import msgspec
import openpyxl

from dicecup.club import changes, events
from dicecup.club.club import Club
from dicecup.club.exchange.archive import archive
from dicecup.club.exchange.archive_file import read_archive
from dicecup.club.exchange.archive_import import plan_archive
from dicecup.club.importing.preview import facts_of, plan_import, read_file
from dicecup.club.importing.proposal import Choices
from dicecup.club.log.entries import decode, encode, records_in
from dicecup.club.log.fold import apply
from dicecup.club.nights import Period
from dicecup.club.settings import Settings
from dicecup.club.standings import standings
from tests.support.client import TableClient, ask, ok

NOW = datetime(2026, 6, 1, 20, tzinfo=UTC).timestamp()
_ids = count()


class Book(Club):
    """Every event goes through its stored form, as it does on the server."""

    def __init__(self, **settings):
        super().__init__()
        self.records = {}
        self.log(events.Founded(NOW, Settings("The Anchor", **settings), f"club{next(_ids)}"))

    def log(self, *new):
        for event in new:
            apply(self, stored := decode(*encode(event)))
            self.records[self.version] = records_in(stored)

    def export(self, night=None):
        return msgspec.json.encode(archive(self, self.records, night and Period(night, night)))

    def restore(self, data):
        plan = plan_archive(self, read_archive(data), NOW)
        self.log(*plan.events)
        return plan

    def enter(self, players, loser, night="2026-05-01"):
        players = players.split(", ") if isinstance(players, str) else players
        self.log(*changes.enter(self, NOW, str(next(_ids)), players, loser, date.fromisoformat(night)))

    def correct(self, number, **change):
        self.log(*changes.correct(self, NOW, number, **change))

    def take(self, sheet, **choices):
        data = sheet.encode() if isinstance(sheet, str) else sheet
        preview, entries = plan_import(self, read_file(data, facts_of(self, NOW), Choices(**choices)), NOW)
        self.log(*entries)
        return preview

    def tally(self, period=None):
        return {person.name: (person.games, person.losses) for person in standings(self, period or Period()).people}

    def games(self):
        outcomes = [result.now for result in self.results.counted(Period())]
        return [(str(game.night), game.loser.name, [person.name for person in game.players]) for game in outcomes]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


class ClubClient:
    """A new club on a real server, with the key that keeps score."""

    def __init__(self, server, name="The Anchor", **settings):
        self.server = server
        keys = ok(ask(f"{server.url}/api/clubs", {"name": name, **settings}))
        self.id, self.key, self.look_key = keys["id"], keys["key"], keys["look_key"]

    @property
    def link(self):
        return f"{self.server.url}/club#{self.id}.{self.key}"

    def ask(self, path="", body=None, method=None, key=None, server=None, **headers):
        return ask(f"{(server or self.server).url}/api/clubs/{self.id}{path}", body, key or self.key, headers, method)

    def do(self, *request, **options):
        return ok(self.ask(*request, **options))

    def enter(self, players, loser, server=None, **more):
        game = {"id": str(next(_ids)), "players": players.split(", "), "loser": loser, **more}
        return self.do("/results", game, server=server)

    def tally(self, query="", server=None):
        people = self.do(f"/standings{query}", server=server)["people"]
        return {person["name"]: (person["games"], person["losses"]) for person in people}

    def table(self, *players, **more):
        return ClubTable(self.server, self.do("/tables", {"players": players, **more}), players)


class ClubTable(TableClient):
    """The host holds the regulars' seats."""

    def __init__(self, server, opened, players):
        self.server, self.code = server, opened["code"]
        self.keys = dict.fromkeys(["host", *players], opened["key"])
        self.seats = {seat["name"]: seat["seat"] for seat in self.get()["seats"]}
