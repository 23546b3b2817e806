"""Which person each name in a file stands for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from dicecup.club.importing.marks import ABSENT, mark_of
from dicecup.club.importing.player_lists import NOTE, NameSplitter, quoted_names
from dicecup.club.people import key_of, tidy
from dicecup.errors import DicecupError
from dicecup.sheets.grid import shown

_REMARK = re.compile(r"\b(?:gast|guest|neu|new|spät\w*|verspätet|late|fahrer|driver|uhr|[ap]m|ab|bis|until)\b|\d:\d\d")
# What tells two people of one name apart: an initial, a number, or their age or size.
_SURNAME = re.compile(r"\w{1,2}|jun(?:ior)?|sen(?:ior)?|(?:der |die )?(?:gross|klein|alt|jung)e?|big|little|old|young")
_MAY_HAVE_NOTE = re.compile(r'[(["*?]')
_LONGEST_NOTED = 200


class Spellings:
    """`lineups` are the cells that name one game's people. They are gone through only if some name has a note."""

    def __init__(
        self, known: set[str], losers: set[str], lineups: Iterable[Sequence[str]], chosen: dict[str, str]
    ) -> None:
        self.splitter = NameSplitter(known | losers)
        self.known = known
        self.read_as: dict[str, str] = {}
        self.away: set[str] = set()
        self._chosen = {key_of(name): tidy(person) for name, person in chosen.items()}
        self._whole = set(known)
        self._plain = set(known)
        self._keys: dict[str, str] = {}
        self._spelled: dict[str, str] = {}
        for cells in lineups:
            self._look_at(cells)

    def key(self, name: str) -> str:
        """Nothing for someone who is listed only to say that they were away."""
        if name not in self._keys:
            person = self._person(name)
            try:
                self._spelled[name] = person and tidy(person)
            except DicecupError:
                raise DicecupError("sheet-name", name=shown(name)) from None
            self._keys[name] = key_of(self._spelled[name])
            if not person:
                self.away.add(shown(name))
            elif self._keys[name] != key_of(name):
                self.read_as[shown(name)] = self._spelled[name]
        return self._keys[name]

    def has_met(self, name: str) -> bool:
        return any(key_of(name) in (key_of(met), key_of(_without_note(met)[0])) for met in self._keys)

    def names(self, times: Counter[str]) -> dict[str, str]:
        """Each key spelled out. Of "ANNA", "anna" and "Anna" the last is the name; of two like that, the commoner."""
        spelled = [self._spelled[name] for name, _ in times.most_common() if self._keys[name]]
        names: dict[str, str] = {}
        for name in sorted(spelled, key=lambda name: name.islower() or name.isupper()):
            names.setdefault(key_of(name), name)
        return names

    def _look_at(self, cells: Sequence[str]) -> None:
        self._whole.update(key_of(name) for cell in cells for name in quoted_names(cell))
        keys = {key_of(name) for cell in cells for name in self.splitter.split(cell)}
        self._plain |= keys
        # "Anna" and "Anna (Köln)" at one table are two people.
        bare = {key: _without_note(key)[0] for key in keys}
        times = Counter(bare.values())
        self._whole.update(key for key in keys if times[bare[key]] > 1 and not _REMARK.search(_without_note(key)[1]))

    def _person(self, name: str) -> str:
        if key_of(name) in self._chosen:
            return self._chosen[key_of(name)]
        bare, note = _without_note(name)
        if not note or key_of(name) in self._whole:
            return name
        if len(note) > 2 and note in ABSENT:
            return ""
        if _REMARK.search(note) or (key_of(bare) in self._plain and not _SURNAME.fullmatch(note)):
            return self._chosen.get(key_of(bare), bare)
        return name


def has_note(cell: str) -> bool:
    """Quick, and too ready to say yes."""
    return bool(_MAY_HAVE_NOTE.search(cell))


def _without_note(name: str) -> tuple[str, str]:
    note = NOTE.search(name) if len(name) < _LONGEST_NOTED else None
    return (name[: note.start()], mark_of(note[0].strip(" ()[]"))) if note else (name, "")
