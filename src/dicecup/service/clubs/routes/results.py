"""A club's people, results and standings, and the history of its imports and merges."""

from datetime import date
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct, json, structs

from dicecup.club import changes
from dicecup.club.exchange.archive import Archive
from dicecup.club.history import Undoable, shown
from dicecup.club.standings import Standings
from dicecup.club.views import (
    RESULTS_A_PAGE,
    History,
    ResultsPage,
    ResultView,
    history,
    result_view,
    results_page,
)
from dicecup.service.call import Reply
from dicecup.service.clubs.routes.club_call import CLUB, ClubCall, Nights, may_keep, may_look
from dicecup.service.clubs.routes.clubs import ClubView, view_club
from dicecup.service.operation import Operations
from dicecup.table.settings import Word

_RESULT = CLUB + "/results/{result:[0-9]+}"

operations = Operations()


class Listing(Struct, forbid_unknown_fields=True):
    """It holds `since` a night: by default tonight, but for a new club's first regulars from the start."""

    name: str
    regular: bool = True
    since: date | None = None


class Renaming(Struct, forbid_unknown_fields=True):
    name: str
    to: str


class Merging(Struct, forbid_unknown_fields=True):
    name: str
    into: str


class NewResult(Struct, forbid_unknown_fields=True):
    """`id` is the sender's own text: sent again, the game counts once. Without a `night` it is tonight's.

    `halves` has who lost the first and the second. After it has `waited` so many seconds, it costs what it did then.
    """

    id: Word
    players: list[str]
    loser: str
    night: date | None = None
    game: Word | None = None
    halves: list[str] = []
    waited: Annotated[float, Meta(ge=0, le=10**9)] = 0


class ResultChange(Struct, forbid_unknown_fields=True):
    """What is left out stays. With the `revision` that was seen, it is refused if someone else was quicker."""

    night: date | None = None
    players: list[str] | None = None
    loser: str | None = None
    struck: bool | None = None
    note: str = ""
    halves: list[str] | None = None
    revision: int | None = None


class OneNight(Struct):
    """Tonight, unless it is given."""

    night: date | None = None


class Paging(Nights):
    skip: Annotated[int, Meta(ge=0, le=10**9)] = 0
    count: Annotated[int, Meta(ge=1, le=1_000)] = RESULTS_A_PAGE


@operations.add("POST", CLUB + "/people", may_keep)
async def list_person(call: ClubCall, body: Listing) -> ClubView:
    """Adds a regular, or makes someone a regular or a guest. A guest with no games leaves the list."""
    await call.change(lambda club: changes.list_person(club, call.now, body.name, body.regular, body.since))
    return await view_club(call)


@operations.add("POST", CLUB + "/people/rename", may_keep)
async def rename_person(call: ClubCall, body: Renaming) -> ClubView:
    """Renames someone. The old name still finds them."""
    await call.change(lambda club: changes.rename(club, body.name, body.to))
    return await view_club(call)


@operations.add("POST", CLUB + "/people/merge", may_keep)
async def merge_people(call: ClubCall, body: Merging) -> ClubView:
    """Gives one person's games, money and name to another."""
    await call.change(lambda club: changes.merge(club, body.name, body.into, call.now))
    return await view_club(call)


@operations.add("GET", CLUB + "/results", may_look)
async def list_results(call: ClubCall, query: Paging) -> ResultsPage:
    """The results, newest first."""
    return await call.club.read(lambda club: results_page(club, query.period, query.skip, query.count))


@operations.add("POST", CLUB + "/results", may_keep)
async def enter_result(call: ClubCall, body: NewResult) -> ResultView:
    """Writes down a game by its players and loser. New names are guests."""
    await call.change(partial(changes.enter, now=call.now, **structs.asdict(body)))
    return await call.club.read(lambda club: result_view(club, club.results[club.entered[body.id]]))


@operations.add("PATCH", _RESULT, may_keep)
async def correct_result(call: ClubCall, body: ResultChange) -> ResultView:
    """Corrects, strikes or restores a result, leaving a trace."""
    number = call.number_in_path("result")
    await call.change(partial(changes.correct, now=call.now, number=number, **structs.asdict(body)))
    return await call.club.read(lambda club: result_view(club, changes.find_result(club, number)))


@operations.add("GET", _RESULT + "/record", may_look)
async def result_record(call: ClubCall) -> str:
    """The record of a game that was played at one of the club's tables."""
    return await call.club.record(call.number_in_path("result"))


@operations.add("GET", CLUB + "/standings", may_look)
async def view_standings(call: ClubCall, query: Nights) -> Standings:
    """The standings of a period. Asking starts the reviews that are missing."""
    table = await call.club.standings(query.period)
    if table.unreviewed:
        call.service.clubs.review(call.club)
    return table


@operations.add("GET", CLUB + "/history", may_look)
async def view_history(call: ClubCall) -> History:
    """The imports and merges, newest first."""
    return await call.club.read(history)


@operations.add("POST", CLUB + "/history/{deed:[0-9]+}/undo", may_keep)
async def undo(call: ClubCall) -> Undoable:
    """Takes an import out again, or parts two people who were merged. Sent again, it does nothing more."""
    number = call.number_in_path("deed")
    await call.change(lambda club: changes.undo(club, call.now, number))
    return await call.club.read(lambda club: shown(changes.find_undoable(club, number)))


@operations.add("GET", CLUB + "/export/night.json", may_keep, answer=Archive)
async def export_night(call: ClubCall, query: OneNight) -> Reply:
    """One night's games and bookings, as a file that another club can import."""
    night = query.night or await call.club.read(lambda club: club.tonight(call.now))
    data = await call.service.runtime.run_slow(partial(json.encode, await call.club.archive(night)))
    return Reply(data, file_name=f"night-{night}.json")
