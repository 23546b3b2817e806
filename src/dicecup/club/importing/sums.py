"""A table's rows as fines and payments, once it is settled what they mean."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from typing import cast, get_args

from dicecup.club.bookings import LineKind
from dicecup.club.changes import checked_reason
from dicecup.club.exchange.rows import SumRow
from dicecup.club.importing.calendar import Calendar
from dicecup.club.importing.dates import looks_like_date
from dicecup.club.importing.findings import Findings
from dicecup.club.importing.layout import Layout
from dicecup.club.importing.marks import CROSSES, NO, YES, has_currency, has_digit, is_blank, mark_of, number_in
from dicecup.club.importing.proposal import MarkMeaning
from dicecup.club.importing.spellings import Spellings
from dicecup.club.importing.tables import Row, first_words
from dicecup.club.money import digits
from dicecup.club.settings import MAX_CENTS
from dicecup.errors import DicecupError
from dicecup.sheets.grid import Cell, shown, text_of
from dicecup.words import LANGUAGES, say

_KINDS: dict[str, MarkMeaning] = {
    **dict.fromkeys(["strafe", "strafgeld", "beitrag", "fine", "penalty", "dues", "charge"], "fine"),
    **dict.fromkeys(["zahlung", "einzahlung", "bezahlt", "gezahlt", "eingezahlt", "payment", "paid"], "payment"),
    **dict.fromkeys(["ausgabe", "expense"], "expense"),
}
_OF_A_KIND: list[MarkMeaning] = ["fine", "payment", "expense", "income"]
_OF_PAID: list[MarkMeaning] = ["payment", "fine", "sum"]
_PAID = YES - {"1"} | {"x", "bezahlt", "gezahlt", "paid", "erledigt"}
_UNPAID = NO | (CROSSES - {"x", "×"}) | {"offen", "open", "unpaid"}
_SMALL_UNIT = re.compile(r"(?<![^\W\d])(?:cents?|ct|pence|pennies|pfennige?|rappen)\b|¢")
_CURRENCIES = {"EUR": r"€|\beuro?s?\b", "USD": r"\busd\b", "GBP": r"£|\bgbp\b", "CHF": r"\bchf\b", "DEM": r"\bdm\b"}
_SCALE = re.compile(r" × (10{1,4})$")  # Up to release 1.1.0, an exported CSV had its sums so multiplied.


class SumReader:
    def __init__(
        self, layout: Layout, calendar: Calendar, spellings: Spellings, findings: Findings, currency: str | None
    ) -> None:
        self._layout, self._table, self._calendar = layout, layout.table, calendar
        self._spellings, self._findings, self._currency = spellings, findings, currency
        self._columns = layout.columns("amount") + (layout.figure_columns if layout.is_money else [])
        self._name = next(iter(layout.columns("name") + layout.columns("loser")), None)
        self._paid, self._kind = layout.column("paid"), layout.column("kind")
        self._reason, self._id = layout.column("reason"), layout.column("id")
        self._signs: dict[LineKind, bool] = {}
        paid = [number_in(mark_of(cell)) for n in layout.columns("paid") for cell in layout.table.values[n]]
        self._is_one_a_sum = not self._columns or not {*paid} <= {None, 0, 1}  # Alone, it may be a tick.
        self._cents = cache(self._read_cents)

    def sums(self) -> Iterator[SumRow]:
        if not self._columns and self._paid is None:
            return
        self._ask_about_unit()
        for line in self._calendar.of_rows:
            row = self._table.rows[line]
            try:
                sums = list(self._booked(line, row))
                sums += self._payments(line, row, sums)
            except DicecupError as error:
                self._findings.fault(error, self._table, [line])
                continue
            if not sums and not self._layout.has_games and not self._layout.figure_columns:
                self._findings.remark("passed", self._table, line, first_words(row))
            yield from (each for each in sums if each.night != date.min)

    def _ask_about_unit(self) -> None:
        others = [sign for code, sign in _CURRENCIES.items() if self._currency not in (None, code)]
        for text in (text_of(cell) for cell in [*self._table.headings, *self._table.titles]):
            speaks = _SMALL_UNIT.search(text.casefold()) or any(re.search(sign, text.casefold()) for sign in others)
            if speaks and not self._layout.choices.unit:
                self._findings.ask("sheet-unit", self._table, value=shown(text))

    def _booked(self, line: int, row: Row) -> Iterator[SumRow]:
        layout = self._layout
        for column in self._columns:
            if not isinstance(layout.meanings.get(column, {}).get(row[column], Decimal()), Decimal):
                continue
            cents = self._cents(column, row[column])
            if cents or (self._table.is_own and text_of(row[column])):
                kind, reason = self._kind_and_reason(row, column)
                name = layout.person(column) if layout.roles[column] == "person" else self._name_in(row)
                yield self._sum(line, column, name, kind, cents, reason)

    def _kind_and_reason(self, row: Row, column: int) -> tuple[LineKind, str]:
        layout = self._layout
        reason = "" if self._reason is None else text_of(row[self._reason])
        if layout.roles[column] == "amount" and len(layout.columns("amount")) > 1:  # a column for each offence
            reason = ": ".join(filter(None, [text_of(self._table.headings[column]), reason]))
        kind: str | None = "payment" if layout.choices.numbers == "payments" else "fine"
        if self._kind is not None:
            word = mark_of(row[self._kind])
            if self._table.is_own and word in _own_kinds():
                return _own_kinds()[word], reason
            kind = layout.meaning(self._kind, row[self._kind], _KINDS.get(word), _OF_A_KIND, "sheet-kind")
            reason = reason or ("" if word in _KINDS else text_of(row[self._kind]))
        elif self._reason is not None and _KINDS.get(mark_of(reason).partition(" ")[0], kind) != kind:
            kind = layout.meaning(self._reason, reason, None, _OF_A_KIND, "sheet-kind")
        return cast(LineKind, kind or "fine"), reason

    def _payments(self, line: int, row: Row, booked: list[SumRow]) -> list[SumRow]:
        """A tick pays what the row has booked, and a sum is paid on the row's last night."""
        if self._paid is None or not (mark := mark_of(cell := row[self._paid])):
            return []
        meaning: MarkMeaning | None = "fine" if mark in _UNPAID else "payment" if mark in _PAID else None
        if looks_like_date(cell):
            meaning = "payment"
        elif has_digit(cell) and (mark != "1" or self._is_one_a_sum):
            meaning = "sum"
        else:
            meaning = self._layout.meaning(self._paid, cell, meaning, _OF_PAID, "sheet-paid")
        if meaning == "sum" and (cents := self._cents(self._paid, cell)):
            reason = "" if booked or self._reason is None else text_of(row[self._reason])
            nights = self._calendar.of_columns
            last = max(nights, key=lambda column: nights[column] or date.min, default=self._paid)
            return [self._sum(line, last, self._name_in(row), "payment", cents, reason)]
        if meaning == "payment" and not self._columns:
            raise DicecupError("sheet-paid-what", value=shown(cell))
        owed = [each for each in booked if each.kind == "fine" and meaning == "payment"]
        return [SumRow(each.night, each.name, "payment", each.cents, each.reason) for each in owed]

    def _name_in(self, row: Row) -> str:
        return "" if self._name is None else text_of(row[self._name])

    def _sum(self, line: int, column: int, name: str, kind: LineKind, cents: int, reason: str) -> SumRow:
        row = self._table.rows[line]
        is_of_the_box = kind in ("expense", "income") or (kind == "carried" and not name)
        people = [] if is_of_the_box or not name else self._spellings.cut(name)
        if len(people) != (not is_of_the_box):
            raise DicecupError("sheet-several-names" if people else "sheet-no-name", names=people)
        # Some write what is owed below zero. Where both signs stand, one of them means something else.
        if kind != "carried" and cents and self._signs.setdefault(kind, cents < 0) != (cents < 0):
            raise DicecupError("sheet-amount-signs", label=self._table.labels[column], value=shown(row[column]))
        return SumRow(
            self._calendar.night(line, column) or date.min,
            people[0] if people else None,
            kind,
            cents if kind == "carried" else abs(cents),
            checked_reason(reason or (name if is_of_the_box else "")),
            "" if self._id is None else text_of(row[self._id]),
        )

    def _read_cents(self, column: int, cell: Cell) -> int:
        """More decimals than the currency has are a mark between thousands, or a fault."""
        facts = {"label": self._table.labels[column], "value": shown(cell)}
        number = Decimal(0) if is_blank(cell) else number_in(mark_of(cell))
        if number is None:
            raise DicecupError("sheet-number", **facts)
        places = 0 if self._layout.choices.unit == "cents" and not has_currency(cell) else digits(self._currency)
        if scale := _SCALE.search(text_of(self._table.headings[column])):
            places = digits(self._currency) - scale[1].count("0")
        cents = number.scaleb(places)
        if cents % 1 or number.as_tuple().exponent == -3 < -places or abs(cents) > MAX_CENTS:
            raise DicecupError("sheet-amount", **facts)
        return int(cents)


@cache
def _own_kinds() -> dict[str, LineKind]:
    return {mark_of(say(f"kitty.kind.{kind}", language)): kind for kind in get_args(LineKind) for language in LANGUAGES}
