"""Reads a sheet with no club behind it. A game is written as its day, its loser, and the others by their initials."""

import io
from collections import Counter
from datetime import date

import openpyxl
import pytest

from dicecup.cli.import_preview import doubt_line
from dicecup.club.importing.proposal import Choices
from dicecup.club.importing.read import ClubFacts, read_sheet
from dicecup.errors import DicecupError
from dicecup.words import LANGUAGES, explain, say

D5, D12 = date(2026, 3, 5), date(2026, 3, 12)
LIST, TICKS = "Datum;Verlierer;Spieler\n", "Datum;Verlierer;Eva;Finn;Gül\n"
HEADINGS = ["Datum", "Verlierer", "Spieler"]
FIRST, SECOND = [D5, "Eva", "Eva, Finn, Gül"], [D12, "Finn", "Eva, Finn"]
TWO = "5 E:FG, 12 F:E"


def reading(sheet, known=(), answers=(), currency=None, **choices):
    """Whatever it has to say can be said in each language."""
    club = ClubFacts("Europe/Berlin", list(known), currency, list(answers), date(2026, 12, 1))
    found = read_sheet(sheet.encode() if isinstance(sheet, str) else sheet, club, Choices(**choices))
    for language in LANGUAGES:
        assert all(say(f"import.note.{note.code}", language, **note.facts) for note in found.notes)
        assert all("sheet-" not in doubt_line(doubt, language) for doubt in found.doubts)
    return found


def read(sheet, known=(), **choices):
    found = reading(sheet, known, **choices)
    assert found.doubts == [], found.doubts
    return found


def doubts(sheet, known=(), **choices):
    return [
        (doubt.code.removeprefix("sheet-"), doubt.facts.get("line"))
        for doubt in reading(sheet, known, **choices).doubts
    ]


def refused(sheet, **choices):
    with pytest.raises(DicecupError) as refusal:
        reading(sheet, **choices)
    assert all(explain(refusal.value, language) != str(refusal.value) for language in LANGUAGES)
    return refusal.value


def short(found):
    def game(each):
        others = sorted(name[0] for name in each.players if name != each.loser)
        return f"{each.night.day} {each.loser[0]}:{''.join(others)}"

    assert {(each.night.year, each.night.month) for each in found.rows.games} == {(2026, 3)}
    return ", ".join(map(game, found.rows.games))


def people(found):
    return sorted({name for game in found.rows.games for name in game.players})


def losses(found):
    return Counter(game.loser for game in found.rows.games)


def owed(found):
    debts = {}
    for each in found.rows.sums:
        debts[each.name] = debts.get(each.name, 0) + (-each.cents if each.kind == "payment" else each.cents)
    return debts


def notes(found):
    return {note.code: note.facts for note in found.notes}


def changed(data, change):
    """A workbook, after something was done to its first sheet."""
    book = openpyxl.load_workbook(io.BytesIO(data))
    change(book.active)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
