"""A club as its log makes it. Whatever is in the log is taken: changes.py decides what may go in."""

from collections.abc import Iterator
from datetime import date

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.nights import Period, night_at
from dicecup.club.people import People, Person
from dicecup.club.results import Correction, Outcome, Result, Source, TableGame


class Club:
    def __init__(self) -> None:
        self.version = 0
        self.settings = events.Settings(name="")
        self.people = People()
        self.results: dict[int, Result] = {}
        self.links: list[events.Keyed] = []
        self.tables: set[str] = set()
        self.open_tables: dict[str, float] = {}  # those whose games still count, with the time of their opening
        self.entered: dict[str, Result] = {}
        self.digests: set[str] = set()
        self.unreviewed: set[int] = set()
        self._last_id = 0
        self._by_night: dict[date, dict[int, Result]] = {}
        self._by_table: dict[tuple[str, int], Result] = {}

    def nights(self, period: Period) -> list[date]:
        return sorted(night for night in self._by_night if night in period)

    def results_on(self, night: date) -> list[Result]:
        """A night's results in the order in which they came in, struck ones too."""
        results = self._by_night[night]
        return [results[number] for number in sorted(results)]

    def counted(self, period: Period) -> Iterator[Result]:
        """The results that stand, oldest first."""
        return (result for night in self.nights(period) for result in self.results_on(night) if not result.struck)

    def apply(self, event: events.Event) -> None:
        self.version += 1
        match event:
            case events.Founded() | events.Configured():
                self._configure(event.settings)
            case events.Keyed():
                self.links = [event] if event.revoke else [*self.links, event]
            case events.Listed():
                self.people.enlist(event.name).regular = event.regular
            case events.Renamed():
                self.people.rename(self.people.meet(event.name), event.to)
            case events.Merged():
                self._merge(self.people.meet(event.name), self.people.meet(event.into))
            case events.Opened():
                self.tables.add(event.table)
                self.open_tables[event.table] = event.at
            case events.Closed():
                self._close(event)
            case events.Played():
                self._play(event)
            case events.Unplayed():
                self._unplay(event)
            case events.Struck():
                self._strike(event)
            case events.Entered():
                outcome = self._outcome(event.night, event.players, event.loser)
                self.entered[event.id] = self._add(outcome, event.game, "entered")
            case events.Imported():
                self._import(event)
            case events.Corrected():
                self._correct(event)
            case events.Reviewed():
                self._review(event)

    def _configure(self, settings: events.Settings) -> None:
        old_zone, self.settings = self.settings.zone, settings
        if settings.zone == old_zone:
            return
        # A wrong zone has put games on the wrong night; those that were moved by hand stay where they were put.
        for result in self.results.values():
            if result.played and result.outcome.night == night_at(result.played.at, old_zone):
                self._take_out(result)
                result.outcome = replace(result.outcome, night=night_at(result.played.at, settings.zone))
                self._put_in(result)

    def _merge(self, person: Person, into: Person) -> None:
        self.people.merge(person, into)
        for result in self.results.values():
            result.merge(person, into)

    def _close(self, event: events.Closed) -> None:
        for code in event.tables:
            self.open_tables.pop(code, None)
        if event.deleted:  # The codes are free again, for other tables.
            self.tables.difference_update(event.tables)
            for key in [key for key in self._by_table if key[0] in event.tables]:
                if played := self._by_table.pop(key).played:
                    played.table = None

    def _play(self, event: events.Played) -> None:
        outcome = self._outcome(night_at(event.at, self.settings.zone), event.players, event.loser)
        result = self._by_table[event.table, event.number] = self._add(outcome, event.game, "table")
        feats = [event.feats.get(name, {}) for name in event.players]
        result.played = TableGame(event.table, event.number, self.version, event.at, event.thrown, feats)
        if event.thrown:
            self.unreviewed.add(result.id)

    def _unplay(self, event: events.Unplayed) -> None:
        if result := self._by_table.pop((event.table, event.number), None):
            self._take_out(result)
            self.unreviewed.discard(result.id)
            del self.results[result.id]

    def _strike(self, event: events.Struck) -> None:
        result = self._by_table.get((event.table, event.number))
        # While it was struck, two of its players may have been merged.
        if result and result.struck != event.struck and len({*result.outcome.players}) == len(result.outcome.players):
            self._revise(result, result.outcome, event.struck, event.at)

    def _import(self, event: events.Imported) -> None:
        people = [self.people.meet(name) for name in event.names]
        for name in event.regulars:
            self.people.meet(name).regular = True
        for row in event.games:
            outcome = Outcome(row.night, tuple([people[place] for place in row.players]), people[row.loser])
            self._add(outcome, row.game, "imported")
        self.digests.add(event.digest)

    def _correct(self, event: events.Corrected) -> None:
        outcome = self._outcome(event.night, event.players, event.loser)
        self._revise(self.results[event.result], outcome, event.struck, event.at, event.note)

    def _revise(self, result: Result, outcome: Outcome, struck: bool, at: float, note: str = "") -> None:
        step = Correction(at, "corrected", result.outcome, note)
        if struck != result.struck:
            step = replace(step, action="struck" if struck else "restored")
        self._take_out(result)
        result.trace += (step,)
        result.outcome, result.struck = outcome, struck
        self._put_in(result)

    def _review(self, event: events.Reviewed) -> None:
        self.unreviewed.discard(event.result)
        if (result := self.results.get(event.result)) and result.played:
            result.played.shares, result.played.estimate = event.shares, event.estimate

    def _outcome(self, night: date, names: list[str], loser: str) -> Outcome:
        players = self.people.seat(names)
        return Outcome(night, players, players[names.index(loser)])

    def _add(self, outcome: Outcome, game: str | None, source: Source) -> Result:
        self._last_id += 1
        result = self.results[self._last_id] = Result(self._last_id, outcome, game, source)
        self._put_in(result)
        return result

    def _put_in(self, result: Result) -> None:
        self._by_night.setdefault(result.outcome.night, {})[result.id] = result
        if not result.struck:
            for person in result.outcome.players:
                person.games += 1

    def _take_out(self, result: Result) -> None:
        night = self._by_night[result.outcome.night]
        del night[result.id]
        if not night:
            del self._by_night[result.outcome.night]
        if not result.struck:
            for person in result.outcome.players:
                person.games -= 1
