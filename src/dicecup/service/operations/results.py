"""A club's people, results and standings."""

from datetime import date
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, structs

from dicecup.club import changes
from dicecup.club.standings import Standings
from dicecup.club.views import RESULTS_A_PAGE, ResultsPage, ResultView, result_view, results_page
from dicecup.service.operations.club_call import CLUB, ClubCall, Nights, may_keep, may_look
from dicecup.service.operations.clubs import ClubView, view_club
from dicecup.service.operations.operation import Operations
from dicecup.table.settings import Word

_RESULT = CLUB + "/results/{result:[0-9]+}"
_MOST_DIGITS = 18

operations = Operations()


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


class Paging(Nights):
    skip: Annotated[int, Meta(ge=0, le=10**9)] = 0
    count: Annotated[int, Meta(ge=1, le=1_000)] = RESULTS_A_PAGE


@operations.add("POST", CLUB + "/people", may_keep)
async def list_person(call: ClubCall, body: Listing) -> ClubView:
    """Adds a regular, or makes someone a regular or a guest. A guest with no games leaves the list."""
    await call.change(lambda club: changes.list_person(club, body.name, body.regular))
    return await view_club(call)


@operations.add("POST", CLUB + "/people/rename", may_keep)
async def rename_person(call: ClubCall, body: Renaming) -> ClubView:
    """Renames someone. The old name still finds them."""
    await call.change(lambda club: changes.rename(club, body.name, body.to))
    return await view_club(call)


@operations.add("POST", CLUB + "/people/merge", may_keep)
async def merge_people(call: ClubCall, body: Merging) -> ClubView:
    """Gives one person's games and name to another."""
    await call.change(lambda club: changes.merge(club, body.name, body.into))
    return await view_club(call)


@operations.add("GET", CLUB + "/results", may_look)
async def list_results(call: ClubCall, query: Paging) -> ResultsPage:
    """The results, newest first."""
    return await call.club.read(lambda club: results_page(club, query.period, query.skip, query.count))


@operations.add("POST", CLUB + "/results", may_keep)
async def enter_result(call: ClubCall, body: NewResult) -> ResultView:
    """Writes down a game by its players and loser. New names are guests."""
    await call.change(partial(changes.enter, now=call.now, **structs.asdict(body)))
    return await call.club.read(lambda club: result_view(club.entered[body.id]))


@operations.add("PATCH", _RESULT, may_keep)
async def correct_result(call: ClubCall, body: ResultChange) -> ResultView:
    """Corrects, strikes or restores a result, leaving a trace."""
    number = _result_number(call)
    await call.change(partial(changes.correct, now=call.now, number=number, **structs.asdict(body)))
    return await call.club.read(lambda club: result_view(changes.find_result(club, number)))


@operations.add("GET", _RESULT + "/record", may_look)
async def result_record(call: ClubCall) -> str:
    """The record of a game that was played at one of the club's tables."""
    return await call.club.record(_result_number(call))


@operations.add("GET", CLUB + "/standings", may_look)
async def view_standings(call: ClubCall, query: Nights) -> Standings:
    """The standings of a period. Asking starts the reviews that are missing."""
    table = await call.club.standings(query.period)
    if table.unreviewed:
        call.service.clubs.review(call.club)
    return table


def _result_number(call: ClubCall) -> int:
    digits = call.request.path["result"]
    return int(digits) if len(digits) <= _MOST_DIGITS else 0
