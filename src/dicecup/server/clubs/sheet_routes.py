"""Spreadsheets in and out, and the export of everything."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import msgspec
from aiohttp import web
from msgspec import Struct

from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.imports import Preview, plan_import
from dicecup.club.sheets.dates import DateOrder
from dicecup.club.sheets.export import Contents, Format, make_sheet, write_sheet
from dicecup.club.sheets.read import SheetGames, SheetProblems, read_sheet
from dicecup.club.views import Archive
from dicecup.games.errors import DicecupError
from dicecup.server.api import answer
from dicecup.server.clubs.visit import FILE_SECONDS, ClubRoutes, Visit
from dicecup.server.refusals import language_of
from dicecup.words import say

_ANY_FILE = "application/octet-stream"
_MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv; charset=utf-16",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

T = TypeVar("T")

routes = ClubRoutes()


class ImportOptions(Struct):
    dates: DateOrder | None = None


class ExportName(Struct):
    contents: Contents
    format: Format


@routes.add_visit("POST", "/import/preview", "keep", body=_ANY_FILE, answer=Preview)
async def preview_import(visit: Visit) -> web.Response:
    """What a CSV or .xlsx file would add. The query takes `dates`: `day-first` or `month-first`."""
    sheet = await _uploaded_sheet(visit)
    return answer(await visit.ledger.read(lambda club: plan_import(club, sheet).preview))


@routes.add_visit("POST", "/import", "keep", body=_ANY_FILE, answer=Preview)
async def import_sheet(visit: Visit) -> web.Response:
    """Adds the file's new games, all or none. It takes what the preview takes."""
    sheet = await _uploaded_sheet(visit)
    previews = []

    def decide(club: Club) -> list[Event]:
        plan = plan_import(club, sheet)
        previews.append(plan.preview)
        return plan.events

    await visit.change(decide)
    return answer(previews[-1])


@routes.add_visit("GET", "/export/club.json", "keep", answer=Archive)
async def export_everything(visit: Visit) -> web.Response:
    """All that the club holds: settings, people, results with their traces, records and reviews."""

    async def write() -> bytes:
        return await asyncio.to_thread(msgspec.json.encode, await visit.ledger.archive())

    return _download(await _file_work(visit, write), "club.json", "application/json")


@routes.add_visit("GET", "/export/{contents}.{format}", "look", answer=_ANY_FILE)
async def export_sheet(visit: Visit) -> web.Response:
    """`results` or `standings` as `csv` or `xlsx`, for the nights `from` and `to`, in the Accept-Language."""
    try:
        wanted = msgspec.convert(dict(visit.request.match_info), ExportName)
    except (msgspec.ValidationError, UnicodeError):
        raise web.HTTPNotFound from None
    period, language = visit.period, language_of(visit.request)

    async def write() -> bytes:
        sheet = await visit.ledger.read(
            lambda club: make_sheet(club, wanted.contents, period, lambda key: say(key, language))
        )
        return await asyncio.to_thread(write_sheet, sheet, wanted.format)

    return _download(await _file_work(visit, write), f"{wanted.contents}.{wanted.format}", _MEDIA_TYPES[wanted.format])


async def _uploaded_sheet(visit: Visit) -> SheetGames:
    dates = visit.query(ImportOptions).dates
    client = visit.services.client(visit.request)
    visit.services.limits.check(FILE_SECONDS, client)
    try:
        async with visit.clubhouse.uploads.received(visit.request, client) as data:
            zone, names = await visit.ledger.read(lambda club: (club.settings.zone, list(club.people.names())))
            job = partial(read_sheet, data, zone, names, dates)
            return await _file_work(visit, partial(visit.clubhouse.run_job, job))
    except SheetProblems as error:
        problems = [{"code": problem.code, "facts": problem.facts} for problem in error.problems]
        raise DicecupError(error.code, **error.facts, problems=problems) from None


async def _file_work(visit: Visit, work: Callable[[], Awaitable[T]]) -> T:
    """A client pays for the time that its file takes, so a small sheet costs next to nothing."""
    limits, client = visit.services.limits, visit.services.client(visit.request)

    async def paid_for() -> T:
        limits.check(FILE_SECONDS, client)
        began = time.monotonic()
        try:
            return await work()
        finally:
            limits.charge(FILE_SECONDS, client, time.monotonic() - began)

    return await visit.clubhouse.in_turn(paid_for)


def _download(data: bytes, name: str, media_type: str) -> web.Response:
    return web.Response(
        body=data, headers={"Content-Type": media_type, "Content-Disposition": f'attachment; filename="{name}"'}
    )
