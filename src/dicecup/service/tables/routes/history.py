"""What a table has played: fetched when wanted, never broadcast."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from msgspec import Struct

from dicecup.errors import DicecupError, Unknown
from dicecup.games.game import Game
from dicecup.record import read_record
from dicecup.service.call import ApiCall
from dicecup.service.limits import HISTORIES
from dicecup.service.operation import Operations
from dicecup.solver import Review
from dicecup.table.make_view import rounds_of
from dicecup.table.state import State
from dicecup.table.tab import Faces, History, Tab, faces_of, records_of, tab_of
from dicecup.table.view import RoundView

T = TypeVar("T")

operations = Operations()


class Rounds(Struct):
    """`number` is the game's, and 0 before the first."""

    number: int
    rounds: list[RoundView]


@operations.add("GET", "/api/tables/{code}/rounds")
async def rounds(call: ApiCall) -> Rounds:
    """The finished rounds of the latest game."""
    match = (await call.table()).state.match
    if not match:
        return Rounds(0, [])
    return Rounds(match.deal.number, await call.service.runtime.run_slow(partial(rounds_of, match.game)))


@operations.add("GET", "/api/tables/{code}/tab")
async def tab(call: ApiCall) -> Tab:
    """Who has played and lost what, and which rounds are still owed."""
    return await _from_history(call, tab_of)


@operations.add("GET", "/api/tables/{code}/faces")
async def faces(call: ApiCall) -> Faces:
    """How often each face has shown, beside what fair dice give."""
    return await _from_history(call, faces_of)


@operations.add("GET", "/api/tables/{code}/record")
async def record(call: ApiCall) -> str:
    """The table's games as a record. Tallied games have none, and are left out."""
    return "\n".join(filter(None, (await _from_history(call, records_of)).values()))


@operations.add("GET", "/api/tables/{code}/games/{number}/record")
async def game_record(call: ApiCall) -> str:
    """One game as a record. Games count from 1."""
    records = await _from_history(call, records_of)
    return _require_record(records[_number(call, records)])


@operations.add("GET", "/api/tables/{code}/games/{number}/review")
async def review(call: ApiCall) -> Review:
    """The review of a game that has ended."""

    def ended_game(state: State, history: History) -> Game:
        number = _number(call, [*history.games, state.running.deal.number] if state.running else history.games)
        if number in history.games:
            return read_record(_require_record(history.games[number].result.record)).game
        raise Unknown("tally-has-no-record") if state.match and state.match.tally else DicecupError("review-afterwards")

    return await call.service.solving.review(await _from_history(call, ended_game), call.request.client)


async def _from_history(call: ApiCall, make: Callable[[State, History], T]) -> T:
    call.spend(HISTORIES)
    table = await call.table()
    state = table.state
    return await call.service.runtime.run_slow(partial(make, state, await table.history(state)))


def _require_record(record: str) -> str:
    if not record:
        raise Unknown("tally-has-no-record")
    return record


def _number(call: ApiCall, games: Iterable[int]) -> int:
    """A game that a tournament's organiser cut short leaves a gap."""
    number = call.request.path["number"]
    if number not in map(str, games):
        raise Unknown("no-such-game")
    return int(number)
