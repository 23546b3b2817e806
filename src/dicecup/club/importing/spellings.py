"""Which person each name in a file stands for."""

import re
from functools import cache, partial
from itertools import chain
from unicodedata import is_normalized

from dicecup.club.importing.marks import ABSENT, is_blank, is_called_off, mark_of
from dicecup.club.importing.player_lists import split_names
from dicecup.club.people import key_of, tidy
from dicecup.errors import DicecupError
from dicecup.sheets.grid import shown

# A note after a name: "Uwe (Gast)", "Ben ab 21 Uhr".
_NOTE = re.compile(r"(?<=\S) ?(?:\([^()]*+\)|\[[^][]*+\]|(?<![*?.])[*?.]++|(?<= )(?:ab|bis|from|until|till) \d.*)$")
_REMARK = re.compile(r"\b(?:gast|guest|neu|new|spät\w*|verspätet|late|fahrer|driver|uhr|[ap]m|ab|bis|until)\b|\d:\d\d")
_BYES = {"freilos", "spielfrei", "bye"}
_NO_NAME = re.compile(r"\?+|#[\w/]+[!?]?|n/a|tbd|unbekannt|unknown|unentschieden|remis|draw|tie|keiner|niemand|alle?")
_NEEDS_CARE = re.compile(r'["([;\n]')
_LONGEST_NOTED = 200


class Spellings:
    """Gives each person one spelling: the first that is met, until `best` is asked.

    `losers` are whole names, as the club's are. In one of dicecup's own exports a name `is_exact`, whatever it is.
    """

    def __init__(self, known: set[str], losers: set[str], chosen: dict[str, str], is_exact: bool) -> None:
        self.read_as: dict[str, str] = {}
        self.away: set[str] = set()
        self.met: set[str] = set()
        self.one, self.cut = cache(self._one), cache(self._cut)
        self._between_commas = cache(partial(self._listed, is_all=False))
        self._chosen = {key_of(name): tidy(person) for name, person in chosen.items()}
        self._sure, self._is_exact = known | self._chosen.keys(), is_exact
        self._whole = self._sure | set(map(key_of, losers))
        self._has_commas = any("," in name for name in self._whole)
        self._spelled: dict[str, list[str]] = {}

    def people(self, cell: str) -> list[str]:
        """Those in a list of names. Lists differ from row to row, but what stands between their commas does not."""
        if "," not in cell or self._has_commas or _NEEDS_CARE.search(cell):
            return self._listed(cell)
        return list(chain.from_iterable(map(self._between_commas, cell.split(","))))

    def is_bye(self, name: str) -> bool:
        """Or anything else that says in place of a name that there was no game."""
        return (key_of(name) in _BYES or is_called_off(name)) and not self._is_exact and key_of(name) not in self._sure

    def best(self) -> dict[str, str]:
        """Of "ANNA", "anna" and "Anna", the last is the name."""
        return {names[0]: min(names, key=_oddness) for names in self._spelled.values()}

    def noted(self) -> dict[str, str]:
        """From each new name with a note, such as "Eva (Köln)", to the person who goes by it without."""
        bare = {names[0]: _without_note(names[0])[0] for key, names in self._spelled.items() if key not in self._sure}
        others = set() if self._is_exact else self._sure | self._spelled.keys()
        return {name: other for name, other in bare.items() if other != name and key_of(other) in others}

    def _listed(self, cell: str, is_all: bool = True) -> list[str]:
        return [person for name in split_names(cell, self._whole, is_all) for person in self.one(name)]

    def _cut(self, cell: str) -> list[str]:
        """Those in a cell that should hold one name."""
        return [
            each for name in ([cell] if self._is_exact else split_names(cell, self._sure)) for each in self.one(name)
        ]

    def _one(self, name: str) -> list[str]:
        """The person, or nobody: for a dash, a bye, or someone who is listed only to say that they were away."""
        is_sure = self._is_exact or key_of(name) in self._sure
        if not name or (is_blank(name) and not is_sure):
            return []
        bare, note = (name, "") if is_sure else _without_note(name)
        self.met |= {key_of(name), key_of(bare)}
        if (len(note) > 2 and note in ABSENT) or self.is_bye(bare):
            self.away.add(shown(name))
            return []
        if not is_sure and _NO_NAME.fullmatch(key_of(name)):
            raise DicecupError("sheet-no-person", name=shown(name))
        person = bare if _REMARK.search(note) else name
        try:
            person = tidy(self._chosen.get(key_of(person), person))
        except DicecupError:
            raise DicecupError("sheet-name", name=shown(name)) from None
        if key_of(person) != key_of(name):
            self.read_as[shown(name)] = person
        spellings = self._spelled.setdefault(key_of(person), [])
        spellings.append(person)
        return spellings[:1]


def _oddness(name: str) -> tuple[bool, bool]:
    return name.islower() or name.isupper(), not is_normalized("NFKC", name)


def _without_note(name: str) -> tuple[str, str]:
    note = _NOTE.search(name) if len(name) < _LONGEST_NOTED else None
    return (name[: note.start()], mark_of(note[0].strip(" ()[]"))) if note else (name, "")
