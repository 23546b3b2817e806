"""A club's book as docs/club.md and docs/kitty.md describe it. It shares no code with the real one, and is slow.

A fact is a game, a booking, an excuse, a charge that is taken back, or a night's closing. The latest version counts.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("Europe/Berlin")
DAY = timedelta(days=1)


def night_of(moment):
    return (moment - timedelta(hours=6)).date()


def end_of(night):
    return datetime.combine(night + DAY, time(6), ZONE)


def is_regular(turns, night):
    return sum(turn <= night for turn in turns) % 2 == 1


@dataclass(eq=False)
class Person:
    name: str
    into: "Person | None" = None
    story: list = field(default_factory=list)  # each either (regular, since), or someone who was merged into them

    def today(self):
        return self.into.today() if self.into else self

    def turns(self):
        """The nights on which they joined, left, joined again and so on."""
        turns = []
        for event in self.story:
            if isinstance(event, Person):
                both, turns = (turns, event.turns()), []
                for night in sorted({*both[0], *both[1]}):
                    if any(is_regular(each, night) for each in both) != len(turns) % 2:
                        turns.append(night)
            else:
                regular, since = event
                turns = [night for night in turns if night < since]
                if regular != len(turns) % 2:
                    turns.append(since)
        return turns


@dataclass(frozen=True)
class Fact:
    """`people` are a game's players, or those whom it is booked for."""

    kind: str
    night: date
    written: datetime
    changed: datetime
    nights: tuple  # all that it has had
    people: tuple = ()
    counts: bool = True
    cents: int = 0
    # Only a game has these.
    loser: Person | None = None
    halves: tuple = ()
    feats: tuple = ()
    ended: float = 0  # when the table last said how it ended
    undone: bool = False
    prices: tuple | None = None  # of a game and a half, where it was written down
    charged: tuple | None = None  # the same, in a club that got it from a file

    def with_people(self, find):
        lists = {name: tuple(map(find, getattr(self, name))) for name in ("people", "halves", "feats")}
        return replace(self, loser=self.loser and find(self.loser), **lists)


class Book:
    def __init__(self, clock):
        self.clock = clock
        self.names = {}  # old ones too
        self.price_changes = []  # (when, the prices or None)
        self.own = {}  # the versions that were made here, by their facts' keys
        self.written_here = set()
        self.imports = []  # the versions that each import brought

    # People

    def find(self, name):
        return self.names.setdefault(name, Person(name)).today()

    def people(self):
        return {person.today() for person in self.names.values()}

    def set_regular(self, name, regular, since=None):
        person, tonight = self.find(name), night_of(self.clock())
        turns = person.turns()
        if regular != len(turns) % 2:
            has_closed = any(fact.kind == "closing" for fact in self.facts().values())
            has_had_dues = any(cents for month, cents in self.dues() if month < tonight.replace(day=1))
            usual = date.min if regular and not (has_closed or has_had_dues) else tonight
            person.story.append((regular, since or usual))
        elif since and turns and since != turns[-1]:
            person.story += [(not regular, turns[-1])] * (turns[-1] < since) + [(regular, since)]

    def rename(self, name, to):
        self.names[to] = self.find(name)
        self.names[to].name = to

    def merge(self, name, into):
        person = self.find(name)
        person.into = self.find(into)
        person.into.story.append(person)
        return person

    def undo_merge(self, person):
        person.into.story.remove(person)
        person.into = None

    # Facts

    def facts(self):
        versions = [each for held in (*self.imports, self.own) for each in held.items()]
        facts = dict(sorted(versions, key=lambda each: each[1].changed))
        for key, version in versions:  # No correction says anything of feats.
            if version.ended > facts[key].ended:
                facts[key] = replace(facts[key], feats=version.feats, ended=version.ended)
        return facts

    def write(self, key, kind, night, **fields):
        now = self.clock()
        self.written_here.add(key)
        self.own[key] = Fact(kind, night, now, now, (night,), prices=for_games(self.prices_at(now)), **fields)

    def change(self, key, **fields):
        old = self.facts()[key]
        new = replace(old, **fields)
        was, now = old.with_people(Person.today), new.with_people(Person.today)
        if not (now.loser in now.halves and {*now.halves} <= {*now.people}):
            new = replace(new, halves=())
        if replace(now, people={*now.people}) != replace(was, people={*was.people}):
            if key not in self.written_here:  # These go if their import is undone.
                new = replace(new, prices=None, feats=(), ended=0)
            self.own[key] = replace(new, changed=self.clock(), nights=(*new.nights, new.night))

    def correct(self, key, **fields):
        """Someone who was merged away stays in their game, should the merge be undone."""
        were_in_it = {person.today(): person for person in self.facts()[key].people}
        if "loser" in fields:
            fields["loser"] = were_in_it.get(fields["loser"], fields["loser"])
        if "people" in fields:
            fields["people"] = tuple(were_in_it.get(person, person) for person in fields["people"])
        self.change(key, **fields)

    def let_off(self, kind, night, name, wanted):
        """`kind` is excused, or that of the line which is taken back: absent or dues."""
        person = self.find(name)
        standing = pardons(self.facts(), [kind], night, person)
        if wanted and not standing:
            self.write(object(), kind, night, people=(person,))
        for key in () if wanted else standing:
            self.change(key, counts=False)

    def close(self, night, closed):
        facts = self.facts()
        if closed != (night in facts and facts[night].counts):
            cents = self.price_of_absence(facts, night, self.prices_at(self.clock()))
            self.write(night, "closing", night, counts=closed, cents=cents)

    # Files

    def export(self, night=None):
        file = {}
        for key, fact in self.facts().items():
            copies = [each[key] for each in (*self.imports, self.own) if key in each]
            if fact.kind != "dues" and (not night or any(night in copy.nights for copy in copies)):
                fact = replace(fact, prices=self.own_prices(key), charged=self.prices_of(key))
                file[key] = fact.with_people(lambda person: person.today().name)
        return file

    def bring(self, file):
        brought = {}
        for key, fact in file.items():
            moment = min(fact.written, end_of(fact.nights[0]))
            for since, _ in self.price_changes[:1]:
                moment = max(moment, since) if night_of(fact.written) >= night_of(since) else moment
            charged = for_games(self.prices_at(moment)) or fact.charged
            brought[key] = replace(fact, charged=charged).with_people(self.find)
        self.imports.append(brought)
        return brought

    def undo_import(self, brought):
        self.imports = [each for each in self.imports if each is not brought]
        held = self.written_here.union(*self.imports)
        self.own = {key: fact for key, fact in self.own.items() if key in held}

    # Prices

    def prices_at(self, moment):
        return next((prices for since, prices in reversed(self.price_changes) if since <= moment), None)

    def own_prices(self, key):
        return max(each[key].prices or () for each in (self.own, *self.imports) if key in each)

    def prices_of(self, key):
        if self.own_prices(key) or key in self.written_here:
            return self.own_prices(key)
        return max(each[key].charged or () for each in self.imports if key in each)

    def price_of_absence(self, facts, night, prices):
        if not prices or prices["absent"] != "average":
            return prices["absent"] if prices else 0
        there = present(facts, night)
        charged = sum(cents for day, person, cents in self.charges(facts) if day == night and person in there)
        return (2 * charged + len(there)) // (2 * len(there)) if there else 0

    def dues(self):
        """Each month up to this one, with its price."""
        changes = [(night_of(since), prices) for since, prices in self.price_changes]
        month = changes[0][0].replace(day=1) if changes else date.max
        while month <= night_of(self.clock()):
            following = (month + 31 * DAY).replace(day=1)
            before = [prices for night, prices in changes if night < month][-1:]
            within = [prices for night, prices in changes if month <= night < following]
            yield month, next((prices["dues"] for prices in reversed(before + within) if prices), 0)
            month = following

    # What follows from all that. A charge is a night, a person and a sum.

    def charges(self, facts):
        for key, game in games(facts).items():
            for_game, for_half = self.prices_of(key) or (0, 0)
            yield game.night, game.loser.today(), for_game
            yield from ((game.night, person.today(), for_half) for person in game.halves)
        for fact in facts.values():
            if fact.kind == "fine" and fact.counts:
                yield from ((fact.night, person, fact.cents) for person in {*map(Person.today, fact.people)})

    def absences(self, facts):
        for night, closing in facts.items():
            if closing.kind == "closing" and closing.counts and (there := present(facts, night)):
                cents = closing.cents
                if not cents and closing is not self.own.get(night):
                    cents = self.price_of_absence(facts, night, self.prices_at(end_of(night)))
                for person in self.people() - there:
                    if is_regular(person.turns(), night) and not pardons(facts, ["excused", "absent"], night, person):
                        yield night, person, cents

    def dues_owed(self, facts):
        for month, cents in self.dues():
            for person in self.people():
                turns = person.turns()
                days = [month, *(turn for turn in turns if turn.replace(day=1) == month)]
                if any(is_regular(turns, day) for day in days) and not pardons(facts, ["dues"], month, person):
                    yield month, person, cents

    def figures(self, until=date.max):
        """Everyone's debt and standing, and the cash, at the end of a night. What is zero is left out."""
        facts, figures = self.facts(), Counter()
        for night, person, cents in (*self.charges(facts), *self.absences(facts), *self.dues_owed(facts)):
            figures[person.name, "owes"] += cents * (night <= until)
        for fact in facts.values():
            if fact.counts and fact.night <= until:
                figures["box", "cash"] += fact.cents * {"payment": 1, "income": 1, "expense": -1}.get(fact.kind, 0)
                if fact.kind == "payment":
                    figures[fact.people[0].today().name, "owes"] -= fact.cents
        for game in games(facts).values():
            if game.night <= until:
                game = game.with_people(lambda person: person.today().name)
                figures.update((name, "games") for name in game.people)
                figures.update([(game.loser, "losses"), *((name, "halves") for name in game.halves)])
                figures.update((name, "feats") for name in game.feats if name in game.people)
        return {key: figure for key, figure in figures.items() if figure}


def for_games(prices):
    return (prices["game"], prices["half"]) if prices and (prices["game"] or prices["half"]) else None


def games(facts):
    return {key: fact for key, fact in facts.items() if fact.kind == "game" and fact.counts and not fact.undone}


def present(facts, night):
    return {person.today() for game in games(facts).values() if game.night == night for person in game.people}


def pardons(facts, kinds, night, person):
    on_the_night = ((key, fact) for key, fact in facts.items() if fact.night == night and fact.counts)
    return [key for key, fact in on_the_night if fact.kind in kinds and fact.people[0].today() is person]
