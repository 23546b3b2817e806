"""A program that plays at a server's tables, over HTTP and over sockets."""

import itertools
import json
import random
import urllib.error
import urllib.request
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

import aiohttp

_ids = itertools.count()
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Answer(NamedTuple):
    status: int
    body: Any
    headers: Any

    @property
    def refusal(self):
        return self.status, self.body["error"]["code"] if "error" in self.body else None


def ask(url, body=None, key=None, headers=None, method=None):
    """A GET, or a POST of `body`: bytes as they are, anything else as JSON."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    headers = ({"Authorization": f"Bearer {key}"} if key else {}) | (headers or {})
    try:
        response = _opener.open(urllib.request.Request(url, data, headers, method=method), timeout=200)
    except urllib.error.HTTPError as refused:
        response = refused
    with response:
        content = response.read()
    plain_json = "json" in response.headers.get("Content-Type", "") and "Content-Encoding" not in response.headers
    return Answer(response.status, json.loads(content) if plain_json and content else content, response.headers)


def ok(answer):
    assert answer.status == 200, answer.body
    return answer.body


class TableClient:
    """A new table with these people seated. Moves are sent `by` a name, "host", or a key itself."""

    def __init__(self, server, *names, game="bar-dice", **settings):
        self.server = server
        opened = ok(ask(f"{server.url}/api/tables", {"game": game, **settings}))
        self.code, self.keys, self.seats = opened["code"], {"host": opened["key"]}, {}
        for name in names:
            ok(self.join(name))

    @property
    def url(self):
        return f"{self.server.url}/api/tables/{self.code}"

    def key(self, by):
        return self.keys.get(by, by)

    def get(self, path=""):
        body = ok(ask(self.url + path))
        return body.decode() if isinstance(body, bytes) else body

    def post(self, path, body, by=None):
        return ask(self.url + path, body, self.key(by))

    def join(self, name, by=None, **fields):
        answer = self.post("/seats", {"name": name, **fields}, by)
        if answer.status == 200:
            self.keys[name], self.seats[name] = answer.body["key"], answer.body["seat"]
        return answer

    def command(self, move, **fields):
        if "version" not in fields:
            fields["version"] = self.get()["version"]
        return {"id": f"id-{next(_ids)}", "move": move, **fields}

    def send(self, move, by="host", **fields):
        return self.post("/moves", self.command(move, **fields), by)

    def do(self, move, by="host", **fields):
        return ok(self.send(move, by, **fields))

    def start(self, first=None, by="host"):
        return self.do("start", by, **({"seat": self.seats[first]} if first else {}))

    def call(self, *calls):
        return [self.do(f"call {call}") for call in calls][-1]

    def play_out(self, seed=0):
        """Random legal moves with virtual dice, until the game is over; gives the last view."""
        choose, view = random.Random(seed).choice, self.get()
        while not view["over"]:
            view = self.do(choose(view["legal"]), view["to_move"], version=view["version"])
        return view

    def seat(self, name):
        return next(seat for seat in self.get()["seats"] if seat["name"] == name)

    @asynccontextmanager
    async def socket(self, by=None, hello=True):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{self.url}/live", compress=15) as socket:
            if hello:
                await socket.send_json({"key": self.key(by)} if by else {})
            yield socket


async def hear(socket, field, where=lambda value: True):
    """The next message that has this field."""
    while True:
        message = await socket.receive_json(timeout=200)
        if field in message and where(message[field]):
            return message
