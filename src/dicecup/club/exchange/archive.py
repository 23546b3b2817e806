"""A club, or one night of it or of a plain table, as a file. Its format only ever gains fields."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from dicecup.club import events
from dicecup.club.bookings import Booking, Closing, NoteKind
from dicecup.club.club import Club
from dicecup.club.facts import Fact, Stamp
from dicecup.club.history import Merge, Undoable
from dicecup.club.kitty.lines import price_of_absence
from dicecup.club.kitty.repeats import repeats
from dicecup.club.log.entries import records_in
from dicecup.club.log.fold import apply
from dicecup.club.nights import Period, check_zone
from dicecup.club.results import Result
from dicecup.club.settings import MAX_CENTS, Cents, PriceChange, Prices, Settings
from dicecup.club.views import PersonView, ResultView, history, people_view, result_view

FORMAT = 3

Records = Mapping[int, list[str]]
"""The records in each entry of a club's log that has any."""


class ArchivedResult(ResultView, kw_only=True):
    """`uid` is the game's in every club that has it, and it is `also` known by others, or if `anonymous`, by its looks.

    It has a stamp for each version. Without `prices` of its own, it was charged at those that were `assumed`.
    A `native` one was first written down in this club.
    """

    uid: str | None = None
    also: tuple[str, ...] = ()
    anonymous: bool = True
    stamps: tuple[Stamp, ...] = ()
    written: float = 0
    named: float = 0
    prices: Prices | None = None
    assumed: Prices | None = None
    thrown: bool | None = None
    estimate: bool = False
    native: bool = False


class ArchivedBooking(Struct):
    """It is for `name`, for each of `names`, or for the box. `changed` is when it was last struck or counted again."""

    night: date
    name: str | None
    kind: NoteKind
    cents: Annotated[int, Meta(ge=-MAX_CENTS, le=MAX_CENTS)]
    reason: str = ""
    uid: str | None = None
    anonymous: bool = True
    at: float | None = None
    struck: bool = False
    changed: float | None = None
    names: list[str] = []
    stamp: Stamp | None = None
    named: float = 0


class ArchivedNight(Struct):
    """The last word on a night that is `closed`, or was. With no `cents`, each club charges its own price."""

    night: date
    closed: bool
    cents: Cents | None
    listed: bool
    stamp: Stamp


class Archive(Struct):
    """All that a club holds but its links, or a part of that if not `whole`.

    `records` and `reviews` go by a result's id, and `closed` has the price of absence on each closed night. The
    endings of the `undone` games were taken back. `regulars` has the nights on which each joined and left, by turns.
    """

    format: int
    settings: Settings
    people: list[PersonView]
    former_names: dict[str, str]
    results: list[ArchivedResult]
    records: dict[int, str]
    reviews: dict[int, dict[str, dict[str, float]]]
    whole: bool = True
    currency: str | None = None
    bookings: list[ArchivedBooking] = []
    closed: dict[date, Cents] = {}
    history: list[Undoable] = []
    origin: str = ""
    version: int = 0
    undone: list[ArchivedResult] = []
    nights: list[ArchivedNight] = []
    prices: list[PriceChange] = []
    regulars: dict[str, list[date]] = {}


def results_in(club: Club, period: Period | None) -> list[Result]:
    """With those that were moved away from it or undone, as a club that was sent it before must hear of that."""
    return [
        result
        for result in club.results.held()
        if period is None or any(version.content.night in period for version in result.versions)
    ]


def archive(club: Club, records: Records, period: Period | None = None) -> Archive:
    """With a `period`, only its games and bookings and the people in them."""
    nights, repeated, games = period or Period(), repeats(club), results_in(club, period)
    results = [result for result in games if result.state != "gone"]
    bookings = [booking for booking in club.bookings if booking.now.night in nights and booking.id not in repeated]
    closings = [each for each in club.closings if each.now.night in nights]
    people, former_names = people_view(club), club.people.former_names()
    if period:
        facts: list[Fact[Any]] = [*results, *bookings]
        named = {person.name for fact in facts for person in fact.now.people}
        people = [person for person in people if person.name in named]
        former_names = {former: name for former, name in former_names.items() if name in named}
    prices = {each.now.night: price_of_absence(club, each.now.night) for each in closings if not each.struck}
    return Archive(
        format=FORMAT,
        settings=club.settings,
        people=people,
        former_names=former_names,
        results=[_result(club, result) for result in results],
        records={result.id: record for result in results if (record := record_of(result, records))},
        reviews={
            result.id: {
                person.name: {"luck": -share.luck, "skill": -share.mistakes} for person, share in shares.items()
            }
            for result in results
            if (shares := result.shares)
        },
        whole=period is None,
        currency=club.currency,
        bookings=[_booking(club, booking) for booking in bookings],
        closed=prices,
        history=[] if period else history(club).deeds,
        origin=club.origin,
        version=club.version,
        undone=[_result(club, result) for result in games if result.state == "gone"],
        nights=list(map(_night, closings)),
        prices=[] if period else club.price_changes,
        regulars={} if period else {person.name: club.regulars.turns(person) for person in club.regulars},
    )


def archive_of_table(news: Iterable[events.Event], zone: str = "UTC") -> Archive:
    """From all that a table would have told a club."""
    check_zone(zone)
    club, records = Club(), {}
    apply(club, events.Founded(0, Settings("", zone)))
    club.origin = ""
    for event in news:
        apply(club, event)
        records[club.version] = records_in(event)
    return archive(club, records, Period())


def record_of(result: Result, records: Records) -> str:
    place = result.play and result.play.record
    return records[place[0]][place[1]] if place else ""


def _result(club: Club, result: Result) -> ArchivedResult:
    play, (uid, *also) = result.play, result.ids
    # Someone whom a correction took out of the game may be put back, with their feats.
    by_seat = zip(result.original.players, play.feats if play else (), strict=False)
    view = result_view(club, result)
    view.feats = {person.name: feats for person, feats in by_seat if feats}
    return ArchivedResult(
        **asdict(view),
        uid=uid,
        also=tuple(also),
        anonymous=result.anonymous,
        stamps=tuple(version.stamp for version in result.since_ending),
        written=min((copy.about.written for copy in result.held if copy.about.written), default=0),
        named=last_named(club, result),
        prices=result.own_prices,
        assumed=None if result.own_prices else result.prices,
        thrown=play.thrown if play and play.at is not None else None,
        estimate=bool(play and play.estimate),
        native=result.is_native,
    )


def _booking(club: Club, booking: Booking) -> ArchivedBooking:
    note, names = booking.now, [person.name for person in booking.now.people]
    return ArchivedBooking(
        night=note.night,
        name=names[0] if len(names) == 1 else None,
        kind=note.kind,
        cents=note.cents,
        reason=note.reason,
        uid=booking.ids[0],
        anonymous=booking.anonymous,
        at=booking.versions[0].stamp.at or None,
        struck=booking.struck,
        changed=booking.stamp.at if len(booking.versions) > 1 else None,
        names=names if len(names) > 1 else [],
        stamp=booking.stamp,
        named=last_named(club, booking),
    )


def _night(closing: Fact[Closing]) -> ArchivedNight:
    return ArchivedNight(closing.now.night, not closing.struck, closing.now.cents, closing.now.listed, closing.stamp)


def last_named(club: Club, fact: Fact[Any]) -> float:
    """When a merge, or its undoing, last changed the names in it: here, or where it came from."""
    merges = (done for done in club.history if isinstance(done, Merge))
    touching = (done for done in merges if fact.id in (done.results if isinstance(fact, Result) else done.notes))
    return max([copy.about.named for copy in fact.held] + [done.undone or done.at or 0 for done in touching])
