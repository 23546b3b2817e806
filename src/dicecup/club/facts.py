"""What a club's book is made of: games, bookings and closed nights, each a fact with its versions.

A fact is the sum of its copies: what the club itself wrote down, and what each import brought. Its latest version
counts. So files may come in any order and any number of times, and to undo an import is to leave its copies out.
`Stamp`, `Version`, `About` and `Copy` are stored: add fields with defaults at the end.
"""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from copy import copy as shallow_copy
from datetime import date
from typing import Any, Generic, Literal, NamedTuple, Protocol, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.nights import Period
from dicecup.club.people import Person
from dicecup.club.settings import Prices

OWN = 0  # the holder of what the club wrote down itself; an import holds by its number in the history

Source = Literal["table", "entered", "imported"]
State = Literal["counts", "struck", "gone"]  # What is gone is shown nowhere, and is kept so that it stays gone.


class Stamp(NamedTuple):
    """Orders a fact's versions, and is the same in every club. `by` is the origin of the club that corrected it."""

    at: float
    step: int = 0
    by: str = ""

    def next(self, now: float, by: str = "") -> "Stamp":
        """Later than this, whatever the clock says."""
        return Stamp(now, 0, by) if now > self.at else Stamp(self.at, self.step + 1, by)


ROW = Stamp(0)  # of a row in somebody's sheet
UNDATED = Stamp(0, 1)  # of what an older release wrote down without its time


class Content(Protocol):
    """What a version says. Its people are names in a file or the log, and `Person`s in a club."""

    @property
    def night(self) -> date: ...

    @property
    def people(self) -> Sequence[Any]: ...

    @property
    def look(self) -> Hashable:
        """All that a row without an id can be known by."""

    def renamed(self, name: Callable[[Any], Any]) -> Any: ...


V = TypeVar("V", bound=Content)
W = TypeVar("W", bound=Content)


class Version(Struct, Generic[V], frozen=True, array_like=True, omit_defaults=True, gc=False):
    stamp: Stamp
    content: V
    state: State = "counts"
    note: str = ""


class About(Struct, frozen=True, omit_defaults=True, gc=False):
    """What holds for all of a copy's versions.

    A game has `prices` if its own club had any when it was first `written` down. If not, it can have `assumed` ones
    from a club that took it in. `named` is when a merge, or its undoing, last changed the names in it. A `native`
    one was first written down in this very club, before that moved here.
    """

    source: Source = "entered"
    game: str | None = None
    prices: Prices | None = None
    assumed: Prices | None = None
    written: float = 0
    named: float = 0
    native: bool = False


class Copy(Struct, Generic[V], frozen=True, array_like=True, omit_defaults=True, gc=False):
    """The first of its `ids` is the fact's, and the rest are others that it has had.

    An `anonymous` one came with no id, and is also known by what it says. One that only `amends` goes with the others.
    """

    versions: tuple[Version[V], ...]
    about: About = About()
    ids: tuple[str, ...] = ()
    anonymous: bool = False
    amends: bool = False
    holder: int = OWN

    def mapped(self, change: Callable[[V], W], **fields: Any) -> "Copy[W]":
        versions = tuple([Version(each.stamp, change(each.content), each.state, each.note) for each in self.versions])
        return replace(cast("Copy[W]", self), versions=versions, **fields)


class Fact(Struct, Generic[V], frozen=True, gc=False):
    """`held` are the copies that hold it, the most trusted first. `now` is its latest version, with merges applied."""

    id: int
    copies: tuple[Copy[V], ...]
    held: tuple[Copy[V], ...]
    versions: tuple[Version[V], ...]
    now: V
    state: State

    @property
    def struck(self) -> bool:
        return self.state != "counts"

    @property
    def stamp(self) -> Stamp:
        return self.versions[-1].stamp

    @property
    def is_own(self) -> bool:
        return self.held[0].holder == OWN

    @property
    def is_amended_here(self) -> bool:
        return any(copy.amends and copy.holder == OWN for copy in self.copies)

    @property
    def anonymous(self) -> bool:
        return all(copy.anonymous for copy in self.held)

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(id for copy in self.held for id in copy.ids))

    @property
    def ever(self) -> Iterator[Person]:
        """Everyone in any of its versions, as they were written down."""
        return (person for version in self.versions for person in version.content.people)

    @classmethod
    def of(cls, number: int, copies: tuple[Copy[V], ...], withdrawn: Container[int]) -> Self:
        """With no copy that holds it, it is gone."""
        held: tuple[Copy[V], ...]
        if len(copies) == 1 and copies[0].holder not in withdrawn and not copies[0].amends:
            held, versions = copies, copies[0].versions
        else:
            standing = sorted((copy for copy in copies if copy.holder not in withdrawn), key=_distrust)
            held = tuple(copy for copy in standing if not copy.amends)
            versions = _united(standing) if held else copies[0].versions
        last = versions[-1]
        return cls(number, copies, held, versions, merged(last.content), last.state if held else "gone")


def merged(content: V) -> V:
    """With whoever was merged into another replaced by that one."""
    for person in content.people:
        if person.into:
            return cast(V, content.renamed(lambda person: person.now))
    return content


def _distrust(copy: Copy[Any]) -> tuple[bool, bool, bool, float]:
    return copy.holder != OWN, not copy.about.native, copy.about.source == "imported", -copy.about.named


def _united(copies: list[Copy[V]]) -> tuple[Version[V], ...]:
    by_stamp = {version.stamp: version for copy in reversed(copies) for version in copy.versions}
    if any(not copy.amends and copy.about.source != "imported" for copy in copies) and len(by_stamp) > 1:
        by_stamp.pop(ROW, None)  # A row only repeats what is known at first hand.
    return tuple(by_stamp[stamp] for stamp in sorted(by_stamp))


F = TypeVar("F", bound=Fact[Any])


class Facts(Generic[F]):
    """A club's facts of one kind, numbered from 1 as they came."""

    def __init__(self, kind: type[F]) -> None:
        self._kind = kind
        self._all: list[F] = []
        self._by_night: dict[date, dict[int, F]] = {}
        self._withdrawn: frozenset[int] = frozenset()
        self.times = Counter[Person]()  # how many that count each person is in

    def __len__(self) -> int:
        return sum(map(len, self._by_night.values()))

    def __iter__(self) -> Iterator[F]:
        """Struck ones too."""
        return (fact for fact in self._all if fact.state != "gone")

    def __getitem__(self, number: int) -> F:
        return self._all[number - 1]

    def get(self, number: int) -> F | None:
        return self[number] if 0 < number <= len(self._all) and self[number].state != "gone" else None

    def held(self) -> Iterator[F]:
        """Also those that are gone, unless only undone imports had them."""
        return (fact for fact in self._all if fact.held)

    @property
    def next_number(self) -> int:
        return len(self._all) + 1

    def nights(self, period: Period) -> list[date]:
        return sorted(night for night in self._by_night if night in period)

    def on(self, night: date) -> list[F]:
        """A night's, in the order in which they came, struck ones too."""
        facts = self._by_night.get(night)
        return [facts[number] for number in sorted(facts)] if facts else []

    def counted(self, period: Period) -> list[F]:
        """Oldest first."""
        return [fact for night in self.nights(period) for fact in self.on(night) if fact.state == "counts"]

    def add(self, copy: Copy[Any], number: int = 0) -> F:
        """To the fact of that number, or else as a new one."""
        return self._put(number, (*self[number].copies, copy)) if number else self._put(self.next_number, (copy,))

    def share(self, number: int, holder: int) -> None:
        """Another import holds it as the last one does, which changes nothing else."""
        fact = self[number]
        copy = replace(fact.held[-1], holder=holder)
        self._all[number - 1] = fact = replace(fact, copies=(*fact.copies, copy), held=(*fact.held, copy))
        self._by_night[fact.now.night][number] = fact

    def amend(self, number: int, version: Version[Any], holder: int = OWN) -> None:
        self.add(Copy((version,), amends=True, holder=holder), number)

    def rewrite(self, number: int, change: Callable[[Any], Any]) -> None:
        """Changes every version, as if it had always been so."""
        self._put(number, tuple(copy.mapped(change) for copy in self[number].copies))

    def drop(self, number: int) -> None:
        """Nothing holds it any more."""
        self._put(number, tuple(replace(copy, amends=True) for copy in self[number].copies))

    def settle(self, withdrawn: frozenset[int] | None = None, numbers: Container[int] = ()) -> None:
        """Works out again the facts of these numbers, and those of imports that were taken back or stand again."""
        changed = frozenset() if withdrawn is None else self._withdrawn ^ withdrawn
        self._withdrawn ^= changed
        for fact in self._all:
            if fact.id in numbers or any(copy.holder in changed for copy in fact.copies):
                self._put(fact.id, fact.copies)

    def spare(self) -> Self:
        """One that can be changed without changing this."""
        other = shallow_copy(self)
        other._all, other.times = [*self._all], self.times.copy()
        other._by_night = {night: {**facts} for night, facts in self._by_night.items()}
        return other

    def _put(self, number: int, copies: tuple[Copy[Any], ...]) -> F:
        fact = self._kind.of(number, copies, self._withdrawn)
        if number > len(self._all):
            self._all.append(fact)
        else:
            self._take_out(self[number])
            self._all[number - 1] = fact
        if fact.state != "gone":
            self._by_night.setdefault(fact.now.night, {})[number] = fact
        if fact.state == "counts":
            times = self.times
            for person in fact.now.people:
                times[person] = times.get(person, 0) + 1
        return fact

    def _take_out(self, fact: F) -> None:
        if fact.state != "gone":
            del self._by_night[fact.now.night][fact.id]
            if not self._by_night[fact.now.night]:
                del self._by_night[fact.now.night]
        if fact.state == "counts":
            self.times.subtract(fact.now.people)
