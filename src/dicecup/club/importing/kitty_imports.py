"""Money that comes in from a sheet: a club's own columns of fines, or a kitty's export."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from decimal import Decimal
from itertools import islice
from typing import get_args

from dicecup.club.bookings import LineKind
from dicecup.club.changes import checked_reason
from dicecup.club.exchange.rows import Rows, SumRow
from dicecup.club.money import checked_currency, digits
from dicecup.club.nights import read_night
from dicecup.club.people import key_of, tidy
from dicecup.club.settings import MAX_CENTS
from dicecup.errors import DicecupError
from dicecup.words import LANGUAGES, say

COLUMNS = ("date", "name", "kind", "amount", "currency", "reason")
_SCALE = re.compile(r" × (10*)$")
_AMOUNT = re.compile(r"-?[0-9]{1,12}([.,][0-9]{1,20})?")


def read_kitty_rows(rows: Iterable[tuple[int, Sequence[object]]]) -> Rows | None:
    """A kitty's export, as numbered rows of cells; None if the first row is not its headings."""
    rows = iter(rows)
    headings = [_text(cell) for _, cells in islice(rows, 1) for cell in cells[: len(COLUMNS)]]
    plain = [key_of(_SCALE.sub("", heading)) for heading in headings]
    if not any(
        plain == [key_of(say(f"kitty.column.{column}", language)) for column in COLUMNS] for language in LANGUAGES
    ):
        return None
    scale = int(found[1][:5]) if (found := _SCALE.search(headings[COLUMNS.index("amount")])) else 1
    kinds = {key_of(say(f"kitty.kind.{kind}", language)): kind for kind in get_args(LineKind) for language in LANGUAGES}
    bookings, currencies = [], set()
    for line, cells in rows:
        texts = [*map(_text, cells), *[""] * len(COLUMNS)][: len(COLUMNS)]
        if not any(texts):
            continue
        night, name, kind, amount, currency, reason = texts
        try:
            currencies.add(checked_currency(currency) if currency else None)
            if len(currencies) > 1:
                raise DicecupError("kitty-sheet-currencies")
            if key_of(kind) not in kinds:
                raise DicecupError("kitty-sheet-kind", value=checked_reason(kind))
            cents = _cents(amount, scale, currency.upper())
            bookings.append(
                SumRow(
                    read_night(night), tidy(name) if name else None, kinds[key_of(kind)], cents, checked_reason(reason)
                )
            )
        except DicecupError as error:
            raise DicecupError(error.code, **error.facts, line=line) from None
    return Rows([], bookings, next(iter(currencies), None))


def _cents(amount: str, scale: int, currency: str) -> int:
    if _AMOUNT.fullmatch(amount):
        cents = Decimal(amount.replace(",", ".")).scaleb(digits(currency)) / scale
        if cents == int(cents) <= MAX_CENTS:
            return int(cents)
    raise DicecupError("kitty-sheet-amount")


def _text(cell: object) -> str:
    if isinstance(cell, date):
        return (cell.date() if isinstance(cell, datetime) else cell).isoformat()
    return "" if cell is None else str(cell).strip()
