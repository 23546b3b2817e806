"""Bounds what loading a table costs, in such a way that nobody can use up what another needs.

A game's moves are counted by themselves. Every other entry is an aside, and is charged to the seat that sent it.
"""

from dicecup.errors import DicecupError, TooMany
from dicecup.table.events import Abandoned, Checkpoint, Logged, Moved, Tallied
from dicecup.table.state import State, Table

MAX_MOVES = 20_000  # The longest games, of 32 players, take a few thousand.
MAX_ASIDES_A_SEAT = 2_500
MAX_ASIDES = 10_000  # Past this only the host and the game's players go on, as anyone can take new seats.
_HOST, _NEWCOMERS = 0, -1
_MOVES = (Moved, Tallied)


def charged(state: State, logged: Logged, after: Table) -> dict[int, int]:
    """The asides since the game began, by seat, once this entry is in."""
    if isinstance(logged.event, _MOVES) or logged.key is None:
        return state.asides
    account = _account(state, logged.key, after)
    return state.asides | {account: state.asides.get(account, 0) + 1}


def require_room(state: State, logged: Logged, after: Table) -> None:
    match = state.match
    if isinstance(logged.event, _MOVES):
        if match and match.moves >= MAX_MOVES:
            raise DicecupError("game-too-long", most=MAX_MOVES)
    elif logged.key and not isinstance(logged.event, Checkpoint | Abandoned):
        account = _account(state, logged.key, after)
        is_playing = account == _HOST or bool(match and account in match.deal.seats)
        is_crowded = not is_playing and sum(state.asides.values()) >= MAX_ASIDES
        if is_crowded or state.asides.get(account, 0) >= MAX_ASIDES_A_SEAT:
            raise TooMany("too-many-asides")


def _account(state: State, key: str, after: Table) -> int:
    if key in (state.table.host, after.host):
        return _HOST
    return min((seat.id for seat in state.table.seats_of(key) or after.seats_of(key)), default=_NEWCOMERS)
