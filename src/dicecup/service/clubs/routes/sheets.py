"""A club's files, in and out: spreadsheets, the games of a table on a phone, and the export of everything."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.exchange.archive import Archive
from dicecup.club.exchange.archive_import import plan_own_games
from dicecup.club.importing.preview import FileContents, Preview, facts_of, plan_import
from dicecup.club.importing.proposal import Choices, DateOrder, Numbers
from dicecup.club.sheet_export import Contents
from dicecup.errors import DicecupError
from dicecup.service.call import ApiCall, Reply
from dicecup.service.clubs.routes.club_call import CLUB, ClubCall, Nights, may_keep, may_look
from dicecup.service.limits import FILE_SECONDS
from dicecup.service.operation import Operations
from dicecup.service.wrong_values import wrong_value
from dicecup.sheets.writing import MEDIA_TYPES, Format

operations = Operations()


class ImportOptions(Struct):
    dates: DateOrder | None = None
    numbers: Numbers | None = None
    choices: Annotated[str, Meta(description="Any other answers to the proposal, as JSON.")] = "{}"
    file: Annotated[str, Meta(description="The file's name, for the trace that the import leaves.")] = ""

    def all_choices(self) -> Choices:
        try:
            choices = msgspec.json.decode(self.choices, type=Choices)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise wrong_value(error, self.choices, "club-query") from None
        return replace(choices, dates=self.dates or choices.dates, numbers=self.numbers or choices.numbers)


class GamesTaken(Struct):
    games: int


class ExportName(Struct):
    contents: Contents
    format: Format


async def _may_upload(call: ApiCall) -> ClubCall:
    admitted = await may_keep(call)
    call.service.limits.check(FILE_SECONDS, call.request.client)
    return admitted


@operations.add("POST", CLUB + "/import/preview", _may_upload)
async def preview_import(call: ClubCall, body: bytes, query: ImportOptions) -> Preview:
    """What a spreadsheet or a club's export would add. A refusal's facts have all `problems`, and the `proposal`."""
    sheet = await _read(call, body, query)
    return await call.club.read(lambda club: plan_import(club, sheet, call.now)[0])


@operations.add("POST", CLUB + "/import", _may_upload)
async def import_sheet(call: ClubCall, body: bytes, query: ImportOptions) -> Preview:
    """Adds the file's new games and sums, all or none."""
    sheet = await _read(call, body, query)
    previews: list[Preview] = []

    def decide(club: Club) -> list[Event]:
        preview, events = plan_import(club, sheet, call.now, query.file)
        previews.append(preview)
        return events

    await call.change(decide)
    return previews[-1]


@operations.add("POST", CLUB + "/games", _may_upload)
async def take_games(call: ClubCall, body: bytes) -> GamesTaken:
    """Takes a table's night.json as the club's own games, at its prices of the time. Each counts once."""
    table = await _read(call, body, ImportOptions())
    if not isinstance(table, Archive) or table.origin or table.whole:
        raise DicecupError("not-a-tables-games")
    await call.change(lambda club: plan_own_games(club, table, call.now).events)
    return GamesTaken(len(table.results))


@operations.add("GET", CLUB + "/export/club.json", may_keep, answer=Archive)
async def export_everything(call: ClubCall) -> Reply:
    """All that the club holds: settings, people, results with their traces, records and reviews."""
    return Reply(await call.service.club_files.write_archive(call.club, call.request.client), file_name="club.json")


@operations.add("GET", CLUB + "/export/{contents}.{format}", may_look)
async def export_sheet(call: ClubCall, query: Nights) -> Reply:
    """A period's `results`, `standings` or `kitty` as `csv` or `xlsx`, in the request's language."""
    request, name, files = call.request, call.path_as(ExportName), call.service.club_files
    data = await files.write_sheet(
        call.club, name.contents, name.format, query.period, request.language, request.client
    )
    return Reply(data, MEDIA_TYPES[name.format], file_name=f"{name.contents}.{name.format}")


async def _read(call: ClubCall, data: bytes, options: ImportOptions) -> FileContents:
    facts = await call.club.read(lambda club: facts_of(club, call.now))
    return await call.service.club_files.read_file(data, facts, options.all_choices(), call.request.client)
