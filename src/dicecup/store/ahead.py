"""The bodies of a long append go ahead of it in short commits, so that other commits need not wait for them all.

They go to a side log. The append's last commit stores entries that point there, and ends the side log with a seal. So
it lands whole or not at all, and only while all its bodies are there. A side log with no seal can be given up by any
process at any time, by taking the seal's place.
"""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Self

from msgspec import DecodeError, json
from msgspec.structs import replace

from dicecup.store.database import LONG_COMMIT, Database
from dicecup.store.entries import Conflict, Entry, LinkedEntry, StoreError
from dicecup.store.sql_store import SqlStore

SIDE_LOGS = "ahead/"  # then the owner's name, a slash, the time, a dash and a random part
LONGEST_APPEND = 600  # seconds, after which a side log with no seal is taken for a crash's
_SHORT_BODY = 4 * 1024
_POINTER = b"\0ahead"
_PLACE = json.Decoder(tuple[str, int])


class AheadStore(SqlStore):
    """What `open_store` makes."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._long_turns = asyncio.Lock()

    @classmethod
    async def open(cls, database: Database) -> Self:
        store = await super().open(database)
        await store._sweep()
        return store

    async def append(self, entries: Sequence[Entry], linked: Sequence[LinkedEntry] = ()) -> None:
        if sum([len(entry.body) for entry in entries]) <= 4 * LONG_COMMIT:
            await self._queue(entries, linked)
        else:
            async with self._long_turns:
                await self._sweep()
                await self._append_long(entries, linked)

    async def logs(self, prefix: str = "") -> list[str]:
        return [log for log in await super().logs(prefix) if not log.startswith(SIDE_LOGS)]

    async def delete(self, log: str) -> None:
        side_logs = [each for each in await super().logs(f"{SIDE_LOGS}{log}/") if _owner(each) == log]
        await (self._delete([log, *side_logs]) if side_logs else super().delete(log))

    async def close(self) -> None:
        async with self._long_turns:
            await super().close()

    async def _append_long(self, entries: Sequence[Entry], linked: Sequence[LinkedEntry]) -> None:
        bodies, pointers, seals = _split(entries)
        try:
            for some in _commits(bodies):
                await self._queue(some)
            await self._queue([*pointers, *seals], linked)
        except (Conflict, StoreError):
            with suppress(StoreError):
                for seal in seals:
                    await self._drop_if_unused(seal.log)
            raise

    async def _sweep(self) -> None:
        """Deletes the side logs that crashes and failures have left behind."""
        with suppress(StoreError):
            for side_log in await super().logs(SIDE_LOGS):
                began = side_log.rpartition("/")[2].partition("-")[0]
                if began.isdecimal() and int(began) < time.time() - LONGEST_APPEND:
                    await self._drop_if_unused(side_log)

    async def _drop_if_unused(self, side_log: str) -> None:
        newest = "version = (SELECT max(version) FROM dicecup_entries WHERE log = ?)"
        found, owner = await self._entries(side_log, newest, side_log), _owner(side_log)
        if not found or (found[0].kind == "seal" and owner in await self.logs(owner)):
            return
        with suppress(Conflict):  # It is still being written, or has just been sealed.
            if found[0].kind == "body":
                await self._queue([Entry(side_log, found[0].version + 1, "abandoned", b"")])
            await self._delete([side_log])

    async def _entries(self, log: str, condition: str, *values: object) -> list[Entry]:
        entries = await super()._entries(log, condition, *values)
        try:
            pointers = {at: place for at, entry in enumerate(entries) if (place := _pointed_to(entry.body))}
        except (TypeError, AttributeError, DecodeError, UnicodeDecodeError) as error:
            raise StoreError("store-damaged", db=self.name, detail=str(error)) from error
        for at, (side_log, version) in pointers.items():
            if found := await super()._entries(side_log, "version = ?", version):
                entries[at] = replace(entries[at], body=found[0].body)
            elif entries[at] in await super()._entries(log, "version = ?", entries[at].version):
                raise StoreError("store-damaged", db=self.name, detail=f"{side_log} has no entry {version}")
            else:  # The log was deleted meanwhile.
                return []
        return entries


def _split(entries: Sequence[Entry]) -> tuple[list[Entry], list[Entry], list[Entry]]:
    """The bodies that go ahead, the entries as they are to be stored after them, and a seal for each side log."""
    token, versions = f"{time.time():.0f}-{secrets.token_hex(8)}", Counter[str]()
    bodies, pointers = [], list(entries)
    for place, entry in enumerate(entries):
        if len(entry.body) > _SHORT_BODY:
            versions[side_log := f"{SIDE_LOGS}{entry.log}/{token}"] += 1
            bodies.append(Entry(side_log, versions[side_log], "body", entry.body))
            pointers[place] = replace(entry, body=_POINTER + json.encode((side_log, versions[side_log])))
    return bodies, pointers, [Entry(side_log, last + 1, "seal", b"") for side_log, last in versions.items()]


def _commits(bodies: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    start = size = 0
    for end, entry in enumerate(bodies, 1):
        size += len(entry.body)
        if size > LONG_COMMIT or end == len(bodies):
            yield bodies[start:end]
            start, size = end, 0


def _pointed_to(body: bytes) -> tuple[str, int] | None:
    """The side log and the version that hold the real body, if this is not it."""
    return _PLACE.decode(body.removeprefix(_POINTER)) if body.startswith(_POINTER) else None


def _owner(side_log: str) -> str:
    return side_log.removeprefix(SIDE_LOGS).rpartition("/")[0]
