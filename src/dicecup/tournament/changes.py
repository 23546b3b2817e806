"""What comes of an organiser's requests: each is checked against the tournament, and gives an event or nothing."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import asdict, replace

from dicecup.errors import DicecupError, MovedOn, Unknown
from dicecup.names import clean_name, loose_key
from dicecup.tournament.events import Arrived, ClockSet, Ended, Left, Renamed, Rescheduled
from dicecup.tournament.ranking import lives_left, winner_of
from dicecup.tournament.requests import MAX_PLAYERS, MIN_PLAYERS, ScheduleChange, TournamentChange
from dicecup.tournament.state import Round, Schedule, Tournament

MAX_TITLE_LENGTH = 60


def clean_title(name: str) -> str:
    return clean_name(name, MAX_TITLE_LENGTH)


def require_players(count: int) -> None:
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise DicecupError("tournament-players", fewest=MIN_PLAYERS, most=MAX_PLAYERS, count=count)


def clean_players(names: Sequence[str]) -> tuple[str, ...]:
    """A fault is given with its `line` in the list."""
    require_players(len(names))
    players: dict[str, str] = {}
    for line, typed in enumerate(names, 1):
        try:
            name = clean_name(typed)
        except DicecupError as error:
            raise DicecupError(error.code, **error.facts, line=line) from None
        if loose_key(name) in players:
            raise DicecupError("tournament-name-twice", name=name, line=line)
        players[loose_key(name)] = name
    return tuple(players.values())


def rescheduled(schedule: Schedule, change: ScheduleChange) -> Schedule:
    given = {name: value for name in Schedule.__struct_fields__ if (value := getattr(change, name)) is not None}
    given["advance"] = schedule.advance if change.advance is UNSET else change.advance
    schedule = replace(schedule, **given)
    if schedule.advance and schedule.advance >= schedule.table_size:
        raise DicecupError("too-many-advance", size=schedule.table_size, most=schedule.table_size - 1)
    return schedule


def reschedule(tournament: Tournament, change: TournamentChange) -> Rescheduled | None:
    before, schedule = tournament.schedule, rescheduled(tournament.schedule, change)
    name = tournament.name if change.name is None else clean_title(change.name)
    drawn = len(tournament.rounds_of("qualifying"))
    if schedule.rounds < drawn:
        raise MovedOn("rounds-drawn", count=drawn)
    changed = {field for field, value in asdict(schedule).items() if value != getattr(before, field)}
    settled = {"rounds", "points"} if drawn < len(tournament.rounds) else set()
    if changed & (settled | {"cut", "lives"} if tournament.rounds_of("knock-out") else settled):
        raise MovedOn("cut-drawn")
    return Rescheduled(name, schedule) if changed or name != tournament.name else None


def arrive(tournament: Tournament, name: str) -> Arrived:
    """Someone new, or back after dropping out, who plays from the next draw on."""
    name = clean_name(name)
    player = _called(tournament, name)
    if player is not None:
        known = tournament.players[player]
        if not known.has_left:
            raise DicecupError("tournament-name-twice", name=known.name)
        if not tournament.can_come_back(player):
            raise MovedOn("too-late-to-arrive")
        return Arrived(known.name, player)
    if not tournament.can_arrive:
        raise MovedOn("too-late-to-arrive")
    require_players(len(tournament.players) + 1)
    return Arrived(name)


def drop_out(tournament: Tournament, name: str) -> Left | None:
    player = find_player(tournament, name)
    name = tournament.players[player].name
    if tournament.players[player].has_left:
        return None
    if winner_of(tournament) is not None:
        raise MovedOn("tournament-over")
    if tournament.rounds_of("knock-out"):
        if player not in lives_left(tournament):
            raise MovedOn("already-out", name=name)
    else:
        require_players(len(tournament.present) - 1)
    if seat := tournament.seat_of(player):
        table, heat, _ = seat
        if heat.goal.lives and player not in heat.out and not heat.goal.is_reached(heat.losers):
            raise MovedOn("still-at-the-table", name=name, table=table)
    return Left(player)


def rename(tournament: Tournament, name: str, to: str) -> Renamed | None:
    player, to = find_player(tournament, name), clean_name(to)
    if _called(tournament, to) not in (None, player):
        raise DicecupError("tournament-name-twice", name=to)
    return None if to == tournament.players[player].name else Renamed(player, to)


def end_round(tournament: Tournament) -> Ended | None:
    return None if find_round(tournament).ended else Ended()


def set_clock(tournament: Tournament, minutes: int | None, now: float) -> ClockSet:
    if find_round(tournament).ended:
        raise MovedOn("round-ended")
    return ClockSet(now + 60 * minutes if minutes else None)


def require_round(tournament: Tournament, seen: int | None) -> None:
    if seen not in (None, len(tournament.rounds)):
        raise MovedOn("other-round", round=len(tournament.rounds))


def find_round(tournament: Tournament, number: int | None = None) -> Round:
    """The present one, unless a number is given."""
    number = len(tournament.rounds) if number is None else number
    if not 1 <= number <= len(tournament.rounds):
        raise Unknown("no-such-round")
    return tournament.rounds[number - 1]


def find_player(tournament: Tournament, name: str) -> int:
    player = _called(tournament, name := clean_name(name))
    if player is None:
        raise Unknown("no-such-player", name=name)
    return player


def _called(tournament: Tournament, name: str) -> int | None:
    key = loose_key(name)
    return next((player for player, each in enumerate(tournament.players) if loose_key(each.name) == key), None)
