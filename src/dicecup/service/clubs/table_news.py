"""What a club's entries mean to its tables. It reaches their logs in the same commit."""

from collections.abc import Iterator, Sequence

import msgspec

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.service.tables.table_log import TableLog
from dicecup.store import LinkedEntry
from dicecup.table.events import Amended, Event, Logged, Rebooked


def table_news(club: Club, new: Sequence[events.Event]) -> list[LinkedEntry]:
    """`club` is as it was before the `new` events."""
    return [
        LinkedEntry(TableLog.PREFIX + code, logged.kind, msgspec.json.encode(logged))
        for event in new
        for code, logged in _news(club, event)
    ]


def _news(club: Club, event: events.Event) -> Iterator[tuple[str, Logged]]:
    if isinstance(event, events.Closed) and not event.deleted:
        for code in event.tables:
            yield code, Logged(Amended(cut_off=True), club.open_tables[code])
    elif isinstance(event, events.Corrected):
        result = club.results[event.result]
        if result.played and result.played.table:
            players, loser = result.original.players, club.people.find(event.loser)
            # A tab has no line for someone who never sat at the table.
            place = players.index(loser) if loser in players else None
            rebooked: Event = Rebooked(result.played.number, event.struck or place is None, place)
            yield result.played.table, Logged(rebooked, event.at)
