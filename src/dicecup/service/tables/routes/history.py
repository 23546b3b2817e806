"""What a table has played: fetched when wanted, never broadcast."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from msgspec import Struct

from dicecup.errors import DicecupError, Unknown
from dicecup.games.game import Game
from dicecup.record import read_record
from dicecup.service.call import ApiCall
from dicecup.service.limits import HISTORIES
from dicecup.service.operation import Operations
from dicecup.solver import Habit, Openings, Review, costliest_habits, has_solver
from dicecup.table.make_view import rounds_of
from dicecup.table.state import State
from dicecup.table.tab import Faces, History, Tab, faces_of, records_of, tab_of
from dicecup.table.view import RoundView

T = TypeVar("T")

_GAMES_A_NIGHT = 20

operations = Operations()


class Habits(Struct):
    """`games` is how many were looked at. The costliest habit comes first."""

    games: int
    habits: list[Habit]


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


@operations.add("GET", "/api/tables/{code}/habits")
async def habits(call: ApiCall) -> Habits:
    """Each player's costliest habit over the latest games, under the names of the tab."""

    def latest_games(state: State, history: History) -> list[tuple[Game, list[str]]]:
        recorded = [each for each in tab_of(state, history).games if history.games[each.number].result.record]
        counted = [each for each in recorded if not each.struck][-_GAMES_A_NIGHT:]
        return [(read_record(history.games[each.number].result.record).game, each.players) for each in counted]

    games = [each for each in await _from_history(call, latest_games) if has_solver(each[0].rules)]
    mistakes = []
    for game, names in games:
        made = (await call.service.solving.review(game, call.request.client)).mistakes
        mistakes += [replace(each, player=names[game.players.index(each.player)]) for each in made]
    return Habits(len(games), costliest_habits(mistakes))


@operations.add("GET", "/api/tables/{code}/openings")
async def openings(call: ApiCall) -> Openings:
    """The best move after each first throw of a game, under the rules of the game under way or else of the next."""
    state = (await call.table()).state
    rules = state.running.game.rules if state.running else state.table.settings.in_force
    return await call.service.solving.openings(rules, call.request.client)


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
