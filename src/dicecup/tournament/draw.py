"""The next round: its stage, who is in it, and what each table has to play."""

from collections.abc import Mapping, Sequence

from dicecup.errors import MovedOn, TooMany
from dicecup.table.fixture import Goal, Stage
from dicecup.tournament.changes import find_round, require_players
from dicecup.tournament.events import Undrawn
from dicecup.tournament.ranking import cut_of, lives_left, winner_of
from dicecup.tournament.seating import seat, shared_out
from dicecup.tournament.state import Heat, Round, Schedule, Tournament

MAX_ROUNDS = 100  # Only rounds that are ended before they decide anything can come to so many.


def next_stage(tournament: Tournament) -> Stage | None:
    """As things stand; None once there is a winner."""
    if tournament.rounds_to_draw:
        return "qualifying"
    if winner_of(tournament) is not None:
        return None
    return "play-off" if not tournament.rounds_of("knock-out") and cut_of(tournament).tied else "knock-out"


def next_round(tournament: Tournament, now: float) -> Round:
    """Its tables have no codes yet."""
    if playing := tournament.playing:
        raise MovedOn("tables-still-playing", tables=playing, count=len(playing))
    schedule, stage = tournament.schedule, next_stage(tournament)
    if stage is None:
        raise MovedOn("tournament-over")
    if len(tournament.rounds) >= MAX_ROUNDS:
        raise TooMany("too-many-rounds", most=MAX_ROUNDS)
    require_players(len(tournament.present))  # All but one may have left a knock-out that was then taken back.
    if stage == "qualifying":
        tables = _seated(tournament, tournament.present)
        heats = tuple(Heat(table, Goal(schedule.games)) for table in tables)
        return Round(stage, heats, now, ends_at=now + 60 * schedule.minutes, charges_the_idle=True)
    cut = cut_of(tournament)
    if stage == "play-off":
        tables = _seated(tournament, cut.tied)
        stays = play_off_stays(list(map(len, tables)), cut.places)
        return Round(stage, _with_lives(tables, dict.fromkeys(cut.tied, 1), stays), now)
    lives = lives_left(tournament) or dict.fromkeys(cut.through, schedule.lives)
    tables = _seated(tournament, list(lives))
    return Round(stage, _with_lives(tables, lives, knock_out_stays(list(map(len, tables)), schedule)), now)


def take_back(tournament: Tournament) -> Undrawn:
    if tables := [number for number, heat in enumerate(find_round(tournament).heats, 1) if heat.losers]:
        raise MovedOn("draw-has-games", tables=tables, count=len(tables))
    if len(tournament.taken_back) >= MAX_ROUNDS:
        raise TooMany("too-many-taken-back", most=MAX_ROUNDS)
    return Undrawn()


def play_off_stays(sizes: Sequence[int], places: int) -> list[int]:
    """How many are left at each table. Where one round cannot settle it, those who are still level play again."""
    if sum(sizes) - places < len(sizes):
        return [size - 1 for size in sizes]
    return shared_out(max(places, len(sizes)), len(sizes))


def knock_out_stays(sizes: Sequence[int], schedule: Schedule) -> list[int]:
    """How many go on from each table: never all. Unless the schedule says, as many as fit one table together."""
    if len(sizes) == 1:
        return [1]
    advance = schedule.advance or max(1, min(schedule.table_size // len(sizes), min(sizes) - 1))
    return [min(advance, size - 1) for size in sizes]


def _seated(tournament: Tournament, players: Sequence[int]) -> list[tuple[int, ...]]:
    earlier = [[heat.players for heat in round_.heats] for round_ in tournament.rounds]
    return list(map(tuple, seat(sorted(players), tournament.schedule.table_size, earlier, tournament.seed)))


def _with_lives(tables: Sequence[tuple[int, ...]], lives: Mapping[int, int], stays: Sequence[int]) -> tuple[Heat, ...]:
    return tuple(
        Heat(table, Goal(lives=tuple(lives[player] for player in table), stay=stay))
        for table, stay in zip(tables, stays, strict=True)
    )
