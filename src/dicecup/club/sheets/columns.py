"""What a sheet's headings mean, in English and German."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dicecup.club.people import key_of
from dicecup.club.sheets.grid import Cell, shown, text_of
from dicecup.errors import DicecupError

# Of two headings for the same thing, the earlier one here counts: "Tag" beside "Datum" is the weekday.
_HEADINGS = {
    "date": "date, datum, game date, spieldatum, date time, played on, night, abend, spielabend, day, tag, spieltag, "
    "when, wann, timestamp, zeitstempel",
    "loser": "loser, verlierer, verliererin, verlierer in, looser, lost, verloren, who lost, lost by, verloren hat",
    "players": "players, player, player s, spieler, spielerin, spielerinnen, spieler in, spieler innen, mitspieler, "
    "mitspielende, spielende, teilnehmer, teilnehmerinnen, teilnehmer innen, teilnehmende, participants, participant, "
    "who played, names, namen, name, present, anwesend, anwesende, dabei",
    "game": "game, spiel, spielart",
    "time": "time, uhrzeit, zeit",
    "other": "note, notes, comment, comments, remark, remarks, notiz, notizen, bemerkung, bemerkungen, kommentar, "
    "anmerkung, no, nr, number, nummer, id, round, rounds, runde, runden, paid, bezahlt, bought, total, sum, summe, "
    "gesamt, count, anzahl, place, location, venue, ort, lokal, kneipe, stake, einsatz, winner, gewinner, sieger, "
    "weekday, wochentag, season, saison, year, jahr, month, monat, schock aus, five of a kind, ended, beendet, "
    "round paid, runde bezahlt, gezahlt, done, erledigt, ok",
}
_MEANINGS = {
    heading: (meaning, rank)
    for meaning, headings in _HEADINGS.items()
    for rank, heading in enumerate(headings.split(", "))
}
_NOT_WORDS = re.compile(r"[\W\d_]+")
_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_PRESENT = {
    "x",
    "1",
    "y",
    "yes",
    "j",
    "ja",
    "true",
    "wahr",
    "✓",
    "✔",
    "✅",
    "☑",
    "☒",
    "✗",
    "✘",
    "×",
    "•",
    "dabei",
    "da",
}
_ABSENT = {"", "0", "-", "–", "—", "n", "no", "nein", "false", "falsch", "☐"}


@dataclass(frozen=True, slots=True)
class Columns:
    """Where things are in a row. `spare` columns have a heading that may be a person's name."""

    headings: list[str]
    date: int
    loser: int
    players: list[int]
    game: int | None
    time: int | None
    spare: list[int]


def meanings(cells: Sequence[Cell]) -> dict[str, list[int]]:
    """The columns of each meaning in a row of headings, the best heading first."""
    known = [(*found, column) for column, cell in enumerate(cells) if (found := _meaning(cell))]
    columns: dict[str, list[int]] = {}
    for meaning, _, column in sorted(known):
        columns.setdefault(meaning, []).append(column)
    return columns


def is_heading(cells: Sequence[Cell]) -> bool:
    return {"date", "loser"} <= meanings(cells).keys()


def read_headings(cells: Sequence[Cell]) -> Columns:
    found = meanings(cells)
    for meaning in ("date", "loser"):
        best, *others = found[meaning]
        if others and _meaning(cells[others[0]]) == _meaning(cells[best]):
            raise DicecupError("sheet-column-twice", heading=shown(cells[best]))
    # "Spieler 1" and "Spieler 2" are one list, but a "Name" beside them is something else.
    players = found.get("players", [])
    numbered = [column for column in players if any(char.isdigit() for char in text_of(cells[column]))]
    players = numbered or [column for column in players if _meaning(cells[column]) == _meaning(cells[players[0]])]
    known = {column for columns in found.values() for column in columns}
    return Columns(
        headings=[text_of(cell) for cell in cells],
        date=found["date"][0],
        loser=found["loser"][0],
        players=sorted(players),
        game=found["game"][0] if "game" in found else None,
        time=found["time"][0] if "time" in found else None,
        spare=[column for column, cell in enumerate(cells) if text_of(cell) and column not in known],
    )


def is_blank(cell: Cell) -> bool:
    return text_of(cell) in {"", "-", "–", "—"}


def read_mark(cell: Cell, person: str) -> bool | None:
    """Whether a cell in a person's own column says that they played; None if it is no such mark."""
    mark = key_of(text_of(cell))
    if mark in _PRESENT or mark == key_of(person):
        return True
    return False if mark in _ABSENT else None


def _meaning(cell: Cell) -> tuple[str, int] | None:
    if not isinstance(cell, str) or len(cell) > 80:
        return None
    return _MEANINGS.get(_NOT_WORDS.sub(" ", _IN_BRACKETS.sub("", key_of(cell))).strip())
