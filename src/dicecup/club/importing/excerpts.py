"""How a file is read, as the page and the terminal show it."""

from itertools import islice

from dicecup.club.importing.layout import Layout
from dicecup.club.importing.proposal import Excerpt, ExcerptRow, Note, ProposedColumn, SheetProposal
from dicecup.club.importing.tables import filled_rows, first_words
from dicecup.club.people import key_of
from dicecup.sheets.grid import shown, text_of

_FIRST_ROWS = 3
_MOST_ROWS = 12
_MOST_SHEETS = 6
_MOST_MARKS = 60
_EXAMPLES = 3
_LINES_TO_OFFER = 10


def describe(proposal: SheetProposal, layouts: list[Layout], doubts: list[Note]) -> None:
    """Columns and marks are proposed once, for all the sheets that have them."""
    columns: dict[str, ProposedColumn] = {}
    for layout in layouts:
        for label, role, values in zip(layout.table.labels, layout.roles, layout.table.values, strict=True):
            if (values or role != "unused") and (key_of(label) not in columns or role is None):
                examples = [first_words([cell]) for cell in islice(values, _EXAMPLES)]
                columns[key_of(label)] = ProposedColumn(label, role, examples)
    proposal.columns = list(columns.values())
    marks = {key: mark for layout in layouts for key, mark in layout.marks.items()}
    proposal.marks = list(marks.values())[:_MOST_MARKS]
    numbers = [layout.numbers for layout in layouts if layout.has_numbers]
    proposal.has_numbers, proposal.numbers = bool(numbers), numbers[0] if numbers and all(numbers) else None
    # Of sheets that are laid out alike, one is enough to see.
    seen = set()
    for layout in layouts:
        lines = [d.facts["line"] for d in doubts if "line" in d.facts and d.facts.get("sheet") == layout.table.sheet]
        is_news = lines or layout.table.skipped or None in layout.roles or tuple(layout.roles) not in seen
        if is_news and len(proposal.excerpts) < _MOST_SHEETS:
            proposal.excerpts.append(_excerpt(layout, lines))
        seen.add(tuple(layout.roles))


def _excerpt(layout: Layout, in_doubt: list[int]) -> Excerpt:
    table = layout.table
    wanted = set([*islice(table.rows, _FIRST_ROWS), *in_doubt, *table.skipped][:_MOST_ROWS])
    columns = [n for n, role in enumerate(layout.roles) if role != "unused" or table.values[n]]
    rows = [
        ExcerptRow(line, table.place(line), [first_words(cells[n : n + 1]) for n in columns], line in table.skipped)
        for line, cells in table.grid.rows
        if line in wanted and line > table.heading_line
    ]
    top = {
        line: shown(" · ".join(first_words([cell]) for cell in cells if text_of(cell)))
        for line, cells in islice(filled_rows(table.grid), _LINES_TO_OFFER)
    }
    return Excerpt(table.sheet, table.heading_line, [table.labels[n] for n in columns], rows, top)
