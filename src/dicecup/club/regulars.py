"""Who is a regular, from when until when."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from dicecup.club.facts import OWN
from dicecup.club.people import Person

FROM_THE_START = date.min


class _Word(NamedTuple):
    """From this night on, it overrides all that was said before."""

    since: date
    regular: bool
    holder: int


class Regulars:
    def __init__(self) -> None:
        self.withdrawn: frozenset[int] = frozenset()  # the imports whose word does not count
        self._said: dict[Person, tuple[_Word | Person, ...]] = {}  # a person there was merged into this one

    def __iter__(self) -> Iterator[Person]:
        """Everyone who is or was one."""
        return (person for person in self._said if not person.into and self.turns(person))

    def __contains__(self, person: Person) -> bool:
        return self.on(person, date.max)

    def say(self, person: Person, since: date, regular: bool, holder: int = OWN) -> None:
        self._said[person] = (*self._said.get(person, ()), _Word(since, regular, holder))

    def merge(self, person: Person, into: Person) -> None:
        self._said[into] = (*self._said.get(into, ()), person)

    def part(self, person: Person, into: Person) -> None:
        self._said[into] = tuple(word for word in self._said[into] if word is not person)

    def on(self, person: Person, night: date) -> bool:
        for word in reversed(self._said.get(person, ())):
            if isinstance(word, Person):
                if self.on(word, night):
                    return True
            elif word.since <= night and word.holder not in self.withdrawn:
                return word.regular
        return False

    def turns(self, person: Person) -> list[date]:
        """The nights on which they became a regular and ceased to be one, by turns."""
        turns: list[date] = []
        for night in sorted({word.since for word in self._words(person)}):
            if self.on(person, night) != len(turns) % 2:
                turns.append(night)
        return turns

    @property
    def were_named_here(self) -> bool:
        return any(word.holder == OWN for person in self for word in self._words(person))

    def spare(self) -> "Regulars":
        """One that can be changed without changing this."""
        other = Regulars()
        other.withdrawn, other._said = self.withdrawn, {**self._said}
        return other

    def _words(self, person: Person) -> Iterator[_Word]:
        for word in self._said.get(person, ()):
            yield from self._words(word) if isinstance(word, Person) else (word,)
