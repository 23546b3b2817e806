"""A club's people, found by the name they have or by one they had."""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import lru_cache
from itertools import count

from msgspec import Struct

from dicecup.errors import DicecupError
from dicecup.names import MAX_NAME_LENGTH, clean_name, loose_key, name_key, normalised

MAX_PEOPLE = 2_000

# The same few names come up in every row and entry, and working out a key is slow.
key_of = lru_cache(maxsize=4 * MAX_PEOPLE)(loose_key)
logged_key = lru_cache(maxsize=4 * MAX_PEOPLE)(name_key)


def tidy(name: str, longest: int = MAX_NAME_LENGTH) -> str:
    """A name as a club keeps it: one Unicode form and single spaces, as it would come back from a spreadsheet."""
    return clean_name(evened(name), longest)


def evened(name: str) -> str:
    return normalised("NFC", " ".join(name.split()))


# With `gc=False`, garbage collections also pass over every result's tuple of players.
class Person(Struct, eq=False, gc=False):
    """A merge leaves what is written down as it is, and only says whom this one has gone `into`."""

    name: str
    number: int
    into: "Person | None" = None

    @property
    def now(self) -> "Person":
        return self.into.now if self.into else self


class People:
    """What is typed finds a person loosely. What is logged finds them exactly, as a log may hold O'Neil and O’Neil."""

    def __init__(self) -> None:
        self._by_key: dict[str, Person] = {}
        self._key_by_loose_key: dict[str, str] = {}
        self._all: list[Person] = []

    def __iter__(self) -> Iterator[Person]:
        return iter(dict.fromkeys(self._by_key.values()))

    def spare(self) -> "People":
        """One that can meet new people without changing this."""
        other = People()
        other._by_key, other._key_by_loose_key, other._all = {**self._by_key}, {**self._key_by_loose_key}, [*self._all]
        return other

    def numbered(self, number: int) -> Person | None:
        return self._all[number].now if number < len(self._all) else None

    def find(self, name: str) -> Person | None:
        """Whoever has this name, or else had it last."""
        return self._by_key.get(logged_key(name)) or self._by_key.get(self._key_by_loose_key.get(key_of(name), ""))

    def called(self, name: str) -> Person | None:
        """Whoever has this name now."""
        person = self.find(name)
        return person if person and key_of(person.name) == key_of(name) else None

    def get(self, name: str) -> Person:
        person = self.find(name)
        if person is None:
            raise DicecupError("person-not-found", name=name)
        return person

    def names(self) -> list[str]:
        """Every name that finds someone, as it is compared."""
        return list(self._by_key)

    def former_names(self) -> dict[str, str]:
        """From each name that was given up, as it is compared, to the one that its owner has now."""
        return {key: person.name for key, person in self._by_key.items() if key != logged_key(person.name)}

    def directory(self, members: Container[Person]) -> Callable[[str], str | None]:
        """Gives the present name of the member who has or had a name. It does not follow later changes."""
        names = {key: person.name for key, person in self._by_key.items() if person in members}
        keys = dict(self._key_by_loose_key)
        return lambda name: names.get(logged_key(name)) or names.get(keys.get(key_of(name), ""))

    def add(self, name: str) -> Person:
        self._all.append(person := Person(evened(name), len(self._all)))
        self.rename(person, person.name)
        return person

    def enlist(self, name: str) -> Person:
        """The person who has this name now, who is new if nobody has."""
        return self.logged_as(name) or self.add(name)

    def meet(self, name: str) -> Person:
        """The person of this name, who is a new guest if nobody ever had it."""
        return self._by_key.get(logged_key(name)) or self.add(name)

    def seat(self, names: Sequence[str]) -> tuple[Person, ...]:
        """A different person for each name: two names of one person at one table turn out to be two people."""
        seated = [self.logged_as(name) for name in names]
        for seat, name in enumerate(names):
            if seated[seat] is None:
                former = self._by_key.get(logged_key(name))
                seated[seat] = former if former and former not in seated else self.add(name)
        return tuple(person for person in seated if person)

    def rename(self, person: Person, name: str) -> None:
        person.name = name
        self.alias(person, name)

    def alias(self, person: Person, name: str) -> None:
        self._by_key[logged_key(name)] = person
        self._key_by_loose_key[key_of(name)] = logged_key(name)

    def step_aside(self, person: Person) -> None:
        """Gives someone a name such as "Zoe (2)", so that theirs can go to another."""
        spare = (f"{person.name[: MAX_NAME_LENGTH - len(str(n)) - 3].rstrip()} ({n})" for n in count(2))
        self.rename(person, next(name for name in spare if not self.find(name)))

    def names_of(self, person: Person) -> list[str]:
        return [key for key, found in self._by_key.items() if found is person]

    def forget(self, name: str) -> None:
        self._by_key.pop(logged_key(name), None)

    def knows(self, name: str) -> bool:
        return logged_key(name) in self._by_key

    def merge(self, person: Person, into: Person) -> None:
        person.into = into
        self._by_key = {key: into if found is person else found for key, found in self._by_key.items()}

    def part(self, person: Person, names: Sequence[str]) -> None:
        """Undoes a merge. They get back those of their `names` that nobody has taken since."""
        into, person.into = person.into, None
        for name in names:
            if self.find(name) is into and self.logged_as(name) is None:
                self.alias(person, name)
        if self.find(person.name) is not person:
            self.step_aside(person)

    def check_room(self, newcomers: int) -> None:
        if newcomers and len(self._by_key) + newcomers > MAX_PEOPLE:
            raise DicecupError("club-too-many-people", most=MAX_PEOPLE)

    def logged_as(self, name: str) -> Person | None:
        person = self._by_key.get(logged_key(name))
        return person if person and logged_key(person.name) == logged_key(name) else None
