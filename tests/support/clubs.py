"""A club with no store behind it, and the entries that tables send it."""

import io
from datetime import UTC, date, datetime
from itertools import count

import openpyxl

from dicecup.club import changes, events
from dicecup.club.club import Club
from dicecup.club.imports import plan_import
from dicecup.club.nights import Period
from dicecup.club.sheets.read import read_sheet
from dicecup.club.standings import standings

NOW = datetime(2026, 6, 1, 20, tzinfo=UTC).timestamp()
# Anna throws a poor hand, keeps nothing and stands, and so loses the only token.
RECORD = "game = schock\nplayers = Anna, Ben\ntokens = 1\nfirst = Anna\n\nAnna: 122\nBen: 246\n"
_ids = count()


def at(text):
    """Seconds since 1970 for a time in UTC."""
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def played(players=("Anna", "Ben"), loser="Anna", when="2026-05-01 20:00", number=1, **more):
    details = {"table": "ABCD", "game": "schock", "record": RECORD} | more
    return events.Played(number=number, at=at(when), players=list(players), loser=loser, **details)


class Book(Club):
    """Every event goes through its stored form, as it does on the server."""

    def __init__(self, **settings):
        super().__init__()
        self.log(events.Founded(NOW, events.Settings("The Anchor", **settings)))

    def log(self, *new):
        for event in new:
            self.apply(events.decode(*events.encode(event)))

    def enter(self, players, loser, night="2026-05-01"):
        players = players.split(", ") if isinstance(players, str) else players
        self.log(*changes.enter(self, NOW, str(next(_ids)), players, loser, date.fromisoformat(night)))

    def correct(self, number, **change):
        self.log(*changes.correct(self, NOW, number, **change))

    def take(self, sheet):
        data = sheet.encode() if isinstance(sheet, str) else sheet
        plan = plan_import(self, read_sheet(data, self.settings.zone, self.people.names()))
        self.log(*plan.events)
        return plan.preview

    def tally(self, period=None):
        return {person.name: (person.games, person.losses) for person in standings(self, period or Period()).people}

    def games(self):
        outcomes = [result.outcome for result in self.counted(Period())]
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
