"""What a sheet would add to a club: the preview, and the one event that does it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from datetime import date

from msgspec import Struct

from dicecup.club import events
from dicecup.club.changes import check_players, check_room
from dicecup.club.club import Club
from dicecup.club.people import Person
from dicecup.club.results import Outcome, Result
from dicecup.club.sheets.read import SheetGame, SheetGames, located
from dicecup.errors import DicecupError

SAMPLE_GAMES = 5
# A newcomer who was at a quarter of the sheet's last twenty nights is taken for a regular.
_RECENT_NIGHTS = 20
_SHARE_OF_A_REGULAR = 0.25

_Who = dict[str, Person | str]
_Fingerprint = tuple[date, Hashable, int]


class SampleGame(Struct):
    night: date
    players: list[str]
    loser: str


class Preview(Struct):
    """`games` are new and `known` ones are in the club already. All else is about the new games."""

    games: int
    known: int
    first: date | None
    last: date | None
    new_people: list[str]
    sample: list[SampleGame]
    sheets: list[str]
    unused_columns: list[str]
    rows_without_game: int


@dataclass(frozen=True, slots=True)
class Plan:
    preview: Preview
    events: list[events.Event]


def plan_import(club: Club, sheet: SheetGames) -> Plan:
    digest = _digest(sheet.games)
    who: _Who = {key: club.people.find(name) or key for key, name in sheet.names.items()}
    names = {key: found.name if isinstance(found, Person) else sheet.names[key] for key, found in who.items()}
    new = [] if digest in club.digests else _new_games(club, sheet.games, who)
    _check_nobody_plays_twice(new, sheet.names, who)
    keys = list(dict.fromkeys(key for game in new for key in game.players))
    newcomers = [key for key in keys if not isinstance(who[key], Person)]
    check_room(club, len(new), [names[key] for key in newcomers])
    preview = Preview(
        games=len(new),
        known=len(sheet.games) - len(new),
        first=min((game.night for game in new), default=None),
        last=max((game.night for game in new), default=None),
        new_people=[names[key] for key in sorted(newcomers)],
        sample=[
            SampleGame(game.night, [names[k] for k in game.players], names[game.loser]) for game in new[:SAMPLE_GAMES]
        ],
        sheets=sheet.sheets,
        unused_columns=sheet.unused_columns,
        rows_without_game=sheet.rows_without_game,
    )
    if not new:
        return Plan(preview, [])
    place = {key: number for number, key in enumerate(keys)}
    rows = [events.ImportedGame(g.night, tuple([place[k] for k in g.players]), place[g.loser], g.game) for g in new]
    regulars = [names[key] for key in _regulars(new, newcomers)]
    return Plan(preview, [events.Imported(digest, [names[key] for key in keys], regulars, rows)])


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
    results = list(club.results.values())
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
    untouched = Counter(as_it_is(result) for result in results if not result.trace)
    left = [number for number, row in enumerate(rows) if not _take(untouched, row)]
    corrected = [result for result in results if result.trace]
    tries = [_unmatched(left, rows, corrected, ways) for ways in ([as_it_was, as_it_is], [as_it_is, as_it_was])]
    return [games[number] for number in min(tries, key=len)]


def _unmatched(
    left: list[int],
    rows: Sequence[_Fingerprint],
    results: list[Result],
    ways: Sequence[Callable[[Result], _Fingerprint]],
) -> list[int]:
    for fingerprint in ways:
        wanted = Counter(rows[number] for number in left)
        taken = Counter(wanted)
        results = [result for result in results if not _take(wanted, fingerprint(result))]
        taken.subtract(wanted)
        left = [number for number in left if not _take(taken, rows[number])]
    return left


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


def _regulars(games: list[SheetGame], newcomers: list[str]) -> list[str]:
    recent = set(sorted({game.night for game in games})[-_RECENT_NIGHTS:])
    visits = Counter(key for _, key in {(g.night, key) for g in games if g.night in recent for key in g.players})
    return [key for key in newcomers if visits[key] >= _SHARE_OF_A_REGULAR * len(recent)]
