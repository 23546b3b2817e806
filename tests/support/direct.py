"""The service with no transport: requests go straight to its operations, and a phone is a list of messages."""

import asyncio
import hashlib
import itertools
import json
from urllib.parse import parse_qsl, urlsplit

import pytest

from dicecup.service.call import Request
from dicecup.service.operations import find
from dicecup.service.runtime import Runtime
from dicecup.service.service import Service
from dicecup.service.tables.connection import Connection
from tests.support.clock import Clock
from tests.support.memory_store import MemoryStore

# With one token, the first round of real dice ends the game.
QUICK = {"game": "schock", "house": {"tokens": 1}, "dice": "real"}


class Refused(Exception):
    """Its text is the status and the code, and its note is the sentence for the reader."""


class Direct(Clock):
    """Its seeds are the same in every run, `skip` moves its clock, and `options` are those of `Runtime`."""

    def __init__(self, store=None, **options):
        super().__init__()
        self.store, self._ids = store or MemoryStore(), itertools.count()
        seeds = (hashlib.sha256(b"%d" % number).hexdigest() for number in itertools.count())
        self._runtime = Runtime(self.store, **{"pace": 0.0, "clock": self.now, "new_seed": seeds.__next__} | options)
        self.service = Service(self._runtime)

    def restart(self):
        self.service.close()
        self.service = Service(self._runtime)

    def new_id(self):
        return f"id-{next(self._ids)}"

    async def ask(self, target, body=None, key=None, method=None, **request):
        """A GET, or a POST of `body`: bytes as they are, anything else as JSON."""

        async def read_body():
            return body if isinstance(body, bytes) else json.dumps(body).encode()

        url = urlsplit(target)
        operation, path = find(method or ("GET" if body is None else "POST"), url.path)
        reply = await operation.perform(
            self.service, Request(path, dict(parse_qsl(url.query)), read_body, key, **request)
        )
        answer = json.loads(reply.body) if "json" in reply.media_type else reply.body
        if reply.status != 200:
            refused = Refused(f"{reply.status} {answer['error']['code']}")
            refused.add_note(answer["error"]["message"])
            raise refused
        return answer

    async def table(self, *names, game="bar-dice", **settings):
        table = DirectTable(self, **await self.ask("/api/tables", {"game": game, **settings}))
        for name in names:
            await table.join(name)
        return table

    async def club(self, name="The Anchor", **settings):
        founded = await self.ask("/api/clubs", {"name": name, **settings})
        return DirectClub(self, founded["id"], founded["key"], founded["look_key"])


class DirectTable:
    """Moves are sent `by` a name, or by "host"."""

    def __init__(self, direct, code, key):
        self.direct, self.code, self.keys, self.seats = direct, code, {"host": key}, {}

    async def ask(self, path="", body=None, by=None, method=None):
        return await self.direct.ask(f"/api/tables/{self.code}{path}", body, self.keys.get(by), method)

    async def join(self, name, by=None, **fields):
        seated = await self.ask("/seats", {"name": name, **fields}, by)
        self.keys[name], self.seats[name] = seated["key"], seated["seat"]

    async def command(self, move, **fields):
        return {"id": self.direct.new_id(), "move": move, "version": (await self.ask())["version"], **fields}

    async def do(self, move, by="host", **fields):
        return await self.ask("/moves", await self.command(move, **fields), by)

    async def lose(self, loser):
        """A whole game under `QUICK`."""
        await self.do("start", seat=next(s["seat"] for s in (await self.ask())["seats"] if s["name"] == loser))
        view = await self.do("call 221 in 1")
        while not view["over"]:
            view = await self.do("call 653 in 1")
        return view

    async def phone(self, by=None, **hello):
        phone = Phone(self.direct.service, self.code)
        await phone.say({"key": self.keys.get(by)} | hello)
        return phone


class DirectClub:
    def __init__(self, direct, id, key, look_key):
        self.direct, self.id, self.key, self.look_key = direct, id, key, look_key

    async def ask(self, path="", body=None, method=None, key=None, **request):
        return await self.direct.ask(f"/api/clubs/{self.id}{path}", body, key or self.key, method, **request)

    async def table(self, *players):
        return DirectTable(self.direct, **await self.ask("/tables", {"players": players}))

    async def tally(self):
        people = (await self.ask("/standings"))["people"]
        return {person["name"]: (person["games"], person["losses"]) for person in people}


class Phone:
    """A connection's outlet. `closed` is the status that it was turned away with."""

    def __init__(self, service, code):
        self.connection, self.closed = Connection(service, code, self, "client", "en"), None
        self._messages = asyncio.Queue()

    def write(self, message):
        self._messages.put_nowait(json.loads(message))

    def close(self, status):
        self.closed = status

    async def say(self, message):
        await self.connection.hear(json.dumps(message).encode())

    async def hear(self, field, where=lambda value: True):
        """The next message that has this field."""
        while True:
            message = await self._messages.get()
            if field in message and where(message[field]):
                return message

    def heard(self):
        """All that has come so far."""
        return [self._messages.get_nowait() for _ in range(self._messages.qsize())]


@pytest.fixture
async def start_direct():
    started = []

    def start(store=None, **options):
        started.append(Direct(store, **options))
        return started[-1]

    yield start
    for each in started:
        each.service.close()


@pytest.fixture
async def direct(start_direct):
    return start_direct()
