"""A kitty's sheet lists the charges for lost games. Where the club has those games too, it charges them only once."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from dicecup.club.bookings import Note
from dicecup.club.club import Club
from dicecup.club.facts import Fact, merged
from dicecup.club.results import Result

OF_A_GAME = ("game", "half")


def repeats(club: Club) -> set[int]:
    """The bookings that only repeat a game's charge, as it is or as it was before a correction.

    Those that came together with their game, or were there with it before release 1.2, were shown beside it, and stay.
    """
    listed = [booking for booking in club.bookings if booking.now.kind in OF_A_GAME]
    priced = [result for result in club.results.held() if result.prices] if listed else []
    found: set[int] = set()
    for arrival in {_arrival(club, booking) for booking in listed}:
        charges = Charges(result for result in priced if _arrival(club, result) != arrival)
        bookings = (booking for booking in listed if _arrival(club, booking) == arrival)
        found |= {each.id for each in bookings if charges.take(each.ids[0], _in_names(each.now))}
    return found


def charge_id(game_id: str, place: int) -> str:
    """Of a game's first, second or third charge, counted from the end."""
    return f"{game_id}/{place}"


class Charges:
    """Those that some games have, or ever had."""

    def __init__(self, results: Iterable[Result]) -> None:
        self._ids: set[str] = set()
        self._left = Counter[Hashable]()
        for result in results:
            self._ids.update(result.ids)
            ever = Counter[Hashable]()
            for outcome in (merged(version.content) for version in result.versions):
                charges = outcome.charges(result.prices) if result.prices else []
                ever |= Counter(Note(outcome.night, (who.name,), kind, cents).look for who, kind, cents in charges)
            self._left.update(ever)

    def take(self, id: str, note: Note[str]) -> bool:
        """Whether this is one of them. A row with no id goes by what it says, and each stands for one row only."""
        game_id, has_id, _ = id.rpartition("/")
        if has_id:
            return game_id in self._ids
        self._left[note.look] -= 1
        return self._left[note.look] >= 0


def _in_names(note: Note[Any]) -> Note[str]:
    return note.renamed(lambda person: person.name)


def _arrival(club: Club, fact: Fact[Any]) -> int:
    """The import that first brought its money."""
    priced = [copy for copy in fact.held if copy.about.prices or copy.about.assumed]
    first = min(copy.holder for copy in priced or fact.held)
    return first if first > club.older_history else 0
