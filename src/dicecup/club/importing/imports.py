"""What a file would add to a club: the preview, and the events that do it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.exchange.archive import Archive
from dicecup.club.exchange.archive_file import read_archive
from dicecup.club.exchange.archive_import import plan_archive
from dicecup.club.exchange.rows import GameRow, Rows, SumRow, plan_rows
from dicecup.club.importing.games import SheetFine
from dicecup.club.importing.import_preview import Preview, look_alikes
from dicecup.club.importing.kitty_imports import read_kitty_rows
from dicecup.club.importing.layout import located
from dicecup.club.importing.proposal import Choices, Note
from dicecup.club.importing.read import SheetGames, grids_of, read_games
from dicecup.club.money import digits
from dicecup.club.people import key_of, tidy
from dicecup.club.settings import MAX_CENTS
from dicecup.errors import DicecupError
from dicecup.sheets.files import is_json
from dicecup.sheets.grid import Grid

FileContents = SheetGames | Rows | Archive


@dataclass(frozen=True, slots=True)
class Plan:
    preview: Preview
    events: list[events.Event]


def read_file(data: bytes, zone: str, known_names: Iterable[str], choices: Choices, latest: date) -> FileContents:
    """One of dicecup's own exports of a club or its kitty, or else anybody's sheet."""
    if is_json(data):
        return read_archive(data)
    grids = grids_of(data)
    if len(grids) == 1:
        rows = iter(grids[0].rows)
        headings = list(islice(rows, 1))
        if read_kitty_rows(headings) and (kitty := read_kitty_rows(chain(headings, rows))):
            return kitty
        grids = [Grid(grids[0].name, chain(headings, rows), grids[0].merged)]
    return read_games(grids, zone, known_names, choices, latest)


def plan_import(club: Club, contents: FileContents, now: float, file: str = "") -> Plan:
    """`now` and the name of the `file` are for the trace that an import leaves."""
    if isinstance(contents, Archive):
        plan = plan_archive(club, contents, now, file)
    else:
        plan = plan_rows(club, contents if isinstance(contents, Rows) else _rows(club, contents), now, file)
    told = plan.summary
    counts = {"known-bookings": told.known_bookings, "updated": told.updated, "settings": int(told.settings)}
    preview = Preview(
        games=told.games,
        known=told.known,
        first=told.first,
        last=told.last,
        new_people=told.new_people,
        sample=told.sample,
        bookings=told.bookings,
        changes=told.changes,
        notes=[Note(code, {"count": count}) for code, count in counts.items() if count],
    )
    if isinstance(contents, SheetGames):
        preview.sheets = [each.name for each in contents.proposal.sheets if each.read]
        preview.unused_columns, preview.rows_without_game = contents.unused_columns, contents.rows_without_game
        preview.notes, preview.proposal = contents.notes + preview.notes, contents.proposal
        preview.alike = look_alikes(told.new_people, [person.name for person in club.members()])
    return Plan(preview, plan.events)


def _rows(club: Club, sheet: SheetGames) -> Rows:
    name = sheet.names.__getitem__
    games = [
        GameRow(
            g.night, [*map(name, g.players)], name(g.loser), [*map(name, g.halves)], g.game, {}, "", g.sheet, g.line
        )
        for g in sheet.games
    ]
    sums = [SumRow(fine.night, name(fine.person), "fine", _cents(club, fine, sheet.names)) for fine in sheet.fines]
    aliases = {}
    for former, key in sheet.aliases.items():
        if key in sheet.names and key_of(former) not in sheet.names:
            with suppress(DicecupError):  # too long for a name
                aliases[tidy(former)] = name(key)
    return Rows(games, sums, aliases=aliases)


def _cents(club: Club, fine: SheetFine, names: dict[str, str]) -> int:
    """More decimals than the currency has are a mark between thousands, or a fault."""
    cents = fine.amount.scaleb(digits(club.currency))
    if int(cents.as_tuple().exponent) < 0 or cents > MAX_CENTS:
        error = DicecupError("sheet-amount", name=names[fine.person], value=str(fine.amount))
        raise located(error, fine.sheet, fine.line)
    return int(cents)
