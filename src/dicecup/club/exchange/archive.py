"""A club, or one night of it or of a plain table, as the file that restore.py takes in again."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.kitty.kitty import Booking
from dicecup.club.nights import Period, check_zone
from dicecup.club.results import Result
from dicecup.club.views import Archive, ArchivedResult, history, people_view, result_view

FORMAT = 2

Records = Mapping[int, list[str]]
"""The records in each entry of a club's log that has any."""


def archive(club: Club, records: Records, period: Period | None = None) -> Archive:
    """With a `period`, only its games and bookings and the people in them."""
    nights = period or Period()
    results = [result for result in club.results.values() if result.outcome.night in nights]
    bookings = [booking for booking in club.kitty.bookings.values() if booking.night in nights]
    people, former_names = people_view(club), club.people.former_names()
    if period:
        named = {person.name for result in results for person in result.outcome.players}
        named |= {booking.person.name for booking in bookings}
        people = [person for person in people if person.name in named]
        former_names = {former: name for former, name in former_names.items() if name in named}
    return Archive(
        format=FORMAT,
        settings=club.settings,
        people=people,
        former_names=former_names,
        results=[_archived(club, result) for result in results],
        records={result.id: record for result in results if (record := record_of(result, records))},
        reviews={
            result.id: {
                person.name: {"luck": -share.luck, "skill": -share.mistakes} for person, share in shares.items()
            }
            for result in results
            if (shares := result.shares)
        },
        whole=period is None,
        currency=club.kitty.currency,
        bookings=[_carried(club, booking) for booking in bookings],
        closed={night: cents for night, cents in club.kitty.closed.items() if night in nights},
        history=[] if period else history(club).deeds,
    )


def archive_of_table(games: Iterable[Mapping[str, Any]], struck: Container[int] = (), zone: str = "UTC") -> Archive:
    """`games` are as a table tells them to a club, and `struck` has the numbers of those that are off its tab."""
    check_zone(zone)
    club, records = Club(), {}
    club.apply(events.Founded(0, events.Settings("", zone)))
    for played in msgspec.convert(list(games), list[events.Played]):
        club.apply(played)
        records[club.version] = [played.record]
        if played.number in struck:
            club.apply(events.Struck(played.table, played.number, played.at, True))
    return archive(club, records, Period())


def records_in(event: events.Event) -> list[str]:
    if isinstance(event, events.Carried):
        return [game.played.record if game.played else "" for game in event.games]
    return [event.record] if isinstance(event, events.Played) else []


def record_of(result: Result, records: Records) -> str:
    if not (result.played and result.played.recorded):
        return ""
    in_entry = records[result.played.entry]
    return in_entry[result.played.number if len(in_entry) > 1 else 0]


def result_uid(club: Club, result: Result) -> str:
    return result.uid or f"{club.origin}.{result.id}"


def booking_uid(club: Club, booking: Booking) -> str:
    return booking.uid or f"{club.origin}.{booking.id}"


def _archived(club: Club, result: Result) -> ArchivedResult:
    played = result.played
    return ArchivedResult(
        **asdict(result_view(result)),
        uid=result_uid(club, result),
        anonymous=result.anonymous,
        prices=result.prices,
        thrown=played.thrown if played and result.id not in club.unread else None,
        estimate=bool(played and played.estimate),
    )


def _carried(club: Club, booking: Booking) -> events.CarriedBooking:
    return events.CarriedBooking(
        night=booking.night,
        name=booking.person.name,
        kind=booking.kind,
        cents=booking.cents,
        reason=booking.reason,
        uid=booking_uid(club, booking),
        anonymous=booking.anonymous,
        at=booking.at,
        struck=booking.struck,
        changed=booking.changed,
    )
