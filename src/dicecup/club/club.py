"""A club as its log makes it. Whatever is in the log is taken: the modules of changes decide what may go in."""

import hashlib
from datetime import date

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.exchange.importing import Import, import_sheet, restore
from dicecup.club.freeing import empty
from dicecup.club.halves import has_halves
from dicecup.club.kitty.kitty import Booking, Kitty
from dicecup.club.merging import Merge, merge
from dicecup.club.nights import night_at
from dicecup.club.people import People
from dicecup.club.result_book import ResultBook
from dicecup.club.results import Outcome, Result, TableGame, table_uid

_OfADeed = events.Merged | events.Imported | events.Continued | events.Restored | events.Carried | events.Undone


class Club(ResultBook):
    def __init__(self) -> None:
        super().__init__()
        self.version = 0
        self.origin = ""
        self.settings = events.Settings(name="")
        self.people = People()
        self.kitty = Kitty()
        self.history: list[Import | Merge] = []
        self.links: list[events.Keyed] = []
        self.tables: set[str] = set()
        self.open_tables: dict[str, float] = {}  # those whose games still count, with the time of their opening
        self.entered: dict[str, Result] = {}
        self.digests: set[str] = set()
        self._prices: events.Prices | None = None
        self._by_table: dict[tuple[str, int], Result] = {}

    def holds_money(self) -> bool:
        """Whether any sum is written down, even one that is struck and so may count again."""
        priced = (result.prices for result in self.results.values() if result.prices)
        return any(booking.cents for booking in self.kitty.bookings.values()) or any(priced)

    def free(self) -> None:
        """Lets go of all that may be huge, without holding up other threads. The club is of no use afterwards."""
        for done in self.history:
            empty(done.results, done.bookings)
        empty(self._by_night, self._by_table, self.entered, self.unreviewed, self.unread, self.kitty.sent)
        self.results.clear()
        self.kitty.bookings.clear()

    def apply(self, event: events.Event) -> None:
        self.version += 1
        match event:
            case events.Played():
                self._play(event)
            case events.Reviewed():
                self._review(event)
            case events.Entered():
                outcome = self._outcome(event.night, event.players, event.loser, event.halves)
                result = self.entered[event.id] = self.add_result(outcome, event.game, "entered")
                result.uid, result.prices = f"{self.origin}-{event.id}", self._prices
            case events.Founded():
                self.origin = (
                    event.origin or hashlib.sha256(f"{event.at} {event.settings.name}".encode()).hexdigest()[:16]
                )
                self.configure(event.settings)
            case events.Configured():
                self.configure(event.settings)
            case events.Keyed():
                self.links = [event] if event.revoke else [*self.links, event]
            case events.Listed():
                self.people.enlist(event.name).regular = event.regular
            case events.Renamed():
                self._rename(event)
            case events.Opened():
                self.tables.add(event.table)
                self.open_tables[event.table] = event.at
            case events.Closed():
                self._close(event)
            case events.Unplayed():
                if undone := self._by_table.pop((event.table, event.number), None):
                    self.remove_result(undone)
            case events.Struck():
                self._strike(event)
            case events.Corrected():
                self._correct(event)
            case events.Revised():
                self._revise(event)
            case events.Reread():
                for game in event.games:
                    self._reread(game)
            case _ if isinstance(event, _OfADeed):
                self._apply_deed(event)
            case _:
                self._apply_to_kitty(event)

    def configure(self, settings: events.Settings) -> None:
        old_zone, self.settings, fines = self.settings.zone, settings, settings.fines
        self._prices = events.Prices(fines.game, fines.half) if fines and (fines.game or fines.half) else None
        if fines:
            self.kitty.currency = fines.currency
        if settings.zone == old_zone:
            return
        # A wrong zone has put games on the wrong night; those that were moved by hand stay where they were put.
        for result in self.results.values():
            if result.played and result.outcome.night == night_at(result.played.at, old_zone):
                moved = replace(result.outcome, night=night_at(result.played.at, settings.zone))
                self.rewrite(result, [*result.versions[:-1], moved])

    def _apply_deed(self, event: _OfADeed) -> None:
        match event:
            case events.Merged():
                self.history.append(merge(self, self.people.meet(event.name), self.people.meet(event.into), event.at))
            case events.Imported():
                self.history.append(import_sheet(self, event))
            case events.Continued():
                self._latest_import().take_rows(self, event)
            case events.Restored():
                self.history.append(restore(self, event))
            case events.Carried():
                self._latest_import().carry_games(self, event.games)
                self._latest_import().carry_bookings(self, event.bookings)
            case events.Undone():
                done = self.history[event.deed - 1]
                done.undo(self)
                done.deed.undone = event.at

    def _apply_to_kitty(
        self, event: events.Booked | events.BookingStruck | events.NightClosed | events.NightReopened | events.Excused
    ) -> None:
        kitty, meet = self.kitty, self.people.meet
        match event:
            case events.Booked():
                booking = Booking(event.night, meet(event.name), event.kind, event.cents, event.reason, event.at)
                booking.table, booking.uid = event.table, f"{self.origin}-{event.table or ''}-{event.id}"
                kitty.sent[event.table, event.id] = kitty.add(booking)
            case events.BookingStruck():
                kitty.strike(kitty.bookings[event.booking], event.struck, event.at)
                if event.imported:
                    self._latest_import().struck[event.booking] = event.at
            case events.NightClosed():
                kitty.closed[event.night] = event.cents
                for name in event.absent:
                    kitty.add(Booking(event.night, meet(name), "absent", event.cents, at=event.at))
            case events.NightReopened():
                kitty.reopen(event.night, event.at)
            case events.Excused():
                kitty.add(Booking(event.night, meet(event.name), "excused", 0, at=event.at))

    def _latest_import(self) -> Import:
        return next(done for done in reversed(self.history) if isinstance(done, Import))

    def _rename(self, event: events.Renamed) -> None:
        person, holder = self.people.meet(event.name), self.people.logged_as(event.to)
        # A guest who is off the list may be in struck games or be found by a former name, so they need a name.
        if holder and holder is not person:
            booked = any(booking.person is holder for booking in self.kitty.bookings.values())
            findable = len(self.people.names_of(holder)) > 1
            if findable or booked or any(result.involves(holder) for result in self.results.values()):
                self.people.step_aside(holder)
        self.people.rename(person, event.to)

    def _close(self, event: events.Closed) -> None:
        for code in event.tables:
            self.open_tables.pop(code, None)
        if event.deleted:  # The codes are free again, for other tables.
            self.tables.difference_update(event.tables)
            for key in [key for key in self._by_table if key[0] in event.tables]:
                if played := self._by_table.pop(key).played:
                    played.table = None
            for booking in self.kitty.bookings.values():
                if booking.table in event.tables:
                    booking.table = None

    def _play(self, event: events.Played) -> None:
        outcome = self._outcome(night_at(event.at, self.settings.zone), event.players, event.loser, event.halves)
        result = self._by_table[event.table, event.number] = self.add_result(outcome, event.game, "table")
        feats, recorded = [event.feats.get(name, {}) for name in event.players], bool(event.record)
        result.played = TableGame(event.table, event.number, self.version, event.at, event.thrown, recorded, feats)
        result.uid, result.prices = table_uid(event.at, event.record), self._prices
        if event.thrown:
            self.unreviewed.add(result.id)
        if event.halves is None and recorded and has_halves(event.game):
            self.unread.add(result.id)

    def _strike(self, event: events.Struck) -> None:
        result = self._by_table.get((event.table, event.number))
        # While it was struck, two of its players may have been merged.
        if result and result.struck != event.struck and len({*result.outcome.players}) == len(result.outcome.players):
            self.revise(result, result.outcome, event.struck, event.at)

    def _correct(self, event: events.Corrected) -> None:
        result = self.results[event.result]
        outcome = self._outcome(event.night, event.players, event.loser, event.halves)
        if event.halves is None:
            outcome = outcome.with_fitting(result.outcome.halves)
        self.revise(result, outcome, event.struck, event.at, event.note)
        if event.imported:
            self._latest_import().corrected[result.id] = len(result.trace)

    def _revise(self, event: events.Revised) -> None:
        for correction in event.corrections:
            self._correct(correction)
        for strike in event.strikes:
            self._apply_to_kitty(strike)

    def _review(self, event: events.Reviewed) -> None:
        self.unreviewed.discard(event.result)
        result = self.results.get(event.result)
        if result and result.played:
            # A record that came in a file may be another game's.
            fits = len(event.shares) == len(result.original.players)
            result.played.shares, result.played.estimate = event.shares if fits else [], event.estimate

    def _reread(self, game: events.RecordRead) -> None:
        self.unread.discard(game.result)
        result = self.results.get(game.result)
        if not (result and result.played):
            return
        seats = result.original.players
        halves = tuple(seats[seat] for seat in game.halves) if max(game.halves, default=0) < len(seats) else ()
        result.rewrite([outcome if outcome.halves else outcome.with_fitting(halves) for outcome in result.versions])
        if result.played.thrown is None:
            result.played.thrown = game.thrown
            if game.thrown and result.played.shares is None:
                self.unreviewed.add(result.id)

    def _outcome(self, night: date, names: list[str], loser: str, halves: list[str] | None) -> Outcome:
        players = self.people.seat(names)
        lost = tuple([players[names.index(name)] for name in halves]) if halves else ()
        return Outcome(night, players, players[names.index(loser)], lost)
