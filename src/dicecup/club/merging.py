"""Folds a merge into a club, keeping what is needed to part the two again."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dicecup.club.deeds import Deed
from dicecup.club.kitty.kitty import Booking
from dicecup.club.people import Person
from dicecup.club.results import Outcome

if TYPE_CHECKING:
    from dicecup.club.club import Club


@dataclass(slots=True)
class Merge:
    """What `person` had before they went `into` another."""

    deed: Deed
    person: Person
    into: Person
    made_regular: bool
    names: list[str]
    results: dict[int, tuple[Outcome, ...]]
    bookings: list[Booking]

    def undo(self, club: "Club") -> None:
        """What has been written down since stays with the one whom they were merged into."""
        person, into = self.person, self.into
        for name in self.names:
            if club.people.find(name) is into and club.people.logged_as(name) is None:
                club.people.alias(person, name)
        if club.people.find(person.name) is not person:
            club.people.step_aside(person)
        into.regular &= not self.made_regular
        for number, were in self.results.items():
            if result := club.results.get(number):
                club.rewrite(result, self._parted(result.versions, were))
        for booking in self.bookings:
            if booking.id in club.kitty.bookings:
                club.kitty.move(booking, person)

    def _parted(self, versions: tuple[Outcome, ...], were: tuple[Outcome, ...]) -> list[Outcome]:
        parted = [now.unmerged(was, self.person) for now, was in zip(versions, were, strict=False)]
        later = versions[len(were) :]
        # A correction since then has used the other's name for whichever of the two was in the game.
        if self.person in were[-1].players and self.into not in parted[-1].players:
            return parted + [outcome.merged(self.into, self.person) for outcome in later]
        return [*parted, *later]


def merge(club: "Club", person: Person, into: Person, at: float | None) -> Merge:
    results = [result for result in club.results.values() if result.involves(person)]
    bookings = [booking for booking in club.kitty.bookings.values() if booking.person is person]
    deed = Deed(len(club.history) + 1, "merge", at, "", person.name, into.name, len(results), len(bookings))
    were = {result.id: result.versions for result in results}
    done = Merge(deed, person, into, person.regular and not into.regular, club.people.names_of(person), were, bookings)
    club.people.merge(person, into)
    for result in results:
        result.rewrite([outcome.merged(person, into) for outcome in result.versions])
        result.deeds += (deed,)
    for booking in bookings:
        club.kitty.move(booking, into)
    person.deeds += (deed,)
    into.deeds += (deed,)
    return done
