"""Which rows of a sheet with a column "Game" are of a game that the club counts."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from dicecup.club.importing.proposal import ProposedGame
from dicecup.club.people import key_of
from dicecup.games.catalogue import RULEBOOKS
from dicecup.sheets.grid import Cell, shown, text_of
from dicecup.words import LANGUAGES, topic_texts

EVERY_GAME = "all"
# The column often numbers the night's games.
_NUMBERING = re.compile(r"\d+(?:st|nd|rd|th)?|\b(?:spiel|runde|partie|game|round|nr|no|finale?|revanche|[ivx]+)\b|\W")
_NO_DICE = re.compile(
    r"(?:darts?|crib(?:bage)?|skat|poker|pool|billard|kicker|kegeln|bowling|euchre|doppelkopf|doko|schafkopf|uno)$"
)


@lru_cache(maxsize=64)
def game_named(cell: Cell) -> str | None:
    """Schocken is `schock`. None for a game that dicecup does not know."""
    letters = _letters(text_of(cell))
    for game in RULEBOOKS:
        names = [game, *(topic_texts(language, "games")[f"game.{game}.name"] for language in LANGUAGES)]
        if letters.startswith(tuple(map(_letters, names))):
            return game
    return None


@lru_cache(maxsize=1024)
def kind_of(cell: Cell) -> str:
    """What the spellings of one game share; nothing for a cell that names none."""
    return game_named(cell) or _NUMBERING.sub("", key_of(text_of(cell)[:80]))


def is_no_dice_game(name: str) -> bool:
    return bool(_NO_DICE.match(_NUMBERING.sub("", key_of(name))))


def propose_games(cells: Iterable[tuple[Cell, int]], chosen: list[str] | None) -> tuple[list[ProposedGame], bool]:
    """Each game that is named, the commonest first, and whether it is in doubt which of them count."""
    rows: Counter[str] = Counter()
    names: dict[str, str] = {}
    for cell, times in cells:
        if kind := kind_of(cell):
            rows[kind] += times
            names.setdefault(kind, shown(cell))
    foreign = [kind for kind in rows if kind not in RULEBOOKS]
    in_doubt = chosen is None and bool(foreign) and (len(rows) > 1 or bool(_NO_DICE.match(foreign[0])))
    if chosen is None or EVERY_GAME in chosen:
        wanted = set(rows) - set(foreign if in_doubt else [])
    else:
        wanted = {kind_of(name) for listed in chosen for name in (listed, *listed.split(","))}
    return [ProposedGame(names[kind], times, kind in wanted) for kind, times in rows.most_common()], in_doubt


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, key_of(text[:80])))
