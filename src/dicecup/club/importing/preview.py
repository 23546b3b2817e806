"""What a file would do to a club: the preview and the events that do it, or else its doubts."""

import re
import unicodedata
from datetime import timedelta
from difflib import get_close_matches

import msgspec
from msgspec.structs import asdict

from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.exchange.archive import Archive
from dicecup.club.exchange.archive_file import read_archive
from dicecup.club.exchange.archive_import import plan_archive
from dicecup.club.exchange.rows import plan_rows
from dicecup.club.exchange.summary import Summary
from dicecup.club.importing.opening import check_belongs_here
from dicecup.club.importing.proposal import Choices, Note, SheetProposal
from dicecup.club.importing.read import ClubFacts, Reading, read_sheet
from dicecup.club.money import digits
from dicecup.club.people import key_of
from dicecup.errors import DicecupError
from dicecup.sheets.files import is_json

FileContents = Reading | Archive

_NOTED = ("known_bookings", "updated", "removed", "charged", "free", "closed", "settings")
_MOST_COMPARED = 100
_CLOSE = 0.85


class Preview(Summary):
    """`notes` name what is left out or filled in. `digits` are the currency's decimals.

    `alike` goes from a new name to one that may be the same person's. A club's .json needs no `proposal`.
    """

    digits: int
    notes: list[Note]
    sheets: list[str]
    unused_columns: list[str]
    rows_without_game: int
    alike: dict[str, str]
    proposal: SheetProposal | None


def facts_of(club: Club, now: float) -> ClubFacts:
    # In the small hours the calendar is a day ahead of the night.
    latest = club.tonight(now) + timedelta(days=1)
    return ClubFacts(club.settings.zone, club.people.names(), club.currency, club.answers(), latest)


def read_file(data: bytes, club: ClubFacts, choices: Choices) -> FileContents:
    check_belongs_here(data)
    return read_archive(data) if is_json(data) else read_sheet(data, club, choices)


def plan_import(club: Club, contents: FileContents, now: float, file: str = "") -> tuple[Preview, list[Event]]:
    """`now` and the name of the `file` are for the trace that an import leaves. A doubt is a refusal."""
    if isinstance(contents, Archive):
        plan = plan_archive(club, contents, now, file)
        return _preview(club, plan.summary, contents.currency, [], None), plan.events
    if not all("skip" in doubt.facts for doubt in contents.doubts):
        raise _in_doubt(contents, contents.doubts, None)
    earlier = contents.proposal.choices.earlier
    plan = plan_rows(club, contents.rows, now, file, earlier == "replace")
    if contents.doubts:  # Until they are settled, their rows would seem to be gone from an earlier import.
        raise _in_doubt(contents, contents.doubts, _preview(club, plan.summary, contents.rows.currency, [], None))
    if plan.earlier and not earlier:
        names = [f"{each.file} {club.tonight(each.at) if each.at else ''}".strip() for each in plan.earlier]
        raise _in_doubt(contents, [Note("sheet-earlier", {"names": names})], None)
    return _preview(club, plan.summary, contents.rows.currency, contents.notes, contents.proposal), plan.events


def _preview(
    club: Club, summary: Summary, currency: str | None, notes: list[Note], proposal: SheetProposal | None
) -> Preview:
    counts = {name.replace("_", "-"): int(getattr(summary, name)) for name in _NOTED}
    return Preview(
        **asdict(summary),
        digits=digits(club.currency or currency),
        notes=notes + [Note(code, {"count": count}) for code, count in counts.items() if count],
        sheets=[sheet.name for sheet in proposal.sheets if sheet.read] if proposal else [],
        unused_columns=[column.label for column in proposal.columns if column.role == "unused"] if proposal else [],
        rows_without_game=sum(note.facts["count"] for note in notes if note.code == "passed"),
        alike=_look_alikes(summary.new_people, [person.name for person in club.members()]) if proposal else {},
        proposal=proposal,
    )


def _in_doubt(reading: Reading, doubts: list[Note], without_them: Preview | None) -> DicecupError:
    """It goes by the first doubt. If all are about rows, its facts have the `preview` of the other rows."""
    more = msgspec.to_builtins({"problems": doubts, "proposal": reading.proposal, "preview": without_them})
    return DicecupError(doubts[0].code, **doubts[0].facts, **more, rows_in_doubt=len(reading.faulty))


def _look_alikes(new: list[str], old: list[str]) -> dict[str, str]:
    """Juergen may be Jürgen, and Ben may be Ben Meier. Of two new names, the later is held against the earlier."""
    names = {_plain(name): name for name in old[: 3 * _MOST_COMPARED]}
    alike = {}
    for name in new[:_MOST_COMPARED]:
        plain = _plain(name)
        longer = [other for other in names if other.startswith(f"{plain} ") or plain.startswith(f"{other} ")]
        if found := get_close_matches(plain, names, 1, _CLOSE) or longer:
            alike[name] = names[found[0]]
        else:
            names[plain] = name
    return alike


def _plain(name: str) -> str:
    letters = "".join(char for char in unicodedata.normalize("NFD", key_of(name)) if not unicodedata.combining(char))
    return re.sub("(?<=[aou])e", "", letters)
