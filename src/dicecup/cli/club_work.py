"""What `dicecup club` does, on the store itself: a server may be running on it or not."""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

import msgspec

from dicecup.cli.club_tables import preview_lines, standings_table
from dicecup.cli.console import make_console, plain, print_json
from dicecup.cli.files import STANDARD_INPUT, read_input, write_output
from dicecup.club.changes import checked_settings
from dicecup.club.club import Club
from dicecup.club.events import Event, Settings
from dicecup.club.imports import plan_import
from dicecup.club.links import keyed, link_path, look_key, renewed
from dicecup.club.nights import Period, read_period, season
from dicecup.club.people import key_of
from dicecup.club.sheets.dates import DateOrder
from dicecup.club.sheets.export import Contents, Format, make_sheet, write_sheet
from dicecup.club.sheets.grid import MAX_FILE_BYTES
from dicecup.club.sheets.read import read_sheet
from dicecup.games.errors import DicecupError
from dicecup.games.game import Game
from dicecup.server.capped import run_capped
from dicecup.server.clubs.ledger import Ledger, club_names, new_club_id
from dicecup.server.clubs.reviews import review_games
from dicecup.server.keys import new_key
from dicecup.solver import Review, review
from dicecup.store import Store, open_store
from dicecup.words import say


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
    async def with_store() -> None:
        store = await open_store(db)
        try:
            await work(Desk(store, language))
        finally:
            await store.close()

    # asyncio.run would hold back the first Ctrl-C at the question until it was answered.
    loop = asyncio.new_event_loop()
    try:
        loop.run_until_complete(with_store())
    finally:
        loop.close()


class Desk:
    def __init__(self, store: Store, language: str) -> None:
        self._store = store
        self._language = language

    async def import_sheet(self, name: str, file: str, yes: bool, dates: str | None, zone: str) -> None:
        data = read_input(file, MAX_FILE_BYTES)
        ledger = await self._find(name)
        # Nothing else in this process touches the club, so it may be used outside `read`.
        club = await ledger.read(lambda club: club) if ledger else Club()
        settings = club.settings if ledger else checked_settings(Settings(name, zone))
        order = cast(DateOrder | None, dates)
        sheet = await run_capped(partial(read_sheet, data, settings.zone, list(club.people.names()), order))
        plan, version = plan_import(club, sheet), club.version
        if ledger is None:
            self._tell("terminal.new-club", name=settings.name, zone=settings.zone)
        else:
            self._tell("terminal.old-club", name=settings.name, id=ledger.id)
        for line in preview_lines(plan.preview, self._language):
            self._print(line)
        if not plan.events:
            return None
        if not (yes or self._agrees(file)):
            return self._tell("terminal.declined")

        def decide(club: Club) -> list[Event]:
            nonlocal plan
            plan = plan if club.version == version else plan_import(club, sheet)
            return plan.events

        if ledger:
            await ledger.change(decide)
        else:
            await Ledger(self._store, new_club_id()).found(settings, time.time(), *plan.events)
        self._tell("preview.done", count=plan.preview.games)
        if not club.links:
            self._tell("terminal.links-hint")
        return None

    async def export(self, name: str, file: str, file_format: str | None, of_standings: bool, when: When) -> None:
        file_format = file_format or ("csv" if file == STANDARD_INPUT else Path(file).suffix.lower()[1:])
        if file_format not in ("xlsx", "csv", "json"):
            raise DicecupError("club-format")
        if file_format == "json" and (of_standings or any(when)):
            raise DicecupError("club-archive-whole")
        ledger = await self._get(name)
        if file_format == "json":
            data = msgspec.json.encode(await ledger.archive())
        else:
            contents: Contents = "standings" if of_standings else "results"
            if of_standings:
                await self._review(ledger)
            sheet = await ledger.read(lambda club: make_sheet(club, contents, when.period(club), self._say))
            data = write_sheet(sheet, cast(Format, file_format))
        if file == STANDARD_INPUT:
            sys.stdout.buffer.write(data)
        else:
            write_output(file, data)

    async def standings(self, name: str, when: When, as_json: bool) -> None:
        ledger = await self._get(name)
        period = await ledger.read(when.period)
        await self._review(ledger)
        table = await ledger.standings(period)
        if as_json:
            print_json(msgspec.to_builtins(table))
        elif table.games:
            make_console().print(standings_table(table, self._language))
        else:
            self._tell("no-games")

    async def links(self, name: str, public_url: str, revoke: bool) -> None:
        ledger, key = await self._get(name), new_key()
        await ledger.change(lambda club: renewed(club, key) if revoke else [keyed(key)])
        self._tell("terminal.keep", link=public_url.rstrip("/") + link_path(ledger.id, key))
        self._tell("terminal.look", link=public_url.rstrip("/") + link_path(ledger.id, look_key(key)))
        if not public_url:
            self._tell("terminal.no-address")
        if revoke:
            self._tell("terminal.revoked")

    async def list_clubs(self) -> None:
        names = await club_names(self._store)
        for club_id in sorted(names, key=lambda club_id: key_of(names[club_id])):
            self._print(f"{club_id}  {names[club_id]}")
        if not names:
            self._tell("terminal.no-clubs")

    async def _find(self, name: str) -> Ledger | None:
        names = await club_names(self._store)
        ids = [name] if name in names else [club_id for club_id in names if key_of(names[club_id]) == key_of(name)]
        if len(ids) > 1:
            raise DicecupError("club-ambiguous", name=plain(name), ids=ids)
        return Ledger(self._store, ids[0]) if ids else None

    async def _get(self, name: str) -> Ledger:
        ledger = await self._find(name)
        if ledger is None:
            raise DicecupError("club-unknown", name=plain(name))
        return ledger

    async def _review(self, ledger: Ledger) -> None:
        """Reviews the games that nobody has looked at on the page yet."""

        async def reviewer(game: Game) -> Review:
            return review(game, wait=False)

        if await ledger.read(lambda club: bool(club.unreviewed)):
            with make_console(stderr=True).status(self._say("club.terminal.reviewing")):
                await review_games(ledger, reviewer)

    def _agrees(self, file: str) -> bool:
        try:
            answer = None if file == STANDARD_INPUT else input(self._say("club.terminal.ask") + " ")
        except EOFError:
            answer = None
            print()
        if answer is None:
            raise DicecupError("club-needs-yes")
        return answer.strip().lower() in ("y", "yes", "j", "ja")

    def _say(self, key: str) -> str:
        return say(key, self._language)

    def _tell(self, key: str, **facts: object) -> None:
        self._print(say(f"club.{key}", self._language, **facts))

    def _print(self, line: str) -> None:
        make_console().print(plain(line), soft_wrap=True)
