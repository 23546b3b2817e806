"""Each entry of a club's log, applied to the club."""

import hashlib

from msgspec.structs import replace

from dicecup.club import events
from dicecup.club.club import Club, SetUp
from dicecup.club.log import fold_games, fold_history, fold_kitty, older_imports


def apply(club: Club, event: events.Event | older_imports.OlderImport) -> None:
    club.version += 1
    club.latest = max(club.latest, getattr(event, "at", None) or 0)
    match event:
        case events.Played():
            fold_games.play(club, event)
        case events.Unplayed():
            fold_games.unplay(club, event)
        case events.Struck():
            fold_games.strike(club, event)
        case events.Entered():
            fold_games.enter(club, event)
        case events.Corrected():
            fold_games.correct(club, event)
        case events.Reviewed():
            fold_games.review(club, event)
        case events.Reread():
            fold_games.reread(club, event)
        case events.Booked():
            fold_kitty.book(club, event)
        case events.BookingStruck():
            fold_kitty.strike(club, event)
        case events.Excused():
            fold_kitty.excuse(club, event)
        case events.NightClosed():
            fold_kitty.close(club, event)
        case events.NightReopened():
            fold_kitty.reopen(club, event)
        case events.Part():
            club.parts = club.parts | {event.key: (club.version, replace(event, records=[]))}
        case events.Arrived():
            fold_history.take_in(club, event)
        case events.Merged():
            fold_history.merge(club, event)
        case events.TakenBack():
            fold_history.take_back(club, event.number, event.at)
        case events.Founded():
            club.origin = event.origin or hashlib.sha256(f"{event.at} {event.settings.name}".encode()).hexdigest()[:16]
            club.set_up(SetUp(event.at, event.settings))
        case events.Configured():
            club.set_up(SetUp(event.at or club.latest, event.settings))
        case events.Keyed():
            club.links = [event] if event.revoke else [*club.links, event]
        case events.Listed():
            since = event.since or club.usual_since(club.latest, event.regular)
            club.regulars.say(club.people.enlist(event.name), since, event.regular)
        case events.Renamed():
            _rename(club, event)
        case events.Opened():
            club.tables.add(event.table)
            club.open_tables[event.table] = event.at
        case events.Closed():
            _close_tables(club, event)
        case _:
            older_imports.apply(club, event)


def _rename(club: Club, event: events.Renamed) -> None:
    people = club.people
    person, holder = people.meet(event.name), people.logged_as(event.to)
    # A guest who is off the list may be in struck games or be found by a former name, so they need a name.
    if holder and holder is not person and (len(people.names_of(holder)) > 1 or holder in club.written_down()):
        people.step_aside(holder)
    people.rename(person, event.to)


def _close_tables(club: Club, event: events.Closed) -> None:
    for code in event.tables:
        club.open_tables.pop(code, None)
    if event.deleted:  # The codes are free again, for other tables.
        club.tables.difference_update(event.tables)
        club.table_games = {key: number for key, number in club.table_games.items() if key[0] not in event.tables}
        club.booked = {key: number for key, number in club.booked.items() if key[0] not in event.tables}
