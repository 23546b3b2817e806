"""A club's people, results and standings."""

from datetime import date
from functools import partial
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct, structs

from dicecup.club import changes
from dicecup.club.standings import Standings
from dicecup.club.views import RESULTS_A_PAGE, ResultsPage, ResultView, result_view, results_page
from dicecup.server.api import answer, read_json
from dicecup.server.clubs.club_routes import ClubView, view_club
from dicecup.server.clubs.visit import ClubRoutes, Visit
from dicecup.table.settings import Word

_RESULT = "/results/{result:[0-9]+}"
_MOST_DIGITS = 18

routes = ClubRoutes()


class Listing(Struct, forbid_unknown_fields=True):
    name: str
    regular: bool = True


class Renaming(Struct, forbid_unknown_fields=True):
    name: str
    to: str


class Merging(Struct, forbid_unknown_fields=True):
    name: str
    into: str


class NewResult(Struct, forbid_unknown_fields=True):
    """`id` is the sender's own text: sent again, the game counts once. Without a `night` it is tonight's."""

    id: Word
    players: list[str]
    loser: str
    night: date | None = None
    game: Word | None = None


class ResultChange(Struct, forbid_unknown_fields=True):
    """What is left out stays."""

    night: date | None = None
    players: list[str] | None = None
    loser: str | None = None
    struck: bool | None = None
    note: str = ""


class Paging(Struct):
    skip: Annotated[int, Meta(ge=0, le=10**9)] = 0
    count: Annotated[int, Meta(ge=1, le=1_000)] = RESULTS_A_PAGE


@routes.add_visit("POST", "/people", "keep", body=Listing, answer=ClubView)
async def list_person(visit: Visit) -> web.Response:
    """Adds a regular, or makes someone a regular or a guest. A guest with no games leaves the list."""
    wanted = await read_json(visit.request, Listing)
    await visit.change(lambda club: changes.list_person(club, wanted.name, wanted.regular))
    return await view_club(visit)


@routes.add_visit("POST", "/people/rename", "keep", body=Renaming, answer=ClubView)
async def rename_person(visit: Visit) -> web.Response:
    """Renames someone. The old name still finds them."""
    wanted = await read_json(visit.request, Renaming)
    await visit.change(lambda club: changes.rename(club, wanted.name, wanted.to))
    return await view_club(visit)


@routes.add_visit("POST", "/people/merge", "keep", body=Merging, answer=ClubView)
async def merge_people(visit: Visit) -> web.Response:
    """Gives one person's games and name to another."""
    wanted = await read_json(visit.request, Merging)
    await visit.change(lambda club: changes.merge(club, wanted.name, wanted.into))
    return await view_club(visit)


@routes.add_visit("GET", "/results", "look", answer=ResultsPage)
async def list_results(visit: Visit) -> web.Response:
    """The results, newest first. The query takes `from`, `to`, `skip` and `count`."""
    period, paging = visit.period, visit.query(Paging)
    return answer(await visit.ledger.read(lambda club: results_page(club, period, paging.skip, paging.count)))


@routes.add_visit("POST", "/results", "keep", body=NewResult, answer=ResultView)
async def enter_result(visit: Visit) -> web.Response:
    """Writes down a game by its players and loser. New names are guests."""
    wanted = await read_json(visit.request, NewResult)
    await visit.change(partial(changes.enter, now=visit.now, **structs.asdict(wanted)))
    return answer(await visit.ledger.read(lambda club: result_view(club.entered[wanted.id])))


@routes.add_visit("PATCH", _RESULT, "keep", body=ResultChange, answer=ResultView)
async def correct_result(visit: Visit) -> web.Response:
    """Corrects, strikes or restores a result, leaving a trace."""
    number, wanted = _result_number(visit), await read_json(visit.request, ResultChange)
    await visit.change(partial(changes.correct, now=visit.now, number=number, **structs.asdict(wanted)))
    return answer(await visit.ledger.read(lambda club: result_view(changes.find_result(club, number))))


@routes.add_visit("GET", _RESULT + "/record", "look", answer="text/plain")
async def result_record(visit: Visit) -> web.Response:
    """The record of a game that was played at one of the club's tables."""
    return web.Response(text=await visit.ledger.record(_result_number(visit)))


@routes.add_visit("GET", "/standings", "look", answer=Standings)
async def view_standings(visit: Visit) -> web.Response:
    """The standings of the nights `from` and `to` in the query. Asking starts the reviews that are missing."""
    table = await visit.ledger.standings(visit.period)
    if table.unreviewed:
        visit.clubhouse.review(visit.ledger)
    return answer(table)


def _result_number(visit: Visit) -> int:
    digits = visit.request.match_info["result"]
    return int(digits) if len(digits) <= _MOST_DIGITS else 0
