"""Turns a table that has its people down the side into one with a column for each."""

from dataclasses import replace

from dicecup.club.importing.dates import looks_like_date
from dicecup.club.importing.headings import is_numbered_game, meaning_of
from dicecup.club.importing.marks import TICKS, is_mark_or_number, is_number, mark_of
from dicecup.club.importing.tables import MAX_CELLS, Row, Table, heads_nights
from dicecup.club.people import key_of
from dicecup.errors import TooLarge
from dicecup.sheets.grid import MAX_COLUMNS, Cell, column_letters, shown, text_of

_YES = {"x", "yes", "y", "ja", "j", "true", "wahr", "v", "l", *TICKS}
_NO = {"no", "n", "nein", "false", "falsch", "-"}


def with_people_across(table: Table) -> Table:
    kinds = [meaning_of(heading).kind for heading in table.headings]
    if heads_nights(table.headings, table.rows):
        first = next(column for column, heading in enumerate(table.headings) if looks_like_date(heading))
        beside = [column for column in range(first) if not _holds_marks(table, column)] or [0]
        names = next((column for column in beside if kinds[column] == "players"), beside[0])
        nights = [column for column in range(first, len(kinds)) if _may_head_night(table.headings[column])]
        return _turned(table, names, {column: table.headings[column] for column in nights})
    if kinds.count("players") != 1 or not _holds_single_names(table, names := kinds.index("players")):
        return table
    marked = [column for column in range(len(kinds)) if table.values[column] and _holds_marks(table, column)]
    scores = [column for kind in ("loser", "amount") for column in marked if kinds[column] == kind]
    if "date" in kinds and scores and all(kinds[column] != "loser" for column in {*range(len(kinds))} - {*marked}):
        return _gathered(table, kinds.index("date"), names, scores[0])
    games = [n for n in marked if is_numbered_game(text_of(table.headings[n])) or is_number(table.headings[n])]
    if table.day and "date" not in kinds and (games or scores):
        return _turned(table, names, dict.fromkeys(games or scores[:1], table.day))
    return table


def _holds_marks(table: Table, column: int) -> bool:
    return all(map(is_mark_or_number, table.values[column]))


def _holds_single_names(table: Table, column: int) -> bool:
    beside = table.headings[column + 1 : column + 2]
    runs_on = beside and not text_of(beside[0]) and table.values[column + 1]
    has_lists = any(sign in text_of(cell) for cell in table.values[column] for sign in ",;/&+|\n")
    return not (runs_on or has_lists or _holds_marks(table, column))


def _may_head_night(heading: Cell) -> bool:
    """A date that cannot be read is refused later. Under no heading, the night to the left goes on."""
    text = text_of(heading)
    return not text or (any(map(str.isdigit, text)) and not meaning_of(heading).kind)


def _turned(table: Table, names: int, nights: dict[int, Cell]) -> Table:
    if len(table.rows) > MAX_COLUMNS:
        raise TooLarge("sheet-too-big")
    nights = {column: day for column, day in nights.items() if table.values[column] or text_of(day)}
    others = [column for column, values in enumerate(table.values) if values and column not in {names, *nights}]
    return replace(
        table,
        headings=["Date", *(row[names] for row in table.rows)],
        lines=[table.heading_line] * len(nights),
        rows=[(day, *(row[column] for row in table.rows)) for column, day in nights.items()],
        names_people=True,
        unused=[shown(table.headings[column]) or column_letters(column) for column in others],
    )


def _gathered(table: Table, day: int, names: int, score: int) -> Table:
    """From a row for each person. A new date, a new game's number or a name that comes again starts a new row."""
    games = [n for n, heading in enumerate(table.headings) if mark_of(heading) in ("spiel", "game", "runde", "round")]
    people: dict[str, Cell] = {}
    groups: list[tuple[int, list[Cell], dict[str, Cell]]] = []
    for line, row in zip(table.lines, table.rows, strict=True):
        name, start = key_of(text_of(row[names])), [row[column] for column in (day, *games)]
        people.setdefault(name, row[names])
        if (
            not groups
            or name in groups[-1][2]
            or any(text_of(a) and a != b for a, b in zip(start, groups[-1][1], strict=True))
        ):
            groups.append((line, start, {}))
        groups[-1][2][name] = row[score] if text_of(row[score]) else 0
    if len(people) > MAX_COLUMNS or len(people) * len(groups) > MAX_CELLS:
        raise TooLarge("sheet-too-big")
    # Under "Lost", a yes is a loss, and a no is still someone who played.
    is_flag = meaning_of(table.headings[score]).kind == "loser"
    rows: list[Row] = [
        (*start, *(_as_score(scores.get(name), is_flag) for name in people)) for _, start, scores in groups
    ]
    others = [n for n, values in enumerate(table.values) if values and n not in {day, names, score, *games}]
    return replace(
        table,
        headings=[*(table.headings[column] for column in (day, *games)), *people.values()],
        lines=[line for line, _, _ in groups],
        rows=rows,
        names_people=True,
        counts_losses=is_flag,
        unused=[table.labels[column] for column in others],
    )


def _as_score(cell: Cell, is_flag: bool) -> Cell:
    if cell is None or is_number(cell) or not is_flag:
        return cell
    mark = mark_of(cell)
    return 0 if mark in _NO else 1 if mark in _YES else cell
