"""What people put in a cell in place of a word: ticks, crosses, strokes, amounts and ditto marks."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from dicecup.club.people import key_of
from dicecup.sheets.grid import Cell, text_of


def _marks(text: str) -> frozenset[str]:
    return frozenset(map(key_of, text.split(", ")))


TICKS = _marks("✓, ✔, ✅, ☑, √, 🗸")
# Alone, a cross says "here". Beside ticks it says the opposite.
CROSSES = _marks("x, ✗, ✘, ×, ✕, ✖, ☒, ❌, ❎, 👎")
YES = TICKS | _marks("1, y, yes, j, ja, true, wahr, •, ●, +, ok, oui, si, 👍, 🟢")
WON = _marks("won, win, gewonnen, sieg, w, 🏆")
PLAYED = YES | WON | _marks("dabei, da, anwesend, anw, present, here, played, gespielt, 🎲, 🙋")
NO = {""} | _marks("0, -, --, n, no, nein, false, falsch, ☐, non, nee, ➖, ⬜")
ABSENT = NO | _marks(
    "e, ent, entsch, entschuldigt, u, unentsch, unentschuldigt, k, krank, urlaub, abw, abwesend, fehlt, gefehlt, "
    "nicht da, absent, away, exc, excused, sick, vacation, holiday, n/a, dnp, 🚫, ⛔, 🔴, 🤒, 🏖, 🌴"
)
LOST = _marks("v, l, verl, verloren, verlierer, lost, loser, loss, 💀, ☠, 🍺, 🍻, 😭, 😢, 💩")
_PRESENT = (PLAYED | CROSSES | LOST) - {"1"}
_DITTO = _marks('", \'\', "", 〃, -"-, - " -, --"--, ,,, dito, dto, ditto, same, s.o, s. o, wie oben, as above')
_CALLED_OFF = re.compile(r"ausgefallen|f[äa]llt aus|entfällt|abgesagt|kein spiel|pause$|cancell?ed|no game|called off")
_RULED = re.compile(r"[-=_*~#+:.─━═ ]{3,}")
_SKIN_TONES = dict.fromkeys(range(0x1F3FB, 0x1F400))
_CURRENCY = r"(?:[€$£]|euro?|chf|usd|fr\.?|kr\.?)"
# One mark between thousands and no decimals, as in 1.355, is read as decimals, which no count or sum then takes.
_THOUSANDS = r"\d{1,3}(?:(?:\.\d{3})+(?=,)|(?:,\d{3})+(?=\.)|(?:[ ']\d{3})+|(?:\.\d{3}){2,}|(?:,\d{3}){2,})"
_NUMBER = re.compile(
    rf"([-+]?){_CURRENCY}? ?(-?) ?({_THOUSANDS}|\d{{1,12}}|(?=[.,]\d))(?:[.,](?:(\d{{1,20}})|--?))? ?{_CURRENCY}?x?"
)
_EXPONENT = re.compile(r"-?\d[.,]?\d*e[-+]0\d")
_NO_SUM = re.compile(rf"-+ ?{_CURRENCY}|{_CURRENCY} ?-+")  # as a spreadsheet's format for accounts shows 0
_STROKES = re.compile(r"[i|]{1,12}(?: [i|]{1,5}){0,5}")
_LONGEST_MARK = 60
_LONGEST_DITTO = 12


@lru_cache(maxsize=4096, typed=True)
def mark_of(cell: Cell) -> str:
    """A cell as marks are compared."""
    mark = key_of(text_of(cell)[:_LONGEST_MARK]).translate(_SKIN_TONES)
    return mark.rstrip(".") or mark


@lru_cache(maxsize=4096)
def number_in(mark: str) -> Decimal | None:
    """A count, strokes as on a beer mat, or an amount, with as many decimals as were written."""
    if _STROKES.fullmatch(mark):
        return Decimal(len(mark.replace(" ", "")))
    if number := _NUMBER.fullmatch(mark):
        whole = "".join(filter(str.isdigit, number[3])) or "0"
        return Decimal(f"{'-' if '-' in number[1] + number[2] else ''}{whole}.{number[4] or ''}")
    if _EXPONENT.fullmatch(mark):
        return Decimal(mark.replace(",", ".")).normalize()
    return Decimal(0) if _NO_SUM.fullmatch(mark) else None


def has_currency(cell: Cell) -> bool:
    return bool(re.search(_CURRENCY, mark_of(cell)))


def is_number(cell: Cell) -> bool:
    return number_in(mark_of(cell)) is not None


def has_digit(cell: Cell) -> bool:
    return any(map(str.isdigit, text_of(cell)))


def is_tick(cell: Cell) -> bool:
    """Or any other mark for someone who was there, but for a 1."""
    return mark_of(cell) in _PRESENT


def is_count(cell: Cell) -> bool:
    """A number that cannot be meant as a tick, as 0 and 1 can."""
    return is_number(cell) and mark_of(cell) not in ("0", "1")


def is_mark_or_number(cell: Cell) -> bool:
    return is_tick(cell) or mark_of(cell) in ABSENT or is_number(cell)


def is_blank(cell: Cell) -> bool:
    return text_of(cell) in {"", "-", "–", "—"}


def dittos_in(cells: Iterable[Cell]) -> set[Cell]:
    short = [cell for cell in cells if isinstance(cell, str) and len(cell) < _LONGEST_DITTO]
    return {cell for cell in short if not cell[-1].isdigit() and mark_of(cell) in _DITTO}


def is_called_off(cell: Cell) -> bool:
    return bool(_CALLED_OFF.search(mark_of(cell)))


def is_ruled(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_RULED.fullmatch(cell.replace("—", "---").replace("–", "-")))
