"""A sheet's rows as facts for the one merge, and a club's facts as rows that come back as the same facts."""

import hashlib
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import date, timedelta
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.bookings import LineKind, Note
from dicecup.club.changes import check_players
from dicecup.club.club import Club
from dicecup.club.events import Arrived
from dicecup.club.exchange.matching import looks_of, match
from dicecup.club.exchange.merge import Parcel, Plan, check_size, plan
from dicecup.club.exchange.replacing import earlier_imports, keep_corrections
from dicecup.club.facts import ROW, About, Copy, Fact, Facts, Stamp, Version
from dicecup.club.history import shown
from dicecup.club.kitty.accounts import accounts
from dicecup.club.kitty.lines import lines
from dicecup.club.kitty.repeats import OF_A_GAME, Charges, charge_id
from dicecup.club.nights import Period
from dicecup.club.people import key_of
from dicecup.club.results import Outcome, Play
from dicecup.errors import DicecupError

_ROW_ID = re.compile(r"id-([\w.%/~-]{1,700})@(\d{1,11}(?:\.\d{1,9})?)-(\d{1,9})-(\w{0,32})", re.ASCII)


class GameRow(Struct, gc=False):
    """`feats` go by name. An `id` is one that an export wrote. `sheet` and `line` say where it stands."""

    night: date
    players: Sequence[str]
    loser: str
    halves: Sequence[str] = ()
    game: str | None = None
    feats: dict[str, dict[str, int]] = {}
    id: str = ""
    sheet: str | None = None
    line: int = 0


class SumRow(Struct, gc=False):
    """The box's own have no `name`. Only what was `carried` over can be below zero."""

    night: date
    name: str | None
    kind: LineKind
    cents: int
    reason: str = ""
    id: str = ""


class Rows(Struct):
    """`aliases` go from a name in the file to the person whose it was said to be. The club keeps the `answers`."""

    games: list[GameRow]
    sums: list[SumRow] = []
    currency: str | None = None
    aliases: dict[str, str] = {}
    answers: dict[str, Any] = {}


def plan_rows(club: Club, rows: Rows, now: float, file: str = "", replace: bool = False) -> Plan:
    """With `replace`, the sheet takes the place of the earlier imports that it looks like."""
    check_size(len(rows.games), 0)

    @cache
    def name(spelled: str) -> str:
        return person.name if (person := club.people.find(spelled)) else spelled

    digest = _digest(rows)
    # The same sheet adds nothing, even if its names have since gone to other people.
    is_known = any(done.digest == digest for done in club.imports())
    games = [] if is_known else [_game(row, name) for row in rows.games]
    bookings = [] if is_known else _bookings(club, rows.sums, name)
    aliases = {former: name(whose) for former, whose in rows.aliases.items() if not club.people.find(former)}
    arrival = Arrived(now, file, digest, [], [], [], aliases, currency=rows.currency, sheet=True, answers=rows.answers)
    parcel = Parcel(arrival, games, bookings, match(games, club.results), match(bookings, club.bookings))
    for place, copy in enumerate(games):
        if place not in parcel.known_games:
            _check_nobody_plays_twice(rows.games[place], copy.versions[0].content)
    _take_edits(games, parcel.known_games, club.results, now)
    _take_edits(bookings, parcel.known_bookings, club.bookings, now)
    earlier = earlier_imports(club, parcel)
    if replace and earlier:
        keep_corrections(club, parcel, earlier)
    planned = plan(club, parcel)
    summary = planned.summary
    summary.known, summary.known_bookings = len(rows.games) - summary.games, len(rows.sums) - summary.bookings
    return Plan(summary, planned.events, [shown(done) for done in earlier])


def row_id(fact: Fact[Any], uid: str | None = None) -> str:
    """It says which version the row shows, so that an old sheet undoes no later correction."""
    return _written_id(uid or fact.ids[0], fact.stamp)


def sum_rows(club: Club, period: Period, tonight: date) -> Iterator[SumRow]:
    """What was carried over into the period, and then each line that counts."""
    if period.first > date.min:
        kitty, eve = accounts(club, period, tonight), period.first - timedelta(days=1)
        for name, cents in (*((each.name, each.carried) for each in kitty.people), (None, kitty.cash_carried)):
            if cents:
                uid = f"{club.origin}.carried.{eve}.{name or ''}"
                yield SumRow(eve, name, "carried", cents, id=_written_id(uid, Stamp(club.latest)))
    halves = 0
    for line in lines(club, period.last, tonight):
        if line.night >= period.first and not line.struck:
            booking, id = club.bookings.get(line.booking or 0), ""
            halves = halves + 1 if line.kind == "half" else 0
            if line.result:
                result = club.results[line.result]
                id = row_id(result, charge_id(result.ids[0], halves and 2 - halves % 2))
            elif booking:
                id = row_id(booking)
            yield SumRow(line.night, line.person.name if line.person else None, line.kind, line.cents, line.reason, id)


def _written_id(uid: str, stamp: Stamp) -> str:
    return f"id-{quote(uid, errors='replace')}@{stamp.at:.9f}".rstrip("0").rstrip(".") + f"-{stamp.step}-{stamp.by}"


def _copy(content: Any, id: str, about: About) -> Copy[Any]:
    if not (found := id and _ROW_ID.fullmatch(id)):
        return Copy((Version(ROW, content),), about, anonymous=True)
    stamp = Stamp(float(found[2]), int(found[3]), found[4])
    return Copy((Version(stamp, content),), about, (unquote(found[1]),), anonymous=stamp == ROW)


@cache
def _about(game: str | None) -> About:
    return About("imported", game)


def _game(row: GameRow, name: Callable[[str], str]) -> Copy[Outcome[str]]:
    play = Play([row.feats.get(player, {}) for player in row.players]) if row.feats else None
    outcome = Outcome(row.night, tuple(map(name, row.players)), name(row.loser), tuple(map(name, row.halves)), play)
    return _copy(outcome, row.id, _about(row.game))


def _bookings(club: Club, rows: list[SumRow], name: Callable[[str], str]) -> list[Copy[Note[str]]]:
    """Less those that the club works out itself. The rows of a fine that several people share become one again."""
    notes: dict[Hashable, tuple[str, Note[str]]] = {}
    for place, row in enumerate(rows):
        note = Note(row.night, (name(row.name),) if row.name else (), row.kind, row.cents, row.reason)
        key: Hashable = (row.id, replace(note, people=())) if row.id and row.kind == "fine" else place
        notes[key] = row.id, replace(note, people=notes[key][1].people + note.people) if key in notes else note
    copies = [_copy(note, id, _about(None)) for id, note in notes.values()]
    has_charges = any(row.kind in OF_A_GAME for row in rows)
    own = Charges(result for result in (club.results.held() if has_charges else ()) if result.is_own and result.prices)

    def is_worked_out(uid: str, note: Note[str]) -> bool:
        if note.kind in OF_A_GAME:
            return own.take(uid, note)
        if note.kind == "dues":
            return club.has_had_dues and note.night >= club.tonight(club.price_changes[0].at).replace(day=1)
        if note.kind == "carried":
            return uid.startswith(f"{club.origin}.carried.")
        return note.kind == "absent" and bool(club.closings.on(note.night))

    return [copy for copy in copies if not is_worked_out("".join(copy.ids), copy.versions[0].content)]


def _take_edits(copies: list[Copy[Any]], known: dict[int, int], facts: Facts[Any], now: float) -> None:
    """A row that was exported and then changed is a correction. One that was copied with its id is a new fact."""
    claimed = {copies[place].ids for place in known}
    for place, copy in enumerate(copies):
        version, fact = copy.versions[0], facts[known[place]] if place in known else None
        if copy.ids and not fact:
            copies[place] = _copy(version.content, "", copy.about) if copy.ids in claimed else copy
            claimed.add(copy.ids)
        elif copy.ids and fact:
            shows_a_known_version = any(version.stamp == each.stamp for each in fact.versions)
            if shows_a_known_version and version.content.look not in looks_of(fact):
                copies[place] = replace(copy, versions=(replace(version, stamp=fact.stamp.next(now)),))


def _check_nobody_plays_twice(row: GameRow, outcome: Outcome[str]) -> None:
    """Two names in one row may be one person's, after a merge or a renaming."""
    try:
        if not outcome.is_possible:
            check_players(row.players, outcome.players, row.loser, outcome.loser)
    except DicecupError as error:
        raise DicecupError(
            error.code, **error.facts, line=row.line, **{"sheet": row.sheet} if row.sheet else {}
        ) from None


def _digest(rows: Rows) -> str:
    """Knows the same sheet again however it was saved."""
    digest = hashlib.sha256()
    for game in rows.games:
        names = [key_of(game.loser), *sorted(map(key_of, game.players))]
        digest.update("\t".join([game.night.isoformat() + game.id, *names, "\n"]).encode())
    if rows.sums:
        digest.update(msgspec.json.encode(rows.sums))
    return digest.hexdigest()
