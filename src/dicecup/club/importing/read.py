"""From a file to its rows, and to all that is in doubt about them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from dicecup.club.exchange.merge import MAX_BOOKINGS, MAX_RESULTS, check_size
from dicecup.club.exchange.rows import Rows
from dicecup.club.importing import selection
from dicecup.club.importing.answers import Answers, layout_of, recall, with_remembered, words_in
from dicecup.club.importing.calendar import Calendar
from dicecup.club.importing.dates import DateReader, swapped
from dicecup.club.importing.excerpts import describe
from dicecup.club.importing.findings import Findings, some
from dicecup.club.importing.game_names import kind_of, propose_games
from dicecup.club.importing.games import GameReader
from dicecup.club.importing.layout import Layout
from dicecup.club.importing.opening import SURE_LETTERS, open_file, spelled_in_each
from dicecup.club.importing.proposal import ALL_IN_DOUBT, Choices, Note, Place, ProposedSheet, Role, SheetProposal
from dicecup.club.importing.spellings import Spellings
from dicecup.club.importing.sums import SumReader
from dicecup.club.importing.tables import first_words
from dicecup.club.importing.totals import check_totals, set_unnamed_totals_aside
from dicecup.club.people import key_of
from dicecup.sheets.grid import Cell, shown, text_of

_MOST_DOUBTS = 100
_MOST_PROPOSED = 600
_NAMES_SHOWN = 6


@dataclass(frozen=True, slots=True)
class ClubFacts:
    """All that reading needs of the club. `latest` is the last night that is not in the future."""

    zone: str = "UTC"
    names: list[str] = field(default_factory=list)
    currency: str | None = None
    answers: list[dict[str, Any]] = field(default_factory=list)
    latest: date = date.max


@dataclass(slots=True)
class Reading:
    """The `rows` are the whole file only if there are no `doubts`. `faulty` has every row that is in doubt."""

    rows: Rows
    proposal: SheetProposal
    notes: list[Note]
    doubts: list[Note]
    faulty: list[Place]


def read_sheet(data: bytes, club: ClubFacts, choices: Choices) -> Reading:
    places = [place for place in choices.skip if place != ALL_IN_DOUBT]
    reading = _Reader(data, club, replace(choices, skip=places)).read()
    if ALL_IN_DOUBT in choices.skip and reading.faulty:
        return _Reader(data, club, replace(choices, skip=places + reading.faulty)).read()
    return reading


class _Reader:
    def __init__(self, data: bytes, club: ClubFacts, given: Choices) -> None:
        self._club, self._given, self._known = club, given, set(map(key_of, club.names))
        self._file = open_file(data, given.encoding, given.headings)
        self._last = recall(club.answers, layout_of(self._file.grids, given.sheets))
        self._choices = with_remembered(given, self._last.choices)
        if given.encoding:  # Only a code page is worth remembering: Unicode shows itself.
            self._choices = replace(self._choices, encoding=self._file.code_page)
        elif self._file.is_guessed and self._choices.encoding:
            self._file = open_file(data, self._choices.encoding, given.headings)
        self._sheets = [shown(grid.name) for grid in self._file.grids]
        unread = [name for name in self._sheets if key_of(name) not in map(key_of, given.sheets or ())]
        # The choices that are left out are true of one file only.
        lasting = replace(self._choices, sheets=None, year=None, date=None, skip=[], count=[], earlier=None)
        self._answers = Answers(self._last.layout, lasting, self._last.unread if given.sheets is None else unread)
        self._findings, self._proposal = Findings(), SheetProposal(choices=self._choices)

    def read(self) -> Reading:
        findings, layouts = self._findings, self._layouts()
        losers = {text_of(cell) for cell in _cells(layouts, "loser")}
        is_exact = all(layout.table.is_own for layout in layouts)
        spellings = Spellings(self._known, losers, self._choices.people, is_exact)
        dates, currency = self._dates(layouts), self._currency(layouts)
        found = {layout.table.sheet: self._rows_of(layout, dates, spellings, currency) for layout in layouts}
        unlike = {words_in([each.table.sheet]): shown(each.table.sheet) for each in layouts if each.has_numbers}
        if len(unlike) > 1 and not (self._given.sheets or self._last.choices.numbers):
            findings.ask("sheet-unlike-sheets", names=some([*unlike.values()]), name=next(iter(unlike.values())))
        for sheet in () if self._given.sheets else selection.repeated_sheets(found, findings):
            del found[sheet]
        games = [game for rows in found.values() for game in rows.games]
        rows = Rows(games, [each for rows in found.values() for each in rows.sums], currency)
        check_size(len(rows.games), len(rows.sums))
        self._settle_names(rows, spellings)
        if not (rows.games or rows.sums or findings.doubts):
            is_alone = any(note.code == "alone" for note in findings.notes)
            findings.ask("sheet-all-alone" if is_alone else "sheet-no-games")
        if self._last != Answers(self._last.layout):
            findings.note("remembered")
        rows.answers = {} if self._answers == self._last else msgspec.to_builtins(self._answers)
        doubts = findings.doubts[:_MOST_DOUBTS]
        self._proposal.sheets = [ProposedSheet(name, name in found) for name in self._sheets if len(self._sheets) > 1]
        describe(self._proposal, [layout for layout in layouts if layout.table.sheet in found], doubts)
        faulty = [place for doubt in findings.doubts for place in doubt.facts.get("skip", ())]
        return Reading(rows, self._proposal, findings.notes, doubts, faulty)

    def _layouts(self) -> list[Layout]:
        findings, choices = self._findings, self._choices
        tables = selection.tables_in(self._file.grids, choices, self._answers.unread, findings)
        labels = list(dict.fromkeys(label for table in tables for label in table.labels))
        for label in self._given.columns if tables and choices.sheets is None else ():
            if key_of(label) not in map(key_of, labels):
                findings.ask("sheet-no-such-column", name=shown(label), names=some(labels))
        for place in choices.skip:
            if len(tables) > 1 and ":" not in str(place):
                findings.ask("sheet-skip-where", value=shown(place), name=tables[0].sheet)
        remembered = Counter(self._last.skipped)
        for table in tables:
            self._answers.skipped += selection.skip_rows(table, choices, remembered, findings)[:_MOST_PROPOSED]
            if not table.is_own:
                selection.tidy_rows(table, self._known, findings)
        layouts = [Layout(table, self._known, choices) for table in tables]
        layouts = layouts if choices.sheets or choices.date else selection.fit_sheets(layouts, findings)
        self._leave_out_other_games(layouts)
        return layouts

    def _leave_out_other_games(self, layouts: list[Layout]) -> None:
        columns = [(layout.table, column) for layout in layouts for column in layout.columns("game")]
        named = (item for table, column in columns for item in table.values[column].items())
        games, in_doubt = propose_games(named, self._choices.games)
        self._proposal.games = games[:_MOST_PROPOSED] if in_doubt or len(games) > 1 or self._choices.games else []
        if in_doubt:
            self._findings.ask("sheet-which-games", names=some([game.name for game in games]), name=games[0].name)
        others = {kind_of(game.name) for game in games if not game.counts}
        for table, column in columns if others else ():
            for line, row in [(line, row) for line, row in table.rows.items() if kind_of(row[column]) in others]:
                table.skipped[line] = table.take(line)
                self._findings.remark("other-games", table, line, shown(row[column]))

    def _dates(self, layouts: list[Layout]) -> DateReader:
        cells = [*_cells(layouts, "date"), *(each.table.headings[n] for each in layouts for n in each.columns("night"))]
        dates = DateReader([*cells, *(layout.table.day for layout in layouts)], self._choices.dates, self._club.zone)
        if dates.typed and not self._choices.dates:
            day = next(cell for cell in cells if isinstance(cell, date) and cell.day != cell.month)
            other = "day-first" if dates.typed == "month-first" else "month-first"
            facts = {"value": f"{day:%Y-%m-%d}", "turned": f"{swapped(day):%Y-%m-%d}"}
            self._findings.ask("sheet-dates-swapped", None, None, **facts, typed=dates.typed, other=other)
        return dates

    def _currency(self, layouts: list[Layout]) -> str | None:
        codes = {shown(cell).upper().replace("€", "EUR") for cell in _cells(layouts, "currency")}
        if len(codes) > 1 or not all(len(code) == 3 and code.isascii() and code.isalpha() for code in codes):
            label = next(each.table.labels[n] for each in layouts for n in each.columns("currency"))
            self._findings.ask("sheet-currencies", label=label, names=some(sorted(codes)))
        return codes.pop() if len(codes) == 1 else None

    def _rows_of(self, layout: Layout, dates: DateReader, spellings: Spellings, currency: str | None) -> Rows:
        findings, table = self._findings, layout.table
        if not table.rows:  # All were left out, and so say nothing of its columns.
            return Rows([])
        set_unnamed_totals_aside(layout)
        may_be_turned = dates.typed and not self._choices.dates
        calendar = Calendar(layout, dates, date.max if may_be_turned else self._club.latest, findings)
        if self._choices.totals == "running" and not self._answers.first_night:
            self._answers.first_night = calendar.first_night
            if not self._given.totals and calendar.first_night != self._last.first_night:
                findings.ask("sheet-running", table)
        check_totals(layout, calendar.is_backwards, findings)
        is_clear = layout.settle(findings)
        games = GameReader(layout, calendar, spellings, findings).games(is_clear)
        sums = SumReader(layout, calendar, spellings, findings, currency or self._club.currency).sums()
        rows = Rows(list(islice(games, MAX_RESULTS + 1)), list(islice(sums, MAX_BOOKINGS + 1)))
        for line, row in table.totals.items():
            findings.remark("passed", table, line, first_words(row))
        if table.day and not (layout.columns("date") or calendar.of_columns or self._choices.date):
            findings.note("dated-by-title", value=first_words([table.day]), **table.in_sheet)
        if calendar.years:
            findings.note("years", years=sorted(calendar.years), **table.in_sheet)
        return rows

    def _settle_names(self, rows: Rows, spellings: Spellings) -> None:
        best, findings = spellings.best(), self._findings
        if any(name != other for name, other in best.items()):
            _respell(rows, best)
        self._proposal.people = dict(islice(spellings.read_as.items(), _MOST_PROPOSED))
        said = set(map(key_of, self._choices.people))
        rows.aliases = {name: best.get(one, one) for name, one in spellings.read_as.items() if key_of(name) in said}
        for name, other in spellings.noted().items():
            findings.ask("sheet-same-person", mark=name, name=name, other=other)
        if spellings.away:
            findings.note("away", names=some(sorted(spellings.away)))
        if idle := [shown(name) for name in self._given.people if key_of(name) not in spellings.met]:
            findings.note("no-such-name", names=some(idle))
        accented = [name for name in best.values() if not name.isascii()]
        unsure = [name for name in accented if key_of(name) not in self._known and not SURE_LETTERS.fullmatch(name)]
        names = list(dict.fromkeys(unsure + accented))[:_NAMES_SHOWN]
        if (encoding := self._file.encoding) and names and (self._given.encoding or self._file.code_page):
            self._proposal.encoding, self._proposal.encodings = encoding, spelled_in_each(names, encoding)
        if (unsure and self._file.is_guessed) or "\ufffd" in "".join(unsure):
            others = [f"{other} ({' / '.join(spelled[:2])})" for other, spelled in self._proposal.encodings.items()]
            findings.ask("sheet-encoding", names=unsure[:_NAMES_SHOWN], others=others or ["cp1252"])


def _respell(rows: Rows, best: dict[str, str]) -> None:
    for game in rows.games:
        game.players, game.halves = [best[name] for name in game.players], [best[name] for name in game.halves]
        game.loser, game.feats = best[game.loser], {best[name]: feats for name, feats in game.feats.items()}
    for each in rows.sums:
        each.name = each.name and best[each.name]


def _cells(layouts: list[Layout], role: Role) -> Iterator[Cell]:
    return (cell for layout in layouts for column in layout.columns(role) for cell in layout.table.values[column])
