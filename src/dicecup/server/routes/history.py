"""What a table has played: fetched when wanted, never broadcast."""

from aiohttp import web
from msgspec import Struct

from dicecup.games.errors import DicecupError
from dicecup.record import read_record
from dicecup.server.api import Routes, answer
from dicecup.server.keys import hashed_bearer
from dicecup.server.limits import HISTORIES
from dicecup.server.services import SERVICES
from dicecup.solver import Review
from dicecup.table.errors import Unknown
from dicecup.table.state import State
from dicecup.table.tab import Ended, Faces, Tab, faces_of, records_of, tab_of
from dicecup.table.view import RoundView
from dicecup.table.viewing import rounds_of

routes = Routes()


class Rounds(Struct):
    """`number` is the game's, and 0 before the first."""

    number: int
    rounds: list[RoundView]


@routes.add("GET", "/api/tables/{code}/rounds", answer=Rounds)
async def rounds(request: web.Request) -> web.Response:
    """The finished rounds of the latest game."""
    match = (await request.app[SERVICES].room(request, hashed_bearer(request))).state.match
    return answer(Rounds(match.deal.number, rounds_of(match.game)) if match else Rounds(0, []))


@routes.add("GET", "/api/tables/{code}/tab", answer=Tab)
async def tab(request: web.Request) -> web.Response:
    """Who has played and lost what, and which rounds are still owed."""
    return answer(tab_of(*await _history(request)))


@routes.add("GET", "/api/tables/{code}/faces", answer=Faces)
async def faces(request: web.Request) -> web.Response:
    """How often each face has shown, beside what fair dice give."""
    return answer(faces_of(*await _history(request)))


@routes.add("GET", "/api/tables/{code}/record", answer="text/plain")
async def record(request: web.Request) -> web.Response:
    """The table's games as a record."""
    return web.Response(text="\n".join(records_of(*await _history(request)).values()))


@routes.add("GET", "/api/tables/{code}/games/{number}/record", answer="text/plain")
async def game_record(request: web.Request) -> web.Response:
    """One game as a record. Games count from 1."""
    records = records_of(*await _history(request))
    return web.Response(text=records[_number(request, len(records))])


@routes.add("GET", "/api/tables/{code}/games/{number}/review", answer=Review)
async def review(request: web.Request) -> web.Response:
    """The review of a game that has ended."""
    services = request.app[SERVICES]
    state, ended = await _history(request)
    number = _number(request, state.match.deal.number if state.match else 0)
    if number not in ended:
        raise DicecupError("review-afterwards")
    game = read_record(ended[number].result.record).game
    return answer(await services.solvers.review(game, services.client(request)))


async def _history(request: web.Request) -> tuple[State, dict[int, Ended]]:
    services = request.app[SERVICES]
    services.spend(HISTORIES, request)
    room = await services.room(request, hashed_bearer(request))
    state = room.state
    return state, await room.logbook.ended_games(state)


def _number(request: web.Request, games: int) -> int:
    number = request.match_info["number"]
    if number not in map(str, range(1, games + 1)):
        raise Unknown("no-such-game")
    return int(number)
