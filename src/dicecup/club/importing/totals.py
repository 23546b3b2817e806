"""A sheet's own totals, held against ours; and numbers that are themselves the total so far."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from itertools import chain, pairwise

from dicecup.club.importing.findings import Findings
from dicecup.club.importing.layout import Layout
from dicecup.club.importing.marks import ABSENT, LOST, is_blank, is_number, is_tick, mark_of, number_in
from dicecup.club.importing.tables import Row, Table
from dicecup.errors import DicecupError
from dicecup.sheets.grid import Cell, shown, text_of

_Series = list[tuple[int, int]]
"""One person's numbers in the order of time, each as its line and its column."""

_FEWEST_RISING = 3
_ROWS_TO_JUDGE_BY = 500


def set_unnamed_totals_aside(layout: Layout) -> None:
    """A row of nothing but numbers has totals if it adds up those above, or is the last and alone in lacking a date."""
    table, figures = layout.table, layout.columns("person", "night", "amount")
    labels = layout.columns("date", "loser", "first-half", "name")
    bare = {line for line, row in table.rows.items() if not any(text_of(row[n]) for n in labels)} if figures else set()
    sums, count, last = [Decimal(0)] * len(figures), 0, max(table.rows, default=0)
    for line, row in list(table.rows.items()) if bare and labels else ():
        numbers = [_number(row[column]) for column in figures]
        is_total = (count > 1 and numbers == sums) or (line == last and len(bare) == 1 and len(table.rows) > 2)
        if line in bare and is_total and all(is_blank(row[n]) or is_number(row[n]) for n in figures) and any(numbers):
            table.totals[line], sums, count = table.take(line), [Decimal(0)] * len(figures), 0
            bare.remove(line)
        else:
            sums, count = [a + b for a, b in zip(sums, numbers, strict=True)], count + 1


def check_totals(layout: Layout, is_backwards: bool, findings: Findings) -> None:
    """Asks where the sheet's totals differ from ours, or where its numbers seem to be totals so far."""
    table, said = layout.table, layout.choices.totals
    figures = layout.figure_columns + layout.columns("amount")
    may_run = said is None and not table.is_own and layout.numbers != "played"
    if rises := may_run and _only_rise(table, _series(layout, figures, is_backwards, _ROWS_TO_JUDGE_BY)):
        findings.ask("sheet-running", table)
    _compare_rows(table, figures + layout.columns("paid"), findings, rises or said == "running")
    for column in layout.columns("total") if None not in layout.roles else ():
        _compare_column(layout, column, figures, findings, rises or said == "running")
    if said == "running":
        _take_differences(table, _series(layout, figures, is_backwards), findings)


def _compare_rows(table: Table, columns: Sequence[int], findings: Findings, is_running: bool) -> None:
    """A total may be of the rows since the one before, of all above it, or of all; and may count skipped rows too."""
    rows = table.rows | table.skipped
    lines = sorted(rows) if table.totals else []
    for before, line in pairwise([0, *sorted(table.totals)]):
        start, end = bisect(lines, before), bisect(lines, line)
        for column in columns:
            parts = (
                [rows[at][column] for at in lines[span] if at not in left_out]
                for span in (slice(start, end), slice(end), slice(None))
                for left_out in (table.skipped, {})
            )
            theirs, first = number_in(mark_of(table.totals[line][column])), next(parts)
            if theirs is not None and not any(_is_total(theirs, part, is_running) for part in chain([first], parts)):
                facts = {"label": table.labels[column], "value": shown(table.totals[line][column])}
                findings.fault(DicecupError("sheet-total", **facts, ours=_ours(first)), table, [line])
                break


def _compare_column(layout: Layout, total: int, columns: Sequence[int], findings: Findings, is_running: bool) -> None:
    """Its cells may be the totals of their rows, or of all rows so far."""
    table, so_far = layout.table, Decimal(0)
    for line, row in table.rows.items() if columns else ():
        cells = [row[column] for column in columns]
        so_far += _sum(cells)
        theirs = number_in(mark_of(row[total]))
        is_so_far = theirs == so_far and "night" not in layout.roles
        if theirs is not None and not is_so_far and not _is_total(theirs, cells, is_running):
            facts = {"label": table.labels[total], "value": shown(row[total]), "ours": _ours(cells)}
            return findings.ask("sheet-total-column", table, line, **facts)
    return None


def _series(layout: Layout, columns: list[int], is_backwards: bool, most_rows: int | None = None) -> list[_Series]:
    """A person's numbers go down their column, or along the rows that have their name."""
    table, name = layout.table, layout.column("name") if layout.is_down else None
    series: defaultdict[Hashable, _Series] = defaultdict(list)
    for line, row in sorted((table.rows | table.skipped).items())[:most_rows] if columns else ():
        for column in columns:
            if is_number(row[column]):
                series[column if name is None else mark_of(row[name])].append((line, column))
    return [places[::-1] if is_backwards else places for places in series.values()]


def _only_rise(table: Table, series: list[_Series]) -> bool:
    rows = table.rows | table.skipped
    steps = [b - a for places in series for a, b in pairwise([abs(_number(rows[line][n])) for line, n in places])]
    is_long = any(len(places) >= _FEWEST_RISING for places in series)
    return is_long and min(steps) >= 0 and sum(step > 0 for step in steps) > 1


def _take_differences(table: Table, series: list[_Series], findings: Findings) -> None:
    """Each total so far becomes what was added. A row that is skipped still says where the next one starts."""
    rows: dict[int, Row] = table.rows | table.skipped
    for places in series:
        before = Decimal(0)
        for line, column in places:
            number = _number(rows[line][column])
            if line in table.rows:
                if abs(number) < abs(before):
                    facts = {"label": table.labels[column], "value": str(number), "before": str(before)}
                    findings.fault(DicecupError("sheet-total-falls", **facts), table, [line])
                table.put(line, column, number - before if abs(number) >= abs(before) else 0)
            before = number


def _is_total(theirs: Decimal, cells: Sequence[Cell], is_running: bool) -> bool:
    """Of numbers their sum. Of marks, how many say that someone was there, or that they lost."""
    numbers, marks = [_number(cell) for cell in cells], list(map(mark_of, cells))
    ours = {abs(_sum(cells)), *([max(map(abs, numbers), default=Decimal(0))] if is_running else [])}
    if not any(map(is_tick, cells)):
        return abs(theirs) in ours
    return theirs in (sum(mark not in ABSENT for mark in marks), sum(mark in LOST for mark in marks), *ours - {0})


def _ours(cells: Sequence[Cell]) -> str:
    return str(_sum(cells) or sum(mark_of(cell) not in ABSENT for cell in cells))


def _sum(cells: Iterable[Cell]) -> Decimal:
    return sum(map(_number, cells), Decimal(0))


def _number(cell: Cell) -> Decimal:
    return number_in(mark_of(cell)) or Decimal(0)
