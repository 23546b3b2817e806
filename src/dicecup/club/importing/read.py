"""From a file to its games, or to what is wrong or in doubt: read its grids, propose what they mean, make the games."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date

from dicecup.club.importing.dates import DateReader
from dicecup.club.importing.game_names import kind_of, propose_games
from dicecup.club.importing.games import MAX_PROBLEMS, Context, Harvest, SheetFine, SheetGame, make_games
from dicecup.club.importing.headings import kinds_in
from dicecup.club.importing.layout import Layout, propose_layout
from dicecup.club.importing.proposal import (
    Choices,
    Note,
    ProposedColumn,
    ProposedMark,
    ProposedSheet,
    Role,
    SheetProposal,
)
from dicecup.club.importing.shapes import with_people_across
from dicecup.club.importing.sheet_choice import repeated_sheets, unfit_sheets
from dicecup.club.importing.spellings import Spellings, has_note
from dicecup.club.importing.tables import Table, find_table, first_words, tidy_rows
from dicecup.club.people import key_of
from dicecup.errors import DicecupError
from dicecup.sheets.files import read_grids
from dicecup.sheets.grid import MAX_GAMES, Cell, Grid, shown, text_of

_MOST_NAMED = 12
_MOST_PROPOSED = 60
_EXAMPLES = 3


@dataclass(slots=True)
class SheetGames:
    """What a file holds, how it was read, and what of it was left out, so that a preview can say so."""

    games: list[SheetGame] = field(default_factory=list)
    fines: list[SheetFine] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # names that were said to be somebody's
    proposal: SheetProposal = field(default_factory=SheetProposal)
    notes: list[Note] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    rows_without_game: int = 0


class SheetProblems(DicecupError):
    """The first thing that is wrong or in doubt. `problems` has the next ones too, to be settled in one go."""

    def __init__(self, problems: list[DicecupError], proposal: SheetProposal) -> None:
        super().__init__(problems[0].code, **problems[0].facts)
        self.problems, self.proposal = problems[:MAX_PROBLEMS], proposal

    def __reduce__(self) -> tuple[type, tuple[list[DicecupError], SheetProposal]]:
        return SheetProblems, (self.problems, self.proposal)


def read_sheet(
    data: bytes, zone: str, known_names: Iterable[str] = (), choices: Choices | None = None, latest: date = date.max
) -> SheetGames:
    """`zone` and `known_names` are the club's, and `latest` is the last night that is not in the future."""
    return read_games(grids_of(data), zone, known_names, choices or Choices(), latest)


def grids_of(data: bytes) -> list[Grid]:
    return read_grids(data, lambda cells: len(kinds_in(cells) & {"date", "loser", "players"}) > 1)


def read_games(grids: list[Grid], zone: str, known_names: Iterable[str], choices: Choices, latest: date) -> SheetGames:
    reading = _Reading(grids, set(map(key_of, known_names)), choices)
    layouts = reading.propose()
    return reading.make(layouts, zone, latest)


class _Reading:
    def __init__(self, grids: list[Grid], known: set[str], choices: Choices) -> None:
        self._grids, self._known, self._choices = grids, known, choices
        self._found = SheetGames()
        self._has_sheets = len(grids) > 1
        self._other_games: set[str] = set()

    def propose(self) -> list[Layout]:
        tables = self._tables()
        layouts = [propose_layout(table, self._known, self._choices) for table in tables if table.rows]
        if self._choices.sheets is None:
            for layout, cause in unfit_sheets(layouts):
                self._note(f"unfit.{cause}", sheet=shown(layout.table.sheet), count=len(layout.table.rows))
                layouts = [other for other in layouts if other is not layout]
        self._show(layouts)
        if not tables:
            self._refuse([DicecupError("sheet-no-headings", line=1)])
        labels = {key_of(label) for table in tables for label in table.labels}
        for label in self._choices.columns if self._choices.sheets is None else ():
            if key_of(label) not in labels:
                self._refuse([DicecupError("sheet-no-such-column", name=shown(label), names=tables[0].labels)])
        doubts = [problem for layout in layouts for problem in ([layout.fault] if layout.fault else layout.doubts)]
        self._refuse([*_distinct(doubts), *self._propose_games(layouts)])
        return layouts

    def make(self, layouts: list[Layout], zone: str, latest: date) -> SheetGames:
        found, choices = self._found, self._choices
        days = [*_cells(layouts, "date"), *(layout.table.day for layout in layouts)]
        losers = {text_of(cell) for cell in _cells(layouts, "loser")}
        spellings = Spellings(self._known, losers, _lineups(layouts), choices.people)
        context = Context(DateReader(days, choices.dates, zone), spellings, self._other_games, choices.year, latest)
        harvests: list[tuple[Layout, Harvest]] = []
        for layout in layouts:
            room = MAX_GAMES - sum(len(harvest.games) + len(harvest.fines) for _, harvest in harvests)
            harvests.append((layout, make_games(layout, context, room)))
        found.proposal.people = dict(list(spellings.read_as.items())[: 10 * _MOST_PROPOSED])
        self._refuse([problem for _, harvest in harvests for problem in harvest.problems])
        if choices.sheets is None:
            harvests = self._without_repeats(harvests)
        for layout, harvest in harvests:
            self._take(layout, harvest)
        if not (found.games or found.fines):
            alone = [words for _, harvest in harvests for _, words in harvest.remarks["alone"]]
            self._refuse([DicecupError("sheet-all-alone") if alone else DicecupError("sheet-no-games")])
        if undated := sum(len(harvest.games) for layout, harvest in harvests if not layout.columns("date")):
            self._note("dated-by-title", count=undated)
        if years := sorted({year for _, harvest in harvests for year in harvest.years}):
            self._note("years", years=years)
        if spellings.away:
            self._note("away", names=_some(sorted(spellings.away)))
        found.names = spellings.names(sum((harvest.names for _, harvest in harvests), Counter[str]()))
        said = set(map(key_of, choices.people))
        found.aliases = {name: key_of(person) for name, person in spellings.read_as.items() if key_of(name) in said}
        if idle := [shown(name) for name in choices.people if not spellings.has_met(name)]:
            self._note("no-such-name", names=_some(idle))
        found.unused_columns = list(dict.fromkeys(found.unused_columns))
        return found

    def _tables(self) -> list[Table]:
        names = [shown(grid.name) for grid in self._grids]
        wanted = None if self._choices.sheets is None else set(map(key_of, self._choices.sheets))
        for name in self._choices.sheets or ():
            if key_of(name) not in map(key_of, names):
                raise DicecupError("sheet-no-such-sheet", name=shown(name), names=_some(list(filter(None, names))))
        tables: list[Table] = []
        left_out: dict[str, list[str]] = {}
        for name, grid in zip(names, self._grids, strict=True):
            if grid.hidden if wanted is None else key_of(name) not in wanted:
                left_out.setdefault("sheets-hidden" if wanted is None else "sheets-unchosen", []).append(name)
            elif table := find_table(grid, tables):
                table.sheet = table.sheet if self._has_sheets else None
                tidy_rows(table)
                tables.append(with_people_across(table))
                if not table.rows:
                    left_out.setdefault("sheets-empty", []).append(name)
            else:
                left_out.setdefault("sheets-empty", []).append(name)
        for code, names in left_out.items():
            self._note(code, names=_some(names))
        return tables

    def _show(self, layouts: list[Layout]) -> None:
        """Columns and marks are proposed once, for all the sheets that have them."""
        proposal = self._found.proposal
        read = {shown(layout.table.sheet) for layout in layouts}
        names = [shown(grid.name) for grid in self._grids] if self._has_sheets else []
        proposal.sheets = [ProposedSheet(name, name in read) for name in names]
        columns: dict[str, ProposedColumn] = {}
        for layout in layouts:
            for label, role, values in zip(layout.table.labels, layout.roles, layout.table.values, strict=True):
                if (values or role != "unused") and (
                    key_of(label) not in columns or columns[key_of(label)].role == "unused"
                ):
                    examples = [first_words([cell]) for cell, _ in zip(values, range(_EXAMPLES), strict=False)]
                    columns[key_of(label)] = ProposedColumn(label, role, examples)
        proposal.columns = list(columns.values())
        marks = {(mark, meaning): None for layout in layouts for mark, meaning in layout.marks.items()}
        proposal.marks = [ProposedMark(mark, meaning) for mark, meaning in marks][:_MOST_PROPOSED]
        numbers = [layout.numbers for layout in layouts if layout.has_numbers]
        proposal.has_numbers, proposal.numbers = bool(numbers), numbers[0] if numbers and all(numbers) else None

    def _propose_games(self, layouts: list[Layout]) -> list[DicecupError]:
        cells = [
            item for layout in layouts for n in layout.columns("game")[:1] for item in layout.table.values[n].items()
        ]
        games, in_doubt = propose_games(cells, self._choices.games)
        self._found.proposal.games = games[:_MOST_PROPOSED]
        if others := [game for game in games if not game.counts]:
            self._other_games = {kind_of(game.name) for game in others}
            self._note("other-games", count=sum(game.rows for game in others), names=_some([g.name for g in others]))
        if in_doubt:
            return [DicecupError("sheet-which-games", names=_some([game.name for game in games]), name=games[0].name)]
        return []

    def _without_repeats(self, harvests: list[tuple[Layout, Harvest]]) -> list[tuple[Layout, Harvest]]:
        try:
            repeats = repeated_sheets({shown(layout.table.sheet): harvest for layout, harvest in harvests})
        except DicecupError as doubt:
            raise SheetProblems([doubt], self._found.proposal) from None
        for name, other in repeats.items():
            self._note("sheet-repeats", sheet=name, other=other)
        harvests = [pair for pair in harvests if shown(pair[0].table.sheet) not in repeats]
        self._show([layout for layout, _ in harvests])
        return harvests

    def _take(self, layout: Layout, harvest: Harvest) -> None:
        found, table = self._found, layout.table
        found.games += harvest.games
        found.fines += harvest.fines
        found.rows_without_game += len(harvest.remarks["passed"])
        found.unused_columns += [table.labels[n] for n in layout.columns("unused") if table.values[n]] + table.unused
        for code, rows in harvest.remarks.items():
            if rows:
                named = _some(
                    [f"{line} ({words})" if words else str(line) for line, words in sorted(rows)[: _MOST_NAMED + 1]]
                )
                facts: dict[str, object] = {"count": len(rows), "lines": named}
                if code == "alone":
                    nights = _some([words for _, words in rows])
                    facts = {
                        "count": harvest.lone_losses,
                        "all": harvest.lone_losses + len(harvest.games),
                        "nights": nights,
                    }
                self._note(code, **facts, **({"in_sheet": shown(table.sheet)} if table.sheet else {}))

    def _note(self, code: str, **facts: object) -> None:
        self._found.notes.append(Note(code, facts))

    def _refuse(self, problems: list[DicecupError]) -> None:
        if problems:
            raise SheetProblems(problems, self._found.proposal)


def _some(names: list[str]) -> list[str]:
    return names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"]


def _distinct(doubts: list[DicecupError]) -> Iterator[DicecupError]:
    """One answer settles a doubt for every sheet."""
    seen = set()
    for doubt in doubts:
        if (about := (doubt.code, doubt.facts.get("mark"), doubt.facts.get("label"))) not in seen:
            seen.add(about)
            yield doubt


def _cells(layouts: list[Layout], role: Role) -> Iterator[Cell]:
    return (cell for layout in layouts for column in layout.columns(role) for cell in layout.table.values[column])


def _lineups(layouts: list[Layout]) -> Iterator[tuple[str, ...]]:
    """The cells that name each row's people, if any name in the file may have a note."""
    people = [tuple(map(layout.person, layout.columns("person"))) for layout in layouts]
    roles: list[Role] = ["players", "others", "guests", "loser"]
    cells = (text_of(cell) for role in roles for cell in _cells(layouts, role))
    if any(map(has_note, cells)) or any(has_note(name) for names in people for name in names):
        yield from people
        for layout in layouts:
            columns = layout.columns("players", "others", "guests")
            yield from {tuple([text_of(row[column]) for column in columns]) for row in layout.table.rows}
