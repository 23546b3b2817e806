"""A club's files, in and out. They are worked on one at a time, which bounds their memory."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from dicecup.club.club import Club
from dicecup.club.exchange.archive_writer import write_archive
from dicecup.club.importing.preview import FileContents, read_file
from dicecup.club.importing.proposal import Choices
from dicecup.club.importing.read import ClubFacts
from dicecup.club.nights import Period
from dicecup.club.sheet_export import Contents, make_sheet
from dicecup.errors import Unavailable
from dicecup.service.clubs.club_log import ClubLog
from dicecup.service.limits import FILE_SECONDS, Limits
from dicecup.service.runtime import Runtime
from dicecup.sheets.grid import Sheet
from dicecup.sheets.writing import Format, write_sheet
from dicecup.words import say

MAX_FILES_WAITING = 8

T = TypeVar("T")


class ClubFiles:
    """A `client` pays for the time that its file takes, so a small sheet costs next to nothing."""

    def __init__(self, runtime: Runtime, limits: Limits) -> None:
        self._runtime, self._limits = runtime, limits
        self._turns = asyncio.Lock()
        self._waiting = 0
        self._reading: asyncio.Task[Any] | None = None
        self._closed = False

    async def read_file(self, data: bytes, club: ClubFacts, choices: Choices, client: str = "") -> FileContents:
        job = partial(read_file, data, club, choices)
        return await self._in_turn(partial(self._run_capped, job), client)

    async def write_sheet(
        self, log: ClubLog, contents: Contents, file_format: Format, period: Period, language: str, client: str = ""
    ) -> bytes:
        def sheet_of(club: Club) -> Sheet:
            return make_sheet(
                club, contents, period, lambda key: say(key, language), club.tonight(self._runtime.clock())
            )

        async def write() -> bytes:
            return await self._runtime.run_slow(partial(write_sheet, await log.read(sheet_of), file_format))

        return await self._in_turn(write, client)

    async def write_archive(self, log: ClubLog, client: str = "") -> bytes:
        async def write() -> bytes:
            return await self._runtime.run_slow(partial(write_archive, await log.archive()))

        return await self._in_turn(write, client)

    def close(self) -> None:
        self._closed = True
        if self._reading:
            self._reading.cancel()

    async def _in_turn(self, work: Callable[[], Awaitable[T]], client: str) -> T:
        if self._waiting >= MAX_FILES_WAITING:
            raise Unavailable("club-busy")
        self._waiting += 1
        try:
            async with self._turns:
                if self._closed:
                    raise Unavailable("club-busy")
                self._limits.check(FILE_SECONDS, client)
                began = time.monotonic()
                try:
                    return await work()
                finally:
                    self._limits.charge(FILE_SECONDS, client, time.monotonic() - began)
        finally:
            self._waiting -= 1

    async def _run_capped(self, job: Callable[[], T]) -> T:
        """A task of its own, so that closing can end it."""
        self._reading = task = asyncio.create_task(self._runtime.run_capped(job))
        try:
            return await task
        except asyncio.CancelledError:
            if self._closed:
                raise Unavailable("club-busy") from None
            raise
        finally:
            self._reading = None
