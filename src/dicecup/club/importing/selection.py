"""Which of a file's sheets and rows are read. All that is left out is named."""

import re
from collections import Counter
from collections.abc import Container, Hashable
from itertools import permutations

from dicecup.club.exchange.rows import Rows
from dicecup.club.importing.answers import digest
from dicecup.club.importing.dates import looks_like_date
from dicecup.club.importing.findings import Findings, some
from dicecup.club.importing.game_names import is_no_dice_game
from dicecup.club.importing.headings import meaning_of
from dicecup.club.importing.layout import Layout
from dicecup.club.importing.marks import dittos_in, has_digit, is_blank, is_number, is_ruled, mark_of
from dicecup.club.importing.opening import is_own_export
from dicecup.club.importing.proposal import Choices, Place
from dicecup.club.importing.tables import Table, find_table, first_words
from dicecup.club.people import key_of
from dicecup.errors import DicecupError
from dicecup.sheets.grid import Cell, Grid, shown, text_of

_TOTAL = re.compile(
    r"(?:(?:zwischen|gesamt|jahres|monats|end)?(?:summen?|stand)|gesamt(?:ergebnis)?|insgesamt|(?:sub|grand )?totals?"
    r"|totaal|sum|übertrag|saldo|σ|∑|(?P<average>average|(?:durch)?schnitt|mittelwert|quote|ø))(?!\w)(?P<alone>\W*$)?"
)


def tables_in(grids: list[Grid], choices: Choices, unread: Container[str], findings: Findings) -> list[Table]:
    """Those of the chosen sheets, or else of all that are neither hidden nor `unread`."""
    names = [shown(grid.name) for grid in grids]
    for name in choices.sheets or ():
        if key_of(name) not in map(key_of, names):
            raise DicecupError("sheet-no-such-sheet", name=shown(name), names=some(list(filter(None, names))))
    tables: list[Table] = []
    left_out: dict[str, list[str]] = {}
    for name, grid in zip(names, grids, strict=True):
        if name in unread:
            left_out.setdefault("sheets-unchosen", []).append(name)
        elif grid.hidden and choices.sheets is None:
            left_out.setdefault("sheets-hidden", []).append(name)
        elif (table := find_table(grid, choices.headings)) and table.rows:
            table.sheet = name if len(grids) > 1 else None
            table.is_own = is_own_export(table.headings, table.sheet is None)
            tables.append(table)
        elif len(grids) > 1:
            left_out.setdefault("sheets-empty", []).append(name)
    for code, names in left_out.items():
        findings.note(code, names=some(names))
    if any(table.grid.struck_lines is None for table in tables):
        findings.note("strikes-unseen")
    return tables


def skip_rows(table: Table, choices: Choices, remembered: Counter[str], findings: Findings) -> list[str]:
    """Those that are chosen or `remembered`, whose digests it returns, and those that are struck through."""
    lines, counted = _lines_at(table, choices.skip), _lines_at(table, choices.count)
    remembered.subtract(digest(table.rows[line]) for line in lines | counted)
    for line, row in table.rows.items() if +remembered else ():
        if line not in lines | counted and remembered[digest(row)] > 0:  # Of two like rows, one may have counted.
            remembered[digest(row)] -= 1
            lines.add(line)
    digests = [digest(table.rows[line]) for line in sorted(lines)]
    struck = sorted((table.grid.struck_lines or set()) & table.rows.keys() - lines - counted)
    if struck and not choices.struck:
        facts = {"count": len(struck), "lines": some(list(map(str, struck))), "place": table.place(struck[0])}
        findings.ask("sheet-struck", table, struck[0], **facts)
    for line in {*lines, *(struck if choices.struck == "skip" else ())}:
        row = table.take(line)
        table.skipped[line] = (None,) * len(row) if any(map(_total_word, row)) else row
        findings.remark("skipped", table, line)
    for line in table.grid.hidden_lines & table.rows.keys():
        findings.remark("hidden-rows", table, line)
    return digests


def tidy_rows(table: Table, known_names: Container[str], findings: Findings) -> None:
    """Sets totals, ruled lines and further headings aside, and writes out what ditto marks stand for."""
    headings = list(map(mark_of, table.headings))
    again = {mark for mark in headings if meaning_of(mark).kind in ("date", "name")}
    texts = {cell for column in table.values for cell in column if isinstance(cell, str) and "," not in cell}
    odd = {text for text in texts if _total_word(text) or is_ruled(text) or text.strip().casefold() in again}
    odd = {text for text in odd if key_of(text) not in known_names}
    for line, row in [(line, row) for line, row in table.rows.items() if not odd.isdisjoint(row)] if odd else []:
        filled = [cell for cell in row if not is_blank(cell)]
        word = next(filter(None, map(_total_word, odd.intersection(row))), None)
        rest = [cell for cell in filled if not _total_word(cell)]
        are_figures = all(has_digit(cell) and not looks_like_date(cell) for cell in rest)
        is_total = word and (are_figures or (word["alone"] is not None and any(map(is_number, rest))))
        if word and is_total and not word["average"]:
            table.totals[line] = table.take(line)
        elif is_total or all(map(is_ruled, filled)) or list(map(mark_of, row)) == headings:
            findings.remark("passed", table, line, first_words(table.take(line)))
        elif not again.isdisjoint(map(mark_of, row)) and len(filled) > 1:
            findings.fault(DicecupError("sheet-new-headings"), table, [line])
            table.take(line)
    for column, dittos in enumerate([dittos_in(values) for values in table.values]):
        above: Cell = None
        for line, row in list(table.rows.items()) if dittos else []:
            if row[column] in dittos and above and key_of(text_of(row[column])) not in known_names:
                table.put(line, column, None if looks_like_date(above) else above)
            elif text_of(row[column]):
                above = row[column]


def fit_sheets(layouts: list[Layout], findings: Findings) -> list[Layout]:
    """Beside sheets with dates, one without holds statistics or addresses."""
    fit = [layout for layout in layouts if layout.has_dates and not is_no_dice_game(layout.table.sheet or "")]
    for layout in layouts if fit else ():
        if layout not in fit:
            cause = "other-game" if layout.has_dates else "no-date"
            findings.note(f"unfit.{cause}", sheet=layout.table.sheet, count=len(layout.table.rows))
    return fit or layouts


def repeated_sheets(sheets: dict[str | None, Rows], findings: Findings) -> set[str | None]:
    """Those whose rows all stand on another too. Sheets that share only some are a doubt."""
    entries = {name: _entries(rows) for name, rows in sheets.items() if len(sheets) > 1 and (rows.games or rows.sums)}
    sharing = [(a, b) for a, b in permutations(reversed(entries), 2) if not entries[a].keys().isdisjoint(entries[b])]
    repeats: set[str | None] = set()
    for name, other in sharing:
        if repeats.isdisjoint([name, other]) and entries[name] <= entries[other]:
            findings.note("sheet-repeats", sheet=name, other=other)
            repeats.add(name)
    for name, other in filter(repeats.isdisjoint, sharing):
        findings.ask("sheet-which-sheets", name=other, other=name, count=(entries[name] & entries[other]).total())
    return repeats


def _lines_at(table: Table, places: list[Place]) -> set[int]:
    keys = {key_of(str(place)) for place in places}
    return {line for line in table.rows if {str(line), key_of(str(table.place(line)))} & keys} if keys else set()


def _entries(rows: Rows) -> Counter[Hashable]:
    games = [(game.night, game.loser, frozenset(game.players)) for game in rows.games]
    return Counter([*games, *((each.night, each.name, each.kind, each.cents) for each in rows.sums)])


def _total_word(cell: Cell) -> re.Match[str] | None:
    return _TOTAL.match(cell[:30].strip().casefold()) if isinstance(cell, str) else None
