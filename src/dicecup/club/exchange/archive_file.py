"""Reads the file of "Export everything". It may be anyone's work, so all that a club would rely on is checked."""

import codecs
from collections.abc import Iterable
from datetime import date
from functools import cache
from itertools import pairwise

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dicecup.club.bookings import OF_THE_BOX
from dicecup.club.changes import PLAYERS, checked_reason, checked_settings
from dicecup.club.exchange.archive import FORMAT, Archive, ArchivedBooking, ArchivedNight, ArchivedResult
from dicecup.club.exchange.merge import check_size
from dicecup.club.facts import UNDATED, Stamp
from dicecup.club.halves import reread
from dicecup.club.log.older_imports import first_stamp, stamps_of
from dicecup.club.money import checked_currency
from dicecup.club.nights import YEARS
from dicecup.club.people import MAX_PEOPLE, tidy
from dicecup.club.regulars import FROM_THE_START
from dicecup.club.results import Outcome, ending_id
from dicecup.club.settings import PriceChange
from dicecup.club.views import OutcomeView
from dicecup.errors import DicecupError
from dicecup.games.catalogue import rulebook
from dicecup.names import clean_name
from dicecup.words import DEFAULT_LANGUAGE, texts

_LATEST_TIME = 32_000_000_000  # in the last of the years that a night can have
_LONGEST_UID = 200
_MOST_CHANGES = 2_000  # of prices, or of one person's being a regular
_LONGEST_RECORD = 1_000_000
_LARGEST_FIGURE = 10_000  # of one game's feats, luck or skill


class _Label(Struct):
    format: msgspec.Raw = msgspec.Raw()
    former_names: msgspec.Raw = msgspec.Raw()


def _is_own_file(data: bytes) -> bool:
    """Whether it begins as an export does, even if it is damaged further on."""
    return _unmarked(data[:200]).lstrip().removeprefix(b"{").lstrip().startswith(b'"format"')


def read_archive(data: bytes) -> Archive:
    """As today's release would have written it."""
    data = _unmarked(data)
    try:
        label = msgspec.json.decode(data, type=_Label)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        if _is_own_file(data):
            raise DicecupError("archive-cut-short") from None
        label = _Label()
    if not (label.former_names and bytes(label.format).isdigit()):
        raise DicecupError("archive-foreign")
    if float(bytes(label.format)) > FORMAT:
        raise DicecupError("archive-newer")
    try:
        archive = msgspec.json.decode(data, type=Archive)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DicecupError("archive-damaged", detail=str(error).partition("`$.")[2].rstrip("`")) from None
    check_size(len(archive.results), len(archive.bookings))
    check_size(len(archive.undone), max(len(archive.nights), len(archive.closed)))
    archive = _checked(archive)
    return archive if archive.format == FORMAT else _brought_up_to_date(archive)


def _brought_up_to_date(archive: Archive) -> Archive:
    """Releases up to 1.1.0 wrote no stamps, and no dates for prices or regulars. 1.0.0 left halves in the records."""
    for result in archive.results:
        result.stamps = stamps_of(first_stamp(result.at, result.source), [step.at for step in result.trace])
        record = archive.records.get(result.id, "")
        if result.at is not None:
            result.uid, result.anonymous, result.written = result.uid or ending_id(result.at, record), False, result.at
        if record and result.thrown is None:
            seats, result.thrown = reread(record)
            _give_halves([*(step.before for step in result.trace), result], seats)
    return replace(
        archive,
        undone=[],
        nights=[ArchivedNight(night, True, cents, True, UNDATED) for night, cents in archive.closed.items()],
        prices=[PriceChange(0, archive.settings.fines)] if archive.settings.fines else [],
        regulars={person.name: [FROM_THE_START] for person in archive.people if person.regular},
    )


def _give_halves(versions: list[OutcomeView], seats: tuple[int, ...]) -> None:
    players = versions[0].players
    halves = tuple(players[seat] for seat in seats) if max(seats, default=0) < len(players) else ()
    for each in versions:
        fitting = Outcome(each.night, tuple(each.players), each.loser).with_fitting(halves)
        each.halves = each.halves or list(fitting.halves)


def _checked(archive: Archive) -> Archive:
    """With its names as a club keeps them."""
    named = cache(tidy)
    settings = checked_settings(archive.settings if archive.whole else replace(archive.settings, name="-"))
    _require(1 <= settings.season_start <= 12, "settings.season_start")
    _require(max(map(len, (archive.people, archive.regulars, archive.former_names))) <= 2 * MAX_PEOPLE, "people")
    for result in (*archive.results, *archive.undone):
        for outcome in (result, *(step.before for step in result.trace)):
            outcome.players, outcome.halves = list(map(named, outcome.players)), list(map(named, outcome.halves))
            outcome.loser = named(outcome.loser)
            _require(_is_a_game(outcome), f"results: {result.id}")
        _check_details(archive, result)
    for person in archive.people:
        person.name = named(person.name)
    for place, each in enumerate(archive.bookings):
        each.name, each.names = each.name and named(each.name), list(map(named, each.names))
        each.reason = checked_reason(each.reason)
        _require(_is_a_booking(each), f"bookings[{place}]")
    nights = [each.night for each in archive.nights]
    _require(all(map(_is_a_night, [*archive.closed, *nights])) and len({*nights}) == len(nights), "closed")
    _require(_are_stamps(each.stamp for each in archive.nights) and len(archive.origin) <= _LONGEST_UID, "nights")
    times = [change.at for change in archive.prices]
    _require(_are_times(times) and len(times) <= _MOST_CHANGES, "prices")
    _require(all(len(turns) <= _MOST_CHANGES for turns in archive.regulars.values()), "regulars")
    return replace(
        archive,
        settings=settings,
        # These are kept as they are compared, which can be longer than as they were typed.
        former_names={clean_name(former, _LONGEST_UID): named(name) for former, name in archive.former_names.items()},
        currency=archive.currency and checked_currency(archive.currency),
        regulars={named(name): turns for name, turns in archive.regulars.items()},
        prices=[replace(c, fines=checked_settings(replace(settings, fines=c.fines)).fines) for c in archive.prices],
    )


def _is_a_booking(booking: ArchivedBooking) -> bool:
    people = 1 if booking.name else len(booking.names)
    return (
        (not people if booking.kind in OF_THE_BOX else people == 1 or booking.kind in ("fine", "carried"))
        and (people > 0 or booking.kind != "fine")
        and (booking.cents >= 0 or booking.kind == "carried")
        and _is_a_night(booking.night)
        and _are_times([booking.at, booking.changed, booking.named])
        and _are_stamps([booking.stamp or UNDATED])
        and len(booking.uid or "") <= _LONGEST_UID
    )


def _check_details(archive: Archive, result: ArchivedResult) -> None:
    if result.game is not None:
        rulebook(result.game)
    for step in result.trace:
        step.note = checked_reason(step.note)
    feats = [feat for counts in result.feats.values() for feat in counts.items()]
    shares = archive.reviews.get(result.id, {}).values()
    _require(
        _are_times([result.at, result.written, result.named, *(step.at for step in result.trace)])
        and _are_stamps(result.stamps)
        and (archive.format < FORMAT or len(result.stamps) == len(result.trace) + 1)
        and all(earlier < later for earlier, later in pairwise(result.stamps))
        and max(map(len, [result.uid or "", *result.also])) <= _LONGEST_UID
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


def _are_stamps(stamps: Iterable[Stamp]) -> bool:
    return all(_are_times([at]) and 0 <= step < 10**9 and len(by) <= _LONGEST_UID for at, step, by in stamps)


def _require(holds: bool, place: str) -> None:
    if not holds:
        raise DicecupError("archive-damaged", detail=place)


def _unmarked(data: bytes) -> bytes:
    return data.removeprefix(codecs.BOM_UTF8)
