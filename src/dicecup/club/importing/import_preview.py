"""What an import says of itself before it is done."""

import re
import unicodedata
from datetime import date
from difflib import get_close_matches

from msgspec import Struct

from dicecup.club.exchange.summary import SampleGame
from dicecup.club.importing.proposal import Note, SheetProposal
from dicecup.club.people import key_of

_MOST_COMPARED = 100
_CLOSE = 0.85


class Preview(Struct):
    """`games` and `bookings` are new, and `known` games are in the club already. `notes` name what is left out.

    `alike` goes from a new name to one that may be the same person's. dicecup's own files need no `proposal`.
    """

    games: int
    known: int
    first: date | None
    last: date | None
    new_people: list[str]
    sample: list[SampleGame]
    sheets: list[str] = []
    unused_columns: list[str] = []
    rows_without_game: int = 0
    bookings: int = 0
    changes: bool = False
    notes: list[Note] = []
    alike: dict[str, str] = {}
    proposal: SheetProposal | None = None


def look_alikes(new: list[str], old: list[str]) -> dict[str, str]:
    """Juergen may be Jürgen, and Ben may be Ben Meier. Of two new names, the later is held against the earlier."""
    names = {_plain(name): name for name in old[: 3 * _MOST_COMPARED]}
    alike = {}
    for name in new[:_MOST_COMPARED]:
        plain = _plain(name)
        longer = [other for other in names if other.startswith(f"{plain} ") or plain.startswith(f"{other} ")]
        if found := get_close_matches(plain, names, 1, _CLOSE) or longer:
            alike[name] = names[found[0]]
        else:
            names[plain] = name
    return alike


def _plain(name: str) -> str:
    letters = "".join(char for char in unicodedata.normalize("NFD", key_of(name)) if not unicodedata.combining(char))
    return re.sub("(?<=[aou])e", "", letters)
