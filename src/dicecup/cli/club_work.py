"""What `dicecup club` does with the service, and what it prints."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple, cast

import msgspec
from tzlocal import get_localzone_name

from dicecup.cli.club_tables import standings_table
from dicecup.cli.console import make_console, plain, print_json
from dicecup.cli.files import STANDARD_STREAM, read_input, write_output
from dicecup.cli.import_preview import done_line, doubt_lines, preview_lines
from dicecup.cli.local_service import agrees, with_service
from dicecup.club.changes import checked_settings
from dicecup.club.club import Club
from dicecup.club.events import Event
from dicecup.club.exchange.archive import Archive
from dicecup.club.exchange.archive_file import read_archive
from dicecup.club.importing.preview import FileContents, facts_of, plan_import
from dicecup.club.importing.proposal import Choices
from dicecup.club.links import keyed, link_path, look_key, renewed
from dicecup.club.nights import Period, read_period, season
from dicecup.club.people import key_of
from dicecup.club.settings import Settings
from dicecup.club.sheet_export import Contents
from dicecup.errors import DicecupError
from dicecup.games.game import Game
from dicecup.service.clubs.club_log import ClubLog
from dicecup.service.clubs.club_reviews import review_games, unreviewed
from dicecup.service.keys import new_key
from dicecup.service.limits import MAX_UPLOAD_BYTES
from dicecup.service.service import Service
from dicecup.sheets.grid import MAX_FILE_BYTES
from dicecup.sheets.writing import Format
from dicecup.solver import Review, review
from dicecup.words import say

MAX_EXPORT_BYTES = 1_000_000_000


class When(NamedTuple):
    night: str | None
    season: int | None
    first: str | None
    last: str | None

    def period(self, club: Club) -> Period:
        if sum(map(bool, [self.night, self.season, self.first or self.last])) > 1:
            raise DicecupError("period-twice")
        if self.season:
            return season(self.season, club.settings.season_start)
        return read_period(self.night or self.first, self.night or self.last)


def run(db: str | None, language: str, work: Callable[["Desk"], Awaitable[None]]) -> None:
    with_service(db, lambda service: work(Desk(service, language)))


def _machines_zone() -> str:
    try:
        return get_localzone_name() or "UTC"
    except LookupError:  # It has a rule for its clock, but no name for it.
        raise DicecupError("club-no-zone") from None


class Desk:
    def __init__(self, service: Service, language: str) -> None:
        self._clubs, self._files = service.clubs, service.club_files
        self._language, self._clock = language, service.runtime.clock

    async def import_sheet(self, name: str, file: str, yes: bool, choices: Choices, zone: str | None) -> None:
        data = read_input(file, MAX_EXPORT_BYTES if file.lower().endswith(".json") else MAX_FILE_BYTES)
        log = await self._find(name)
        # Nothing else in this process touches the club, so it may be used outside `read`.
        club = await log.read(lambda club: club) if log else Club()
        if log is None:
            club.settings = checked_settings(Settings(name, zone or _machines_zone()))
        settings, now, file_name = club.settings, self._clock(), "" if file == STANDARD_STREAM else Path(file).name
        if len(data) > MAX_UPLOAD_BYTES:  # It needs more memory than a stranger's file is allowed.
            contents: FileContents = read_archive(data)
        else:
            contents = await self._files.read_file(data, facts_of(club, now), choices)
        try:
            (preview, events), version = plan_import(club, contents, now, file_name), club.version
        except DicecupError as error:
            if "problems" not in error.facts:
                raise
            for line in doubt_lines(error.facts, self._language):
                make_console(stderr=True).print(plain(line), soft_wrap=True)
            raise DicecupError("sheet-doubts", count=len(error.facts["problems"])) from None
        if log is None:
            zone = contents.settings.zone if isinstance(contents, Archive) and contents.whole else settings.zone
            self._tell("terminal.new-club", name=settings.name, zone=zone)
        else:
            self._tell("terminal.old-club", name=settings.name, id=log.id)
        for line in preview_lines(preview, self._language):
            self._print(line)
        if not events:
            return None
        if not (yes or self._agrees(file)):
            return self._tell("terminal.declined")

        def decide(club: Club) -> list[Event]:
            nonlocal preview, events
            if club.version != version:
                preview, events = plan_import(club, contents, now, file_name)
            return events

        if log:
            await log.change(decide)
        else:
            await self._clubs.found(settings, *events)
        self._print(done_line(preview, self._language))
        if not club.links:
            self._tell("terminal.links-hint")
        return None

    async def export(self, name: str, file: str, file_format: str | None, contents: Contents, when: When) -> None:
        file_format = file_format or ("csv" if file == STANDARD_STREAM else Path(file).suffix.lower()[1:])
        if file_format not in ("xlsx", "csv", "json"):
            raise DicecupError("club-format")
        if file_format == "json" and (contents != "results" or any(when)):
            raise DicecupError("club-archive-whole")
        log = await self._get(name)
        if file_format == "json":
            data = await self._files.write_archive(log)
        else:
            if contents == "standings":
                await self._review(log)
            period = await log.read(when.period)
            data = await self._files.write_sheet(log, contents, cast(Format, file_format), period, self._language)
        if file == STANDARD_STREAM:
            sys.stdout.buffer.write(data)
        else:
            write_output(file, data)

    async def standings(self, name: str, when: When, as_json: bool) -> None:
        log = await self._get(name)
        period = await log.read(when.period)
        await self._review(log)
        table = await log.standings(period)
        if as_json:
            print_json(msgspec.to_builtins(table))
        elif table.games:
            make_console().print(standings_table(table, self._language))
        else:
            self._tell("no-games")

    async def links(self, name: str, public_url: str, revoke: bool) -> None:
        log, key = await self._get(name), new_key()
        await log.change(lambda club: renewed(club, key) if revoke else [keyed(key)])
        self._tell("terminal.keep", link=public_url.rstrip("/") + link_path(log.id, key))
        self._tell("terminal.look", link=public_url.rstrip("/") + link_path(log.id, look_key(key)))
        if not public_url:
            self._tell("terminal.no-address")
        if revoke:
            self._tell("terminal.revoked")

    async def list_clubs(self) -> None:
        names = await self._clubs.names()
        for club_id in sorted(names, key=lambda club_id: key_of(names[club_id])):
            self._print(f"{club_id}  {names[club_id]}")
        if not names:
            self._tell("terminal.no-clubs")

    async def _find(self, name: str) -> ClubLog | None:
        names = await self._clubs.names()
        ids = [name] if name in names else [club_id for club_id in names if key_of(names[club_id]) == key_of(name)]
        if len(ids) > 1:
            raise DicecupError("club-ambiguous", name=plain(name), ids=ids)
        return await self._clubs.open(ids[0]) if ids else None

    async def _get(self, name: str) -> ClubLog:
        log = await self._find(name)
        if log is None:
            raise DicecupError("club-unknown", name=plain(name))
        return log

    async def _review(self, log: ClubLog) -> None:
        """Reviews the games that nobody has looked at on the page yet."""

        async def reviewer(game: Game) -> Review:
            return review(game, wait=False)

        if await log.read(unreviewed):
            with make_console(stderr=True).status(self._say("club.terminal.reviewing")):
                await review_games(log, reviewer)

    def _agrees(self, file: str) -> bool:
        answer = None if file == STANDARD_STREAM else agrees(self._say("club.terminal.ask"))
        if answer is None:
            raise DicecupError("club-needs-yes")
        return answer

    def _say(self, key: str) -> str:
        return say(key, self._language)

    def _tell(self, key: str, **facts: object) -> None:
        self._print(say(f"club.{key}", self._language, **facts))

    def _print(self, line: str) -> None:
        make_console().print(plain(line), soft_wrap=True)
