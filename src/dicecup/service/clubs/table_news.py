"""What a club's entries mean to its tables. It reaches their logs in the same commit."""

from collections.abc import Iterator, Sequence

import msgspec

from dicecup.club import events
from dicecup.club.club import Club
from dicecup.club.log.fold import apply
from dicecup.service.tables.table_log import TableLog
from dicecup.store import LinkedEntry
from dicecup.table.events import Amended, Logged, Rebooked


def table_news(club: Club, new: Sequence[events.Event]) -> list[LinkedEntry]:
    """`club` is as it was before the `new` events."""
    news = [*_cut_off(club, new), *_rebooked(club, new)]
    return [LinkedEntry(TableLog.PREFIX + code, logged.kind, msgspec.json.encode(logged)) for code, logged in news]


def _cut_off(club: Club, new: Sequence[events.Event]) -> Iterator[tuple[str, Logged]]:
    for event in new:
        if isinstance(event, events.Closed) and not event.deleted:
            yield from ((code, Logged(Amended(cut_off=True), club.open_tables[code])) for code in event.tables)


def _rebooked(club: Club, new: Sequence[events.Event]) -> Iterator[tuple[str, Logged]]:
    """A table's game can be corrected by hand, by a file, or by undoing that file."""
    if not (club.table_games and any(_may_correct(club, event) for event in new)):
        return
    after = club.spare()
    for event in new:
        apply(after, event)
    for (code, game), number in club.table_games.items():
        was, now = club.results[number], after.results[number]
        if was.stamp != now.stamp and was.state != "gone":
            # A tab has no line for someone who never sat at the table.
            players, loser = was.original.players, now.now.loser
            place = players.index(loser) if loser in players else None
            yield code, Logged(Rebooked(game, now.struck or place is None, place), after.latest)


def _may_correct(club: Club, event: events.Event) -> bool:
    if isinstance(event, events.TakenBack):
        return club.history[event.number - 1].kind == "import"
    return isinstance(event, events.Corrected | events.Arrived)
