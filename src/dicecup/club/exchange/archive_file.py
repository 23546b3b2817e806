"""Reads the file of "Export everything". It may be anyone's work, so all that a club would rely on is checked."""

import codecs
from collections.abc import Iterable
from datetime import date
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.changes import PLAYERS, checked_reason, checked_settings
from dicecup.club.events import MAX_CENTS
from dicecup.club.exchange.archive import FORMAT
from dicecup.club.kitty.money import checked_currency
from dicecup.club.nights import YEARS
from dicecup.club.people import tidy
from dicecup.club.views import Archive, ArchivedResult, OutcomeView
from dicecup.errors import DicecupError
from dicecup.games.catalogue import rulebook
from dicecup.names import clean_name
from dicecup.words import DEFAULT_LANGUAGE, texts

MAX_ARCHIVE_BYTES = 1_000_000_000  # for the command; an upload is a file like any other

_LATEST_TIME = 32_000_000_000  # in the last of the years that a night can have
_LONGEST_UID = 200
_LONGEST_RECORD = 1_000_000
_LARGEST_FIGURE = 10_000  # of one game's feats, luck or skill


class _Label(Struct):
    format: msgspec.Raw = msgspec.Raw()
    former_names: msgspec.Raw = msgspec.Raw()


def _is_own_file(data: bytes) -> bool:
    """Whether it begins as an export does, even if it is damaged further on."""
    return _unmarked(data[:200]).lstrip().removeprefix(b"{").lstrip().startswith(b'"format"')


def read_archive(data: bytes) -> Archive:
    data = _unmarked(data)
    try:
        label = msgspec.json.decode(data, type=_Label)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if _is_own_file(data):
            raise DicecupError("archive-damaged", detail=str(error)) from None
        label = _Label()
    if not (label.former_names and bytes(label.format).isdigit()):
        raise DicecupError("archive-foreign")
    if float(bytes(label.format)) > FORMAT:
        raise DicecupError("archive-newer")
    try:
        return _checked(msgspec.json.decode(data, type=Archive))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DicecupError("archive-damaged", detail=str(error)) from None


def _checked(archive: Archive) -> Archive:
    """With its names as a club keeps them."""
    named = cache(tidy)
    settings = checked_settings(archive.settings if archive.whole else replace(archive.settings, name="-"))
    for result in archive.results:
        for outcome in (result, *(step.before for step in result.trace)):
            outcome.players, outcome.halves = list(map(named, outcome.players)), list(map(named, outcome.halves))
            outcome.loser = named(outcome.loser)
            _require(_is_a_game(outcome), f"results: {result.id}")
        _check_details(archive, result)
    for person in archive.people:
        person.name = named(person.name)
    bookings = [replace(each, name=named(each.name), reason=checked_reason(each.reason)) for each in archive.bookings]
    for place, each in enumerate(bookings):
        sound = _is_a_night(each.night) and _are_times([each.at, each.changed]) and len(each.uid or "") <= _LONGEST_UID
        _require(sound, f"bookings[{place}]")
    _require(all(_is_a_night(night) and 0 <= cents <= MAX_CENTS for night, cents in archive.closed.items()), "closed")
    # These are kept as they are compared, which can be longer than as they were typed.
    former_names = {clean_name(former, _LONGEST_UID): named(name) for former, name in archive.former_names.items()}
    currency = archive.currency and checked_currency(archive.currency)
    return replace(archive, settings=settings, former_names=former_names, bookings=bookings, currency=currency)


def _check_details(archive: Archive, result: ArchivedResult) -> None:
    if result.game is not None:
        rulebook(result.game)
    for step in result.trace:
        step.note = checked_reason(step.note)
    feats = [feat for counts in result.feats.values() for feat in counts.items()]
    shares = archive.reviews.get(result.id, {}).values()
    _require(
        _are_times([result.at, *(step.at for step in result.trace)])
        and len(result.uid or "") <= _LONGEST_UID
        and len(archive.records.get(result.id, "")) <= _LONGEST_RECORD
        and all(
            f"club.feat.{feat}" in texts(DEFAULT_LANGUAGE) and 0 <= times <= _LARGEST_FIGURE for feat, times in feats
        )
        and all(
            share.keys() == {"luck", "skill"} and max(map(abs, share.values())) <= _LARGEST_FIGURE for share in shares
        ),
        f"results: {result.id}",
    )


def _is_a_game(outcome: OutcomeView) -> bool:
    all_played = {outcome.loser, *outcome.halves} <= {*outcome.players}
    return all_played and len(outcome.players) in PLAYERS and len(outcome.halves) <= 2 and _is_a_night(outcome.night)


def _is_a_night(night: date) -> bool:
    return night.year in YEARS


def _are_times(times: Iterable[float | None]) -> bool:
    return all(time is None or 0 <= time <= _LATEST_TIME for time in times)


def _require(holds: bool, place: str) -> None:
    if not holds:
        raise DicecupError("archive-damaged", detail=place)


def _unmarked(data: bytes) -> bytes:
    return data.removeprefix(codecs.BOM_UTF8)
