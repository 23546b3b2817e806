"""Tables of phones that play on through anything, as the page does, and remember all that they were told."""

import asyncio
import itertools
import random
from contextlib import asynccontextmanager, suppress

import msgspec
import pytest
from aiohttp import ClientError, ClientSession, TCPConnector, WSMsgType

from dicecup.service.tables.table_log import TableLog
from dicecup.store.address import open_store
from dicecup.table import fold
from dicecup.table.events import Logged
from dicecup.table.make_view import view_of
from tests.support.logs import until
from tests.support.server import ProcessServer

NAMES = ("Anna", "Ben", "Joe", "Kim")


class Phone:
    """A socket that connects again whenever it is lost, to each of its servers in turn."""

    def __init__(self, party, key, servers):
        self.key, self.view, self.socket, self.connections, self.close_codes = key, None, None, 0, []
        self._party, self._servers, self._answers = party, servers, {}
        self.task = asyncio.create_task(self._stay_connected())

    async def ask(self, command):
        """Sends once. Gives the answer, or None if the socket was lost first."""
        socket = await until(lambda: self.socket)
        answer = self._answers[command["id"]] = asyncio.get_running_loop().create_future()
        with suppress(ClientError, ConnectionError):
            await socket.send_json(command)
        return await answer

    async def _stay_connected(self):
        for server in itertools.cycle(self._servers):
            with suppress(ClientError, ConnectionError):
                async with self._party.session.ws_connect(f"{server.url}{self._party.path}/live") as socket:
                    await socket.send_json({"key": self.key})
                    while (message := await socket.receive()).type is WSMsgType.TEXT:
                        self._hear(socket, msgspec.json.decode(message.data))
                    self.close_codes.append(message.data if message.type is WSMsgType.CLOSE else None)
                    self.socket = None
            self.socket = None
            while self._answers:
                self._answer(next(iter(self._answers)), None)
            await asyncio.sleep(0.2)

    def _hear(self, socket, message):
        if view := message.get("view"):
            if self.view and view["version"] < self.view["version"]:
                self._party.faults.append(f"a phone went back from {self.view['version']} to {view['version']}")
            self.connections += self.socket is not socket
            self.socket, self.view = socket, view
            self._party.saw(view)
        if "ack" in message:
            self._answer(message["ack"], message)

    def _answer(self, command_id, message):
        answer = self._answers.pop(command_id, None)
        if answer and not answer.done():
            answer.set_result(message)


class Party:
    """One table. Each phone begins at another of the servers."""

    def __init__(self, session, servers, seed):
        self.session, self.servers, self.phones = session, servers, []
        self.views, self.view, self.faults = {}, None, []
        self.acknowledged, self.unavailable = [], 0
        self.between_tries = asyncio.Lock()  # Whoever holds it knows that no move is under way.
        self._choices, self._ids = random.Random(seed), itertools.count()

    async def sit_down(self, names, bots, settings):
        self.path = "/api/tables"
        opened = await self.post("", settings)
        self.code, self.host = opened["code"], opened["key"]
        self.path += f"/{self.code}"
        self.keys = {}
        for name, server in zip(names, itertools.cycle(self.servers)):
            self.keys[name] = (await self.post("/seats", {"name": name}, server=server))["key"]
        for level in bots:
            await self.post("/seats", {"bot": level}, self.host)
        for place, key in enumerate([*self.keys.values()] or [self.host] * 2):
            first = place % len(self.servers)
            self.phones.append(Phone(self, key, self.servers[first:] + self.servers[:first]))
        await until(lambda: all(phone.view for phone in self.phones))

    async def request(self, method, path="", body=None, key=None, server=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        url = f"{(server or self.servers[0]).url}{self.path}{path}"
        async with self.session.request(method, url, json=body, headers=headers) as response:
            return response.status, await response.json()

    async def post(self, path, body, key=None, server=None):
        status, answer = await self.request("POST", path, body, key, server)
        assert status < 300, answer
        return answer

    def saw(self, view):
        if self.views.setdefault(view["version"], view) != view:
            self.faults.append(f"two different views of version {view['version']}")
        if not self.view or view["version"] > self.view["version"]:
            self.view = view

    def next_move(self):
        """The phone that is to move, and a legal command for it."""
        view = self.view
        move = self._choices.choice(view["legal"]) if view["to_move"] else "start"
        phone = self.phones[list(self.keys).index(view["to_move"]) if view["to_move"] else 0]
        return phone, {"id": f"move {next(self._ids)}", "version": view["version"], "move": move}

    async def insist(self, phone, command):
        """Sends the same id until it is known what came of it, which must be a success."""
        while not (answer := await self._try(phone, command)) or "error" in answer:
            assert not answer or answer["error"]["code"] == "store-unavailable", (command, answer)
            self.unavailable += bool(answer)
            await asyncio.sleep(0.05)
        self.acknowledged.append((phone.key, command))
        await until(lambda: self.view["version"] > command["version"])

    async def _try(self, phone, command):
        async with self.between_tries:
            return await phone.ask(command)

    async def play(self, moves):
        for _ in range(moves):
            await self.insist(*self.next_move())

    async def everyone_sees_the_same(self):
        await until(lambda: all(phone.socket and phone.view == self.view for phone in self.phones))

    async def check_against_the_log(self, store, pace=0.0):
        """Every view that any phone was shown is what the log says of that version. Gives the log."""
        assert not self.faults
        shown = dict(self.views)
        log = [msgspec.json.decode(each.body, type=Logged) for each in await store.read(TableLog.PREFIX + self.code)]
        assert len(log) >= max(shown), "a move that was shown is lost"
        for state in itertools.accumulate(log[1:], fold.after, initial=fold.opened(log[0], 1)):
            if state.version in shown:
                stored = msgspec.json.decode(msgspec.json.encode(view_of(state, pace)))
                assert shown[state.version] == stored, f"shown: {shown[state.version]}\nstored: {stored}"
        return log


class Pub:
    """Makes parties, keeps them playing, and audits them."""

    def __init__(self, session):
        self.session, self.parties = session, []

    async def party(self, *servers, names=NAMES, bots=(), **settings):
        seed = len(self.parties)
        self.parties.append(party := Party(self.session, servers, seed))
        await party.sit_down(names, bots, {"game": ("bar-dice", "schock")[seed % 2]} | settings)
        return party

    @asynccontextmanager
    async def playing(self):
        """Every party plays as fast as it is answered, and at the end of the block finishes its move."""
        going = True

        async def keep_playing(party):
            while going:
                await party.play(1)

        async with asyncio.TaskGroup() as group:
            for party in self.parties:
                group.create_task(keep_playing(party))
            yield
            going = False

    async def everyone_plays(self, moves):
        """Waits, while they are playing, until every party has made this many more moves."""
        goals = [(party, len(party.acknowledged) + moves) for party in self.parties]
        await until(lambda: all(len(party.acknowledged) >= goal for party, goal in goals))

    async def audit(self, db):
        """The phones, the server's memory and the store agree, and each acknowledged move was made exactly once."""
        store = await open_store(db)
        try:
            for party in self.parties:
                await party.everyone_sees_the_same()
                log = await party.check_against_the_log(store)
                assert len(log) == party.view["version"] == 1 + len(party.keys) + len(party.acknowledged)
        finally:
            await store.close()

    async def health(self, server):
        async with self.session.get(f"{server.url}/healthz") as response:
            return response.status


@pytest.fixture
async def pub(serve):
    """Asks for `serve` so that the phones leave first: a server that stops waits two seconds for them."""
    async with ClientSession(connector=TCPConnector(limit=0, force_close=True)) as session:
        yield (pub := Pub(session))
        phones = [phone.task for party in pub.parties for phone in party.phones]
        for task in phones:
            task.cancel()
        results = await asyncio.gather(*phones, return_exceptions=True)
        assert not [result for result in results if isinstance(result, Exception)]


@pytest.fixture
def serve(start_server):
    """Starts `dicecup serve` as a process, none of which may end the test with a traceback in its output."""
    started = []

    def start(db=None, **options):
        started.append(start_server(db, kind=ProcessServer, **options))
        return started[-1]

    yield start
    for server in started:
        assert "Traceback" not in server.log, server.log
