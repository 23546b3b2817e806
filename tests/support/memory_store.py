"""The store's protocol in a dict, for tests of the service that must run where there is no thread or file."""

import asyncio
from collections import defaultdict

from dicecup.store import Conflict, Entry, StoreError


class MemoryStore:
    """While `down` it fails; `lose_answers` stores each append and then fails it."""

    name = "memory"

    def __init__(self, shared=False):
        self.shared, self.down, self.lose_answers = shared, False, False
        self.reads = []
        self._logs, self._watchers = defaultdict(list), []

    async def append(self, entries, linked=()):
        await self.ping()
        for entry in entries[:1]:
            log = self._logs[entry.log]
            if entry.version != len(log) + 1 or (entry.receipt and entry.receipt in {each.receipt for each in log}):
                raise Conflict(entry.log)
        for entry in entries:
            self._logs[entry.log].append(entry)
        for entry in linked:
            if log := self._logs[entry.log]:
                log.append(Entry(entry.log, len(log) + 1, entry.kind, entry.body))
                self.announce(entry.log)
        if self.lose_answers:
            raise StoreError("store-silent", db=self.name)

    async def read(self, log, after=0, upto=None, kinds=None):
        await self.ping()
        entries = [entry for entry in self._logs[log][after:upto] if kinds is None or entry.kind in kinds]
        self.reads += entries
        return entries

    async def read_from_last(self, log, kind):
        last = max((entry.version for entry in self._logs[log] if entry.kind == kind), default=0)
        return await self.read(log, after=last - 1 if last else len(self._logs[log]))

    async def find(self, log, receipt):
        await self.ping()
        return next((entry for entry in self._logs[log] if entry.receipt == receipt), None)

    async def logs(self, prefix=""):
        return sorted(name for name, log in self._logs.items() if log and name.startswith(prefix))

    async def delete(self, log):
        self._logs.pop(log, None)

    async def ping(self):
        await asyncio.sleep(0)
        if self.down:
            raise StoreError("store-silent", db=self.name)

    def watch(self, callback):
        self._watchers.append(callback)

    def announce(self, log):
        for callback in self._watchers:
            callback(log)

    async def close(self):
        self._watchers.clear()
