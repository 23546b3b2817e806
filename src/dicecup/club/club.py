"""All that a club holds. `log/fold.py` makes it from the log, and the modules of changes decide what may go in."""

from collections.abc import Callable
from copy import copy
from datetime import date
from typing import Any, NamedTuple

from msgspec.structs import replace

from dicecup.club.bookings import Booking, ClosedNight, Closing
from dicecup.club.events import Adopted, Keyed, Part
from dicecup.club.facts import OWN, Facts
from dicecup.club.history import Import, Merge
from dicecup.club.nights import Period, end_of, next_month, night_at
from dicecup.club.people import People, Person
from dicecup.club.regulars import FROM_THE_START, Regulars
from dicecup.club.results import Outcome, Result
from dicecup.club.settings import Fines, PriceChange, Prices, Settings


class SetUp(NamedTuple):
    """The settings from then on, as the club chose them or took them from a file."""

    at: float
    settings: Settings
    holder: int = OWN
    adopted: Adopted | None = None


class Club:
    def __init__(self) -> None:
        self.version = 0
        self.origin = ""
        self.latest = 0.0  # the latest time in the log, which stands in where an older release stored none
        self.settings = Settings(name="")
        self.set_ups: tuple[SetUp, ...] = ()
        self.price_changes: list[PriceChange] = []
        self.currency: str | None = None  # It outlasts turning the kitty off.
        self.people = People()
        self.regulars = Regulars()
        self.results = Facts(Result)
        self.bookings = Facts(Booking)
        self.closings = Facts(ClosedNight)
        self.history: list[Import | Merge] = []
        self.parts: dict[str, tuple[int, Part]] = {}  # of a file that is on its way in, each with its entry
        self.older_history = 0  # how much of it releases up to 1.1.0 wrote
        self.without_halves: set[int] = set()  # the results whose halves are still only in their records
        self.links: list[Keyed] = []
        self.tables: set[str] = set()
        self.open_tables: dict[str, float] = {}  # those whose games still count, with the time of their opening
        # The numbers of facts by what their senders call them: a table and its game, or a table, if any, and an id.
        self.table_games: dict[tuple[str, int], int] = {}
        self.entered: dict[str, int] = {}
        self.booked: dict[tuple[str | None, str], int] = {}

    def spare(self) -> "Club":
        """One on which an import can be tried out."""
        other = copy(self)
        other.people, other.regulars, other.history = self.people.spare(), self.regulars.spare(), [*self.history]
        other.results, other.bookings = self.results.spare(), self.bookings.spare()
        other.closings = self.closings.spare()
        return other

    def tonight(self, now: float) -> date:
        return night_at(now, self.settings.zone)

    def imports(self) -> list[Import]:
        """Those that stand, oldest first."""
        return [done for done in self.history if isinstance(done, Import) and done.undone is None]

    def answers(self) -> list[dict[str, Any]]:
        """What was said about the sheets that stand."""
        return [done.answers for done in self.imports() if done.answers]

    def belongs(self, person: Person) -> bool:
        """A guest with no game or money left is off the list, and their name is free."""
        if self.results.times[person] or self.bookings.times[person] or person in self.regulars:
            return True
        charged_nights = (each.now.night for each in self.closings.counted(Period()) if not each.now.listed)
        return bool(self.regulars.turns(person)) and (
            self.has_had_dues or any(self.regulars.on(person, night) for night in charged_nights)
        )

    def members(self) -> list[Person]:
        return [person for person in self.people if self.belongs(person)]

    def directory(self) -> Callable[[str], str | None]:
        return self.people.directory({*self.members()})

    def written_down(self) -> set[Person]:
        """Everyone in any version of a game or booking, struck or not."""
        return {person for facts in (self.results, self.bookings) for fact in facts for person in fact.ever}

    def present(self, night: date) -> list[Person]:
        """Those who played that night: the latest game's first, as they sat."""
        games = [result for result in reversed(self.results.on(night)) if not result.struck]
        return list(dict.fromkeys(person for result in games for person in result.now.players))

    def closing(self, night: date) -> Closing | None:
        """If the night is closed."""
        return next((each.now for each in self.closings.on(night) if not each.struck), None)

    def usual_since(self, now: float, regular: bool) -> date:
        """A club names its first regulars late. Once that would charge anyone for the past, a change is tonight's."""
        tonight = self.tonight(now)
        has_charged = len(self.closings) or any(month < tonight.replace(day=1) for month in self.dues(tonight))
        return FROM_THE_START if regular and not has_charged else tonight

    @property
    def has_had_dues(self) -> bool:
        return any(change.fines and change.fines.dues for change in self.price_changes)

    def holds_money(self) -> bool:
        """Whether any sum is written down, even one that is struck and so may count again."""
        sums = [booking.now.cents for booking in self.bookings] + [each.now.cents for each in self.closings]
        return self.has_had_dues or any(sums) or any(result.prices for result in self.results)

    def dues(self, tonight: date) -> dict[date, int]:
        """By the first day of each month that has any. A month's last price holds for all of it."""
        months: dict[date, int] = {}
        changes = self.price_changes if self.has_had_dues else []
        starts = [self.tonight(change.at).replace(day=1) for change in changes]
        for change, month, last in zip(changes, starts, [*starts[1:], tonight], strict=False):
            while change.fines and month <= min(last, tonight):
                months[month], month = change.fines.dues, next_month(month)
        return {month: cents for month, cents in months.items() if cents}

    def fines_of(self, night: date, written: float = 0) -> Fines | None:
        """The prices for what happened on a night. The first ones also hold for all that was `written` since theirs."""
        until = min(end_of(night, self.settings.zone), written or float("inf"))
        if earlier := [change for change in self.price_changes if change.at <= until]:
            return earlier[-1].fines
        first = self.price_changes[0] if self.price_changes else None
        return first.fines if first and self.tonight(first.at) <= max(night, self.tonight(written)) else None

    def prices_at(self, at: float) -> Prices | None:
        """What a game cost that ended then."""
        fines = self.fines_of(self.tonight(at), at)
        return fines.prices if fines else None

    def set_up(self, *new: SetUp) -> None:
        """Works the settings and prices out again, with these and without those of imports that were undone."""
        self.set_ups += new
        old_zone, self.price_changes = self.settings.zone, []
        for each in self.standing_set_ups():
            if each.adopted and each.adopted.prices:
                self.price_changes = [*each.adopted.prices]
            elif each.settings.fines != (self.price_changes[-1].fines if self.price_changes else None):
                self.price_changes.append(PriceChange(each.at, each.settings.fines))
            self.settings = each.settings
        self.currency = self.settings.fines.currency if self.settings.fines else self.currency
        if self.settings.zone != old_zone:
            self._move_to_zone(old_zone)

    def standing_set_ups(self) -> list[SetUp]:
        return [each for each in self.set_ups if each.holder == OWN or self.history[each.holder - 1].undone is None]

    def _move_to_zone(self, old_zone: str) -> None:
        """A wrong zone has put games on the wrong night; those that were moved by hand stay where they were put."""
        for result in list(self.results):
            if result.ended is not None and result.now.night == night_at(result.ended, old_zone):
                old, new = result.now.night, self.tonight(result.ended)

                def moved(outcome: Outcome[Person], old: date = old, new: date = new) -> Outcome[Person]:
                    return replace(outcome, night=new) if outcome.night == old else outcome

                self.results.rewrite(result.id, moved)
