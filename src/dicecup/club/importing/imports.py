"""What a file would add to a club: the preview, and the events that do it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import chain, islice

from dicecup.club import events
from dicecup.club.changes import MAX_NOTE, check_players, check_room
from dicecup.club.club import Club
from dicecup.club.exchange.archive_file import read_archive
from dicecup.club.exchange.restore import plan_restore
from dicecup.club.freeing import empty
from dicecup.club.importing.games import SheetFine, SheetGame
from dicecup.club.importing.import_preview import SAMPLE_GAMES, Preview, SampleGame, look_alikes
from dicecup.club.importing.kitty_imports import new_bookings, read_kitty_rows
from dicecup.club.importing.layout import located
from dicecup.club.importing.proposal import Choices, Note
from dicecup.club.importing.read import SheetGames, grids_of, read_games
from dicecup.club.kitty.kitty_changes import check_room_to_book
from dicecup.club.kitty.money import digits
from dicecup.club.people import Person, key_of, tidy
from dicecup.club.results import Outcome, Result
from dicecup.club.views import Archive
from dicecup.errors import DicecupError
from dicecup.sheets.files import is_json
from dicecup.sheets.grid import Grid

# A newcomer who was at a quarter of the sheet's last twenty nights is taken for a regular.
_RECENT_NIGHTS = 20
_SHARE_OF_A_REGULAR = 0.25

FileContents = SheetGames | Archive
_Who = dict[str, Person | str]
_Fingerprint = tuple[date, Hashable, int]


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


def plan_import(club: Club, contents: FileContents, now: float = 0, file: str = "") -> Plan:
    """`now` and the name of the `file` are for the trace that an import leaves."""
    file = "".join(filter(str.isprintable, file))[:MAX_NOTE]
    return (
        _plan_archive(club, contents, now, file)
        if isinstance(contents, Archive)
        else _plan_sheet(club, contents, now, file)
    )


def _plan_archive(club: Club, archive: Archive, now: float, file: str) -> Plan:
    plan = plan_restore(club, archive, now, file)
    counts = {"known-bookings": plan.known_bookings, "updated": plan.updated, "settings": int(plan.settings)}
    preview = Preview(
        games=plan.games,
        known=plan.known,
        first=plan.first,
        last=plan.last,
        new_people=plan.new_people,
        sample=[SampleGame(game.night, game.players, game.loser) for game in plan.sample],
        bookings=plan.bookings,
        changes=bool(plan.events),
        notes=[Note(code, {"count": count}) for code, count in counts.items() if count],
    )
    return Plan(preview, plan.events)


def _plan_sheet(club: Club, sheet: SheetGames, now: float, file: str) -> Plan:
    digest = _digest(sheet.games)
    who: _Who = {key: club.people.find(name) or key for key, name in sheet.names.items()}
    names = {key: found.name if isinstance(found, Person) else sheet.names[key] for key, found in who.items()}
    new = [] if digest in club.digests else _new_games(club, sheet.games, who)
    _check_nobody_plays_twice(new, sheet.names, who)
    fines = new_bookings(club, [(f.night, names[f.person], "fine", _cents(club, f, names), "") for f in sheet.fines])
    key_by_name = {name: key for key, name in names.items()}
    keys = list(dict.fromkeys(chain((key for game in new for key in game.players), (key_by_name[f[1]] for f in fines))))
    newcomers = [key for key in keys if not isinstance(who[key], Person)]
    aliases = _aliases(club, sheet, {key: names[key] for key in keys})
    check_room(club, len(new), [*(names[key] for key in newcomers), *aliases])
    check_room_to_book(club, len(fines))
    nights = {game.night for game in new} | {fine[0] for fine in fines}
    new_people = [names[key] for key in sorted(newcomers)]
    known_fines = len(sheet.fines) - len(fines)
    preview = Preview(
        games=len(new),
        known=len(sheet.games) - len(new),
        first=min(nights, default=None),
        last=max(nights, default=None),
        new_people=new_people,
        sample=[
            SampleGame(game.night, [names[k] for k in game.players], names[game.loser]) for game in new[:SAMPLE_GAMES]
        ],
        sheets=[each.name for each in sheet.proposal.sheets if each.read],
        unused_columns=sheet.unused_columns,
        rows_without_game=sheet.rows_without_game,
        bookings=len(fines),
        changes=bool(nights),
        notes=sheet.notes + ([Note("known-bookings", {"count": known_fines})] if known_fines else []),
        alike=look_alikes(new_people, [person.name for person in club.people]),
        proposal=sheet.proposal,
    )
    if not nights:
        return Plan(preview, [])
    place = {key: number for number, key in enumerate(keys)}
    rows = [
        events.ImportedGame(
            g.night, tuple([place[k] for k in g.players]), place[g.loser], g.game, tuple([place[k] for k in g.halves])
        )
        for g in new
    ]
    bookings = [
        events.ImportedBooking(night, place[key_by_name[name]], "fine", cents) for night, name, _, cents, _ in fines
    ]
    regulars = [names[key] for key in _regulars(new, [(f[0], key_by_name[f[1]]) for f in fines], newcomers)]
    imported = events.Imported(digest, [names[key] for key in keys], regulars, rows, bookings, now, file, aliases)
    return Plan(preview, [imported])


def _cents(club: Club, fine: SheetFine, names: dict[str, str]) -> int:
    """More decimals than the currency has are a mark between thousands, or a fault."""
    cents = fine.amount.scaleb(digits(club.kitty.currency))
    if int(cents.as_tuple().exponent) < 0 or cents > events.MAX_CENTS:
        error = DicecupError("sheet-amount", name=names[fine.person], value=str(fine.amount))
        raise located(error, fine.sheet, fine.line)
    return int(cents)


def _aliases(club: Club, sheet: SheetGames, names: dict[str, str]) -> dict[str, str]:
    """A name that was said to be somebody's finds them from now on, so a grown sheet needs no second telling."""
    aliases = {}
    for name, key in sheet.aliases.items():
        if key in names and not club.people.find(name) and key_of(name) not in sheet.names:
            with suppress(DicecupError):  # too long for a name
                aliases[tidy(name)] = names[key]
    return aliases


def _digest(games: Sequence[SheetGame]) -> str:
    """Knows the same sheet again however it was saved, even if its names have since gone to other people."""
    digest = hashlib.sha256()
    for game in games:
        digest.update("\t".join([game.night.isoformat(), game.loser, *sorted(game.players), "\n"]).encode())
    return digest.hexdigest()


def _new_games(club: Club, games: list[SheetGame], who: _Who) -> list[SheetGame]:
    """The rows that no result stands for. Two like rows are two games, so each result stands for one row only.

    An old sheet has a corrected result as it was, and an export has it as it is: whichever fits better is tried first.
    """
    results = club.results.values()
    if not results:
        return games
    bits: defaultdict[Hashable, int] = defaultdict(lambda: 1 << len(bits))

    def as_it_was(result: Result) -> _Fingerprint:
        return of_outcome(result.original)

    def as_it_is(result: Result) -> _Fingerprint:
        return of_outcome(result.outcome)

    def of_outcome(outcome: Outcome) -> _Fingerprint:
        return outcome.night, outcome.loser, sum([bits[person] for person in outcome.players])

    rows = [(game.night, who[game.loser], sum([bits[who[key]] for key in game.players])) for game in games]
    untouched, corrected = (result for result in results if not result.trace), [each for each in results if each.trace]
    left, _ = _pair_off(range(len(rows)), rows, untouched, as_it_is)

    def unmatched(first: Callable[[Result], _Fingerprint], then: Callable[[Result], _Fingerprint]) -> list[int]:
        rows_left, results_left = _pair_off(left, rows, corrected, first)
        return _pair_off(rows_left, rows, results_left, then)[0]

    if corrected:
        left = min(unmatched(as_it_was, as_it_is), unmatched(as_it_is, as_it_was), key=len)
    empty(rows)
    return [games[number] for number in left]


def _pair_off(
    numbers: Sequence[int],
    rows: Sequence[_Fingerprint],
    results: Iterable[Result],
    fingerprint: Callable[[Result], _Fingerprint],
) -> tuple[list[int], list[Result]]:
    """The rows and the results that find no partner. Of like rows, the first ones do."""
    wanted = Counter(rows[number] for number in numbers)
    results_left = [result for result in results if not _take(wanted, fingerprint(result))]
    rows_left = [number for number in reversed(numbers) if _take(wanted, rows[number])]
    empty(wanted)
    return rows_left[::-1], results_left


def _take(stock: Counter[_Fingerprint], fingerprint: _Fingerprint) -> bool:
    if stock.get(fingerprint, 0) < 1:
        return False
    stock[fingerprint] -= 1
    return True


def _check_nobody_plays_twice(games: list[SheetGame], spelled: dict[str, str], who: _Who) -> None:
    """Two names in one row may be one person's, after a merge or a renaming."""
    if len(set(who.values())) == len(who):
        return
    for game in games:
        try:
            people = [who[key] for key in game.players]
            check_players([spelled[key] for key in game.players], people, spelled[game.loser], who[game.loser])
        except DicecupError as error:
            raise located(error, game.sheet, game.line) from None


def _regulars(games: Sequence[SheetGame], fined: list[tuple[date, str]], newcomers: list[str]) -> list[str]:
    """Only the recent visits are gathered: a set of all would hold up other threads as it grows and is freed."""
    recent = set(sorted({game.night for game in games} | {night for night, _ in fined})[-_RECENT_NIGHTS:])
    visits = {(game.night, key) for game in games if game.night in recent for key in game.players}
    times = Counter(key for _, key in visits.union(visit for visit in fined if visit[0] in recent))
    return [key for key in newcomers if times[key] >= _SHARE_OF_A_REGULAR * len(recent)]
