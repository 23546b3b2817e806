"""What a backup would change on a phone.

A club's or a tournament's log and those of its tables are written in the same commits. So they are one `Subject`, which
is kept or taken whole. Any other table is a subject by itself.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from dicecup.app.phone.store import Replacement
from dicecup.club.club import Club
from dicecup.errors import DicecupError
from dicecup.service.clubs.club_log import ClubLog, club_after
from dicecup.service.tables.table_log import TableLog, table_states
from dicecup.service.tournaments.tournament_log import TournamentLog, tournament_after
from dicecup.store import Entry
from dicecup.table.events import ENDING

Logs = dict[str, list[Entry]]
PREFIXES = (TableLog.PREFIX, ClubLog.PREFIX, TournamentLog.PREFIX)

# A fold trusts its entries, so a damaged one can trip it up in any of these ways.
_DAMAGE = (DicecupError, ValueError, LookupError, TypeError, AttributeError, AssertionError, ArithmeticError)


class Subject(Struct):
    log: str
    kind: str
    name: str  # empty if it cannot be read


class Surplus(Struct):
    """What one side has, and the other lacks or has differently."""

    games: int
    bookings: int


class Question(Struct):
    subject: Subject
    phone: Surplus
    file: Surplus


class Report(Struct):
    added: list[Subject] = []
    updated: list[Subject] = []
    replaced: list[Subject] = []
    kept: list[Subject] = []
    damaged: list[Subject] = []
    questions: list[Question] = []


class _Contents(NamedTuple):
    name: str = ""
    games: Sequence[Hashable] = ()
    bookings: Sequence[Hashable] = ()

    def beyond(self, other: "_Contents") -> Surplus:
        games, bookings = Counter(self.games) - Counter(other.games), Counter(self.bookings) - Counter(other.bookings)
        return Surplus(games.total(), bookings.total())


def compare(
    phone: Logs, file: Logs, keep: Collection[str], replace: Collection[str]
) -> tuple[Report, dict[str, Replacement]]:
    """`keep` and `replace` answer earlier questions, by their subjects' logs."""
    report, changes = Report(), dict[str, Replacement]()
    for head, logs in _subjects(phone, file).items():
        ours, theirs = ({log: side.get(log, []) for log in logs} for side in (phone, file))
        if _holds(ours, theirs):
            continue
        read = {log: _contents(entries) for log, entries in theirs.items()}
        offered, own = read.get(head) or _Contents(), _contents(ours.get(head, [])) or _Contents()
        subject = Subject(head, head.partition("/")[0], own.name or offered.name)
        is_behind = _holds(theirs, ours)
        if None in read.values():
            report.damaged.append(subject)
        elif is_behind or head in replace:
            outcome = report.replaced if not is_behind else report.updated if any(ours.values()) else report.added
            outcome.append(subject)
            changes |= {log: Replacement(len(ours[log]), theirs[log]) for log in logs if ours[log] != theirs[log]}
        elif head in keep:
            report.kept.append(subject)
        else:
            report.questions.append(Question(subject, own.beyond(offered), offered.beyond(own)))
    return report, changes


def _holds(one: Logs, other: Logs) -> bool:
    return all(one[log][: len(entries)] == entries for log, entries in other.items())


def _subjects(phone: Logs, file: Logs) -> dict[str, list[str]]:
    """All logs of both sides, under that of their club or tournament, or else their own."""
    subjects = defaultdict(list)
    for log in sorted({*phone, *file}):
        subjects[_owner(file.get(log)) or _owner(phone.get(log)) or log].append(log)
    return subjects


def _owner(entries: list[Entry] | None) -> str | None:
    if entries and entries[0].log.startswith(TableLog.PREFIX):
        with suppress(*_DAMAGE):
            table = table_states(None, entries[:1])[-1].table
            return table.fixture.log if table.fixture else table.club
    return None


def _contents(entries: list[Entry]) -> _Contents | None:
    """Folds a whole log. None if it is damaged."""
    if not entries:
        return _Contents()
    log = entries[0].log
    with suppress(*_DAMAGE):
        if log.startswith(TableLog.PREFIX):
            seats = table_states(None, entries)[-1].table.seated
            return _Contents(", ".join(seat.name for seat in seats), [each for each in entries if each.kind == ENDING])
        if log.startswith(ClubLog.PREFIX):
            club = club_after(Club(), entries)
            games = [(*result.ids, result.stamp) for result in club.results]
            return _Contents(club.settings.name, games, [(*each.ids, each.stamp) for each in club.bookings])
        state, _ = tournament_after(None, entries)
        return _Contents(state.name, [(heat.code, each) for *_, heat in state.tables for each in heat.counted])
    return None
