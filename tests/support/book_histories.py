"""Seeded random histories of two clubs. Each step is done to the real book, through its routes, and to the model."""

import json
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from tests.support.book_model import DAY, ZONE, Book, night_of, present
from tests.support.direct import Direct, DirectClub, DirectTable, Refused

TALLY = {"game": "schock", "house": {"halves": 2}, "dice": "tally"}
# Names with one initial are one human's, so they can be merged, and never meet in a game.
HUMANS = [["Anna", "Annie", "Ann"], ["Ben", "Benny"], ["Cem"], ["Dora", "Dorle"], ["Eve"]]
STEPS = {
    "wait": 6, "restart": 1, "move": 1, "export": 4, "bring": 10, "undo": 5,
    "write_game": 6, "correct_game": 8, "play": 8, "late_feat": 3, "undo_ending": 4, "strike_at_table": 2,
    "set_regular": 5, "rename": 1, "merge": 3,
    "set_prices": 4, "book": 5, "take_back": 5, "close": 8, "excuse": 3,
}  # fmt: skip


@dataclass
class Club:
    name: str
    real: DirectClub
    book: Book
    undoable: dict = field(default_factory=dict)  # by number: what an import brought, or who was merged away


@dataclass
class Table:
    real: DirectTable
    seats: dict
    books: list  # what the table itself knows, and then its club's book
    games: list = field(default_factory=list)
    entries: list = field(default_factory=list)  # of the latest game, each a move and a seat
    ended: bool = False

    def entered(self, wanted):
        return [seat for move, seat in self.entries if move == wanted]


class History:
    """Two clubs that send each other files. Nobody is merged or renamed."""

    without = ("merge", "rename")
    model = Book

    def __init__(self, seed):
        self.chance, self.now = random.Random(seed), datetime(2026, 11, 26, 20, tzinfo=ZONE)
        self.direct = Direct(clock=lambda: self.now.timestamp())
        self.clubs, self.tables, self.files, self.told = [], [], [], []

    async def begin(self):
        for name in "AB":
            self.clubs.append(club := await self.found(name))
            for human in self.chance.sample(HUMANS, 3):
                await club.real.ask("/people", {"name": human[0], "regular": True})
                club.book.set_regular(human[0], True)
            if self.chance.random() < 0.6:
                await self.set_prices(club)

    async def found(self, name):
        return Club(name, await self.direct.club(**TALLY, zone=ZONE.key), self.model(lambda: self.now))

    async def step(self):
        self.now += timedelta(seconds=2)
        club = self.pick(self.clubs)
        steps = self.steps(club)
        [step] = self.chance.choices(list(steps), list(steps.values()))
        await getattr(self, step)(club)

    def steps(self, club):
        return {step: weight for step, weight in STEPS.items() if step not in self.without}

    async def figures(self, real, until=None):
        """In the form of `Book.figures`."""
        query, figures = f"?to={until}" if until else "", Counter()
        kitty, standings = await real.ask(f"/kitty{query}"), await real.ask(f"/standings{query}")
        figures["box", "cash"] = kitty["cash"]
        for person in kitty["people"]:
            figures[self.who(person["name"]), "owes"] += person["owes"]
        for person in standings["people"]:
            person |= {"halves": person["halves_lost"], "feats": sum(person["feats"].values())}
            for figure in ("games", "losses", "halves", "feats"):
                figures[self.who(person["name"]), figure] += person[figure]
        return {key: figure for key, figure in figures.items() if figure}

    def who(self, name):
        return name

    def tell(self, *what):
        self.told.append(" ".join(map(str, [f"{self.now:%F %T}", *what])))

    async def ask(self, club, path, body, method=None):
        self.tell(club.name, path, body)
        return await club.real.ask(path, body, method)

    # Things to pick

    def pick(self, choices):
        choices = list(choices)
        return self.chance.choice(choices) if choices else None

    def some_night(self):
        return night_of(self.now) - self.pick([0, 0, 0, 1, 1, 2, 7, 35]) * DAY

    def played_night(self, club):
        nights = sorted(fact.night for fact in club.book.facts().values() if fact.kind == "game")
        return self.pick(nights) or self.some_night()

    def some_players(self):
        return [self.pick(human) for human in self.chance.sample(HUMANS, self.pick([2, 2, 3]))]

    def resting_table(self):
        return self.pick(table for table in self.tables[-3:] if table.ended)

    async def names(self, club):
        return [person["name"] for person in (await club.real.ask())["people"]]

    # Time

    async def wait(self, club):
        self.now += timedelta(hours=self.pick([1, 5, 11, 24, 24, 7 * 24, 20 * 24]))

    async def restart(self, club):
        self.tell("restart")
        self.direct.restart()

    # Games

    async def write_game(self, club):
        names, night, find = self.some_players(), self.some_night(), club.book.find
        halves = self.pick([[], [names[0]] * 2, names[:2]])
        game = {"players": names, "loser": names[0], "halves": halves, "night": str(night)}
        await self.ask(club, "/results", {"id": self.direct.new_id(), **game})
        outcome = {"people": tuple(map(find, names)), "loser": find(names[0]), "halves": tuple(map(find, halves))}
        club.book.write(_newest_game(await club.real.ask("/export/club.json")), "game", night, **outcome)

    async def correct_game(self, club):
        if not (result := self.pick((await club.real.ask("/export/club.json"))["results"])):
            return
        spelled = {self.who(name): name for name in result["players"]}
        names = [spelled.get(self.who(name), name) for name in self.some_players()]
        night, find = self.played_night(club), club.book.find
        match self.chance.randrange(4):
            case 0:
                said, meant = {"struck": not result["struck"]}, {"counts": result["struck"]}
            case 1:
                said, meant = {"night": str(night)}, {"night": night}
            case 2:
                said = {"loser": self.pick(result["players"])}
                meant = {"loser": find(said["loser"])}
            case _:
                said = {"players": names, "loser": names[0]}
                meant = {"people": tuple(map(find, names)), "loser": find(names[0])}
        await self.ask(club, f"/results/{result['id']}", said, "PATCH")
        club.book.correct(result["uid"], **meant)

    # Tables

    async def open_table(self, club):
        names, club = self.some_players(), self.pick([club, club, None])
        real = await (club.real.table(*names) if club else self.direct.table(*names, **TALLY))
        seats = {seat["seat"]: seat["name"] for seat in (await real.ask())["seats"]}
        self.tables.append(Table(real, seats, [Book(lambda: self.now), *([club.book] if club else [])]))
        self.tell("table", real.code, "of", club and club.name, seats)

    async def enter(self, table, move, **fields):
        view = await table.real.do(move, **fields)
        self.tell("table", table.real.code, move, fields)
        return view

    def ending(self, table, book):
        def people(seats):
            return tuple(book.find(table.seats[seat]) for seat in seats)

        lost, feats = people(table.entered("lost")), people(table.entered("feat"))
        outcome = {"people": people(table.seats), "loser": lost[-1], "halves": lost[:2]}
        return outcome | {"feats": feats, "ended": self.now.timestamp()}

    async def play(self, club):
        """A new game, or the end of one whose ending was undone."""
        if not self.tables or self.chance.random() < 0.2:
            await self.open_table(club)
        table = self.pick(self.tables[-3:])
        table.entries, table.ended = [] if table.ended else table.entries, False
        while not table.ended:
            lost = table.entered("lost")
            table.entries.append(("lost", self.pick(lost if len(lost) == 2 else table.seats)))
            view = await self.enter(table, "lost", seat=table.entries[-1][1])
            table.ended = view["over"]
        if view["game"]["number"] > len(table.games):
            table.games.append(_newest_game(await table.real.ask("/night.json", by="host")))
            for book in table.books:
                book.write(table.games[-1], "game", night_of(self.now), **self.ending(table, book))
        else:
            for book in table.books:
                book.change(table.games[-1], undone=False, counts=True, **self.ending(table, book))

    async def late_feat(self, club):
        if table := self.resting_table():
            seat = self.pick(table.seats)
            if (await self.enter(table, "feat", seat=seat, number=len(table.games)))["over"]:
                table.entries.append(("feat", seat))
                for book in table.books:
                    book.change(table.games[-1], **self.ending(table, book))
            else:  # It came too late, and has begun the next game.
                table.entries, table.ended = [("feat", seat)], False

    async def undo_ending(self, club):
        if table := self.resting_table():
            try:
                table.ended = (await self.enter(table, "undo"))["over"]
            except Refused as refused:
                assert "corrected-in-the-club" in str(refused)
                return
            table.entries.pop()
            for book in table.books:
                book.change(table.games[-1], **(self.ending(table, book) if table.ended else {"undone": True}))

    async def strike_at_table(self, club):
        if table := self.resting_table():
            number = self.chance.randrange(len(table.games))
            counts = not table.books[-1].facts()[table.games[number]].counts
            await self.enter(table, "restore" if counts else "strike", number=number + 1)
            for book in table.books:
                book.change(table.games[number], counts=counts)

    # People

    async def set_regular(self, club):
        name, regular = self.pick(await self.names(club) or ["Eve"]), self.chance.random() < 0.6
        since, joined = self.pick([None, self.some_night()]), club.book.find(name).turns()[::2]
        if regular or not (since and joined and since < joined[-1]):
            await self.ask(club, "/people", {"name": name, "regular": regular, "since": since and str(since)})
            club.book.set_regular(name, regular, since)

    async def rename(self, club):
        if name := self.pick(await self.names(club)):
            to = f"{name[0]}-{self.direct.new_id()}"
            await self.ask(club, "/people/rename", {"name": name, "to": to})
            club.book.rename(name, to)

    async def merge(self, club):
        names = await self.names(club)
        if pair := self.pick((one, other) for one in names for other in names if one != other and one[0] == other[0]):
            await self.ask(club, "/people/merge", {"name": pair[0], "into": pair[1]})
            club.undoable[len(await _deeds(club.real))] = club.book.merge(*pair)

    async def undo(self, club):
        if number := self.pick(club.undoable):
            try:
                await self.ask(club, f"/history/{number}/undo", {})
            except Refused as refused:
                assert "deed-merged-since" in str(refused)
                return
            deed = club.undoable.pop(number)
            (club.book.undo_import if isinstance(deed, dict) else club.book.undo_merge)(deed)

    # Money

    async def set_prices(self, club):
        prices = {
            "game": self.pick([0, 300, 700]),
            "half": self.pick([0, 50, 55]),
            "absent": self.pick([0, 500, 900, "average"]),
            "dues": self.pick([0, 1000, 1300]),
        }
        if club.book.prices_at(self.now) and self.chance.random() < 0.2:
            prices = None
        await self.ask(club, "", {"fines": prices and prices | {"currency": "EUR"}}, "PATCH")
        club.book.price_changes.append((self.now, prices))

    async def book(self, club):
        if club.book.prices_at(self.now) and len(people := await self.names(club)) > 1:
            kind, night = self.pick(["fine", "fine", "payment", "expense", "income"]), self.played_night(club)
            names = self.chance.sample(people, {"fine": self.pick([1, 2]), "payment": 1}.get(kind, 0))
            names = list({self.who(name): name for name in names}.values())
            id, cents = self.direct.new_id(), self.chance.randint(1, 999)
            booking = {"id": id, "kind": kind, "cents": cents, "night": str(night), "reason": id, "names": names}
            await self.ask(club, "/bookings", booking)
            club.book.write(id, kind, night, people=tuple(map(club.book.find, names)), cents=cents)

    async def take_back(self, club):
        lines = (await club.real.ask("/kitty/lines?count=1000"))["lines"]
        kind = self.pick(sorted({line["kind"] for line in lines if line["booking"]} - {*self.without}))
        if line := self.pick(line for line in lines if line["kind"] == kind):
            await self.ask(club, f"/bookings/{line['booking']}", {"struck": not line["struck"]}, "PATCH")
            self.tell("which is", line)
            if kind in ("absent", "dues"):
                club.book.let_off(kind, date.fromisoformat(line["night"]), line["name"], not line["struck"])
            else:
                club.book.change(line["reason"], counts=line["struck"])

    async def close(self, club):
        night, closed = self.played_night(club), self.chance.random() < 0.75
        if not closed or (club.book.prices_at(self.now) and present(club.book.facts(), night)):
            await self.ask(club, f"/nights/{night}/{'close' if closed else 'reopen'}", {})
            club.book.close(night, closed)

    async def excuse(self, club):
        if name := self.pick(await self.names(club)):
            night, excused = self.played_night(club), self.chance.random() < 0.6
            await self.ask(club, f"/nights/{night}/excuse", {"name": name, "excused": excused})
            for kind in ["excused"] if excused else ["excused", "absent"]:
                club.book.let_off(kind, night, name, excused)

    # Files

    async def export(self, club):
        what, table, night = self.pick(["table", "night", "night", "all"]), self.pick(self.tables), None
        if what == "table" and table and table.games and _has_had_no_correction(table):
            real, book = await table.real.ask(f"/night.json?zone={ZONE.key}", by="host"), table.books[0]
            what = table.real.code
        else:
            night = self.played_night(club) if what == "night" else None
            real = await club.real.ask(f"/export/night.json?night={night}" if night else "/export/club.json")
            what, book = club.name, club.book
        self.tell("file", len(self.files), "is of", what, night)
        self.files.append((json.dumps(real).encode(), book.export(night)))

    async def bring(self, club):
        if self.chance.random() < 0.5:
            await self.export(self.sender(club))
        if self.files:
            await self.bring_file(club, self.pick([len(self.files) - 1, self.chance.randrange(len(self.files))]))

    def sender(self, club):
        return self.clubs[club is self.clubs[0]]

    async def bring_file(self, club, number):
        (real, model), before = self.files[number], len(await _deeds(club.real))
        await club.real.ask("/import", real)
        self.tell(club.name, "imports file", number)
        brought = club.book.bring(model)
        if len(await _deeds(club.real)) > before:
            club.undoable[before + 1] = brought
        else:  # The club says that this was no import, so nothing may go with it.
            figures = club.book.figures()
            club.book.imports.pop()
            assert club.book.figures() == figures

    async def move(self, club):
        """The history goes on in a copy, which the model cannot tell from the original."""
        self.tell(club.name, "moves")
        file = json.dumps(await club.real.ask("/export/club.json")).encode()
        club.real, club.undoable = await self.direct.club(), {}
        await club.real.ask("/import", file)
        self.tables = [table for table in self.tables if club.book not in table.books]


class DeputyHistory(History):
    """A is a deputy's phone, which only sends. B takes its files in, and merges and renames people."""

    without = ()

    def steps(self, club):
        never = ("merge", "rename", "bring") if club.name == "A" else ("export",)
        return {step: weight for step, weight in STEPS.items() if step not in never}


class _BookOfHumans(Book):
    def find(self, name):
        return super().find(name[0])

    def rename(self, *names):
        pass

    merge = undo_merge = rename


class HumansHistory(History):
    """Both clubs merge and rename, and send each other files. All of a human's names together must come out right.

    Absences, dues and feats depend on which of those names is meant, so they are left as they are.
    """

    without = ("set_regular", "close", "excuse", "dues", "late_feat")
    model = _BookOfHumans

    def who(self, name):
        return name[0]


def _newest_game(file):
    return max(file["results"], key=lambda result: result["id"])["uid"]


async def _deeds(real):
    return (await real.ask("/history"))["deeds"]


def _has_had_no_correction(table):
    at_table, in_club = table.books[0].facts(), table.books[-1].facts()
    return all(len(at_table[key].nights) == len(in_club[key].nights) for key in table.games)
