"""Folds an import into a club, from a sheet or another club's export, keeping what is needed to take it out again."""

from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from dicecup.club import events
from dicecup.club.deeds import Deed
from dicecup.club.kitty.kitty import Booking
from dicecup.club.people import Person
from dicecup.club.results import Correction, Outcome, Result, TableGame

if TYPE_CHECKING:
    from dicecup.club.club import Club


@dataclass(slots=True)
class Import:
    """What an import brought, and what it changed of that which was there."""

    deed: Deed
    digest: str | None = None
    people: list[Person] = field(default_factory=list)  # as a sheet's rows number them
    results: list[Result] = field(default_factory=list)
    bookings: list[Booking] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # that the club did not know
    aliases: list[str] = field(default_factory=list)
    regulars: list[Person] = field(default_factory=list)
    closed: list[date] = field(default_factory=list)
    settings: tuple[events.Settings, events.Settings] | None = None  # before and after
    corrected: dict[int, int] = field(default_factory=dict)  # a result's number, and its trace's length after that
    struck: dict[int, float] = field(default_factory=dict)  # a booking's number, and the time of that change

    def undo(self, club: "Club") -> None:
        while self.results:  # One by one: freeing a large import at once would hold up other threads.
            club.remove_result(self.results.pop())
        while self.bookings:
            club.kitty.remove(self.bookings.pop())
        for night in self.closed:
            club.kitty.closed.pop(night, None)
        if self.settings and club.settings == self.settings[1]:
            club.configure(self.settings[0])
        if not club.settings.fines and not club.holds_money():
            club.kitty.currency = None
        # A later sheet may have left out rows because this one had brought them.
        club.digests.difference_update(
            done.digest for done in club.history[self.deed.id - 1 :] if isinstance(done, Import) and done.digest
        )
        self._forget_people(club)

    def _forget_people(self, club: "Club") -> None:
        staying = {person for result in club.results.values() for was in result.versions for person in was.players}
        staying |= {booking.person for booking in club.kitty.bookings.values()}
        for person in self.regulars:
            person.regular &= person in staying
        for name in self.aliases:
            if not club.people.logged_as(name):
                club.people.forget(name)
        for name in self.names:
            if (found := club.people.find(name)) and not (found.regular or found in staying):
                club.people.forget(name)

    def meet(self, club: "Club", names: list[str], regulars: list[str]) -> None:
        self.names += [name for name in names if not club.people.knows(name)]
        self.people = [club.people.meet(name) for name in names]
        for person in dict.fromkeys(self.people):
            person.deeds += (self.deed,)
        self.regulars = [person for person in map(club.people.meet, regulars) if not person.regular]
        for person in self.regulars:
            person.regular = True

    def alias(self, club: "Club", former_names: dict[str, str]) -> None:
        self.aliases += former_names
        for former, name in former_names.items():
            club.people.alias(club.people.meet(name), former)

    def take_rows(self, club: "Club", rows: events.Imported | events.Continued) -> None:
        people, deeds = self.people, (self.deed,)
        for row in rows.games:
            halves = tuple([people[place] for place in row.halves]) if row.halves else ()
            outcome = Outcome(row.night, tuple([people[place] for place in row.players]), people[row.loser], halves)
            result = club.add_result(outcome, row.game, "imported")
            result.anonymous, result.deeds = True, deeds
            self.results.append(result)
        self.deed.games += len(rows.games)
        for line in rows.bookings:
            self._book(
                club, Booking(line.night, people[line.person], line.kind, line.cents, line.reason, anonymous=True)
            )

    def carry_bookings(self, club: "Club", bookings: list[events.CarriedBooking]) -> None:
        for each in bookings:
            person = club.people.meet(each.name)
            booking = Booking(each.night, person, each.kind, each.cents, each.reason, each.at, each.uid)
            booking.anonymous, booking.struck, booking.changed = each.anonymous, each.struck, each.changed
            self._book(club, booking)

    def carry_games(self, club: "Club", games: list[events.CarriedGame]) -> None:
        def outcome(named: events.NamedOutcome) -> Outcome:
            meet = club.people.meet
            halves = tuple(map(meet, named.halves))
            return Outcome(named.night, tuple(map(meet, named.players)), meet(named.loser), halves)

        for place, game in enumerate(games):
            result = club.add_result(outcome(game.outcome), game.game, game.source, game.struck)
            result.trace = tuple(
                Correction(step.at, step.action, outcome(step.before), step.note) for step in game.trace
            )
            result.uid, result.anonymous, result.prices = game.uid, game.anonymous, game.prices
            result.deeds = (self.deed,)
            self.results.append(result)
            if play := game.played:
                result.played = TableGame(
                    None,
                    place,
                    club.version,
                    play.at,
                    play.thrown,
                    bool(play.record),
                    play.feats,
                    play.shares,
                    play.estimate,
                )
                if play.thrown is None:
                    club.unread.add(result.id)
                elif play.thrown and play.shares is None:
                    club.unreviewed.add(result.id)
        self.deed.games += len(games)

    def _book(self, club: "Club", booking: Booking) -> None:
        self.bookings.append(club.kitty.add(booking))
        self.deed.bookings += 1


def import_sheet(club: "Club", event: events.Imported) -> Import:
    done = Import(Deed(len(club.history) + 1, "import", event.at, event.file), event.digest)
    done.meet(club, event.names, event.regulars)
    done.alias(club, event.former_names)
    done.take_rows(club, event)
    club.digests.add(event.digest)
    return done


def restore(club: "Club", event: events.Restored) -> Import:
    done = Import(Deed(len(club.history) + 1, "import", event.at, event.file))
    if event.settings:
        done.settings = club.settings, event.settings
        club.configure(event.settings)
    club.kitty.currency = event.currency or club.kitty.currency
    done.meet(club, event.names, event.regulars)
    done.alias(club, event.former_names)
    done.carry_bookings(club, event.bookings)
    done.closed = list(event.closed)
    club.kitty.closed |= event.closed
    return done
