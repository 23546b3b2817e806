"""What a table does by itself, and when. It follows from the log alone, so it survives a restart."""

from typing import NamedTuple

from msgspec.structs import replace

from dicecup.table.commands import BotLevel
from dicecup.table.people import PATIENCE
from dicecup.table.state import Match, State

# Seconds for the table to see a throw, and to enjoy the end of a round, before a bot goes on.
BOT_PAUSE = 1.8
ROUND_PAUSE = 5.0
# The table's own moves are made all at once, and a page then shows them one by one.
TABLES_MOVE_PAUSE = 0.9
# Those who are away are played for by rules of thumb, so that walking off is no way to play better.
STAND_IN_LEVEL: BotLevel = "regular"


class DueMove(NamedTuple):
    at: float
    level: BotLevel
    by: str


def due_move(state: State, pace: float) -> DueMove | None:
    match = state.running
    if not match or match.real_dice:
        return None
    seat, timer = state.table.seat(match.seat_to_move), state.table.settings.timer
    # A timer that has run out finishes the turn, or an absent player would hold the table up once a throw.
    out_of_time = match.moved_by == "timer" and match.game.turn.throws > 0
    if not (seat.bot or seat.stand_in or out_of_time or timer):
        return None
    shown_at = match.moved_at + pace * TABLES_MOVE_PAUSE * match.tables_moves
    if seat.bot or seat.stand_in or out_of_time:
        at = shown_at + pace * (ROUND_PAUSE if _round_just_ended(match) else BOT_PAUSE)
        return DueMove(at, seat.bot or STAND_IN_LEVEL, "bot" if seat.bot else "stand-in" if seat.stand_in else "timer")
    at = max(shown_at, state.timer_set) + pace * (timer + ROUND_PAUSE * _round_just_ended(match))
    return DueMove(at, STAND_IN_LEVEL, "timer")


def resumed(state: State, since: float, pace: float) -> State:
    """Nobody could move or show up before `since`, as the server or its store was down: every wait starts then."""
    table = state.table
    if table.claim and table.claim.at < (at := since + PATIENCE * pace):
        table = replace(table, claim=replace(table.claim, at=at))
    return replace(state, table=table, timer_set=max(state.timer_set, since))


def _round_just_ended(match: Match) -> bool:
    return bool(match.game.past.rounds) and not match.game.round_steps
