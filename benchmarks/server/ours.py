"""`dicecup serve`, played over its public routes and socket."""

import subprocess
import sys
from typing import Any

from msgspec import Struct, json

from benchmarks.server.load import SEATS, Table
from benchmarks.server.process import Server

_NAMES = ("Anna", "Ben", "Joe", "Kim")


class _View(Struct):
    version: int
    to_move: str | None
    legal: list[str]


class _Message(Struct):
    view: _View | None = None
    error: Any = None


_MESSAGE = json.Decoder(_Message)


class OurTable(Table):
    async def sit_down(self) -> None:
        self.code = (await self._post("", {"game": "bar-dice"}))["code"]
        keys = [(await self._post(f"/{self.code}/seats", {"name": name}))["key"] for name in _NAMES]
        for key in keys:
            await (await self.connect(f"/api/tables/{self.code}/live")).send_json({"key": key})
        await self.everyone_at(0)

    async def send_move(self) -> None:
        view = self._view
        move = self.choices.choice(view.legal) if view.to_move else "start"
        self.games += move == "start"
        # Random, as the page's are: a counter would be kinder to the store's index.
        command = {"id": self.choices.randbytes(16).hex(), "version": view.version, "move": move}
        seat = _NAMES.index(view.to_move) if view.to_move else self.games % SEATS
        await self.sockets[seat].send_str(json.encode(command).decode())

    async def hear(self, seat: int, text: str) -> None:
        message = _MESSAGE.decode(text)
        if message.error:
            raise RuntimeError(f"the server refused a move: {message.error}")
        if message.view:
            self._view = message.view
            self.show(seat, message.view.version)

    async def _post(self, path: str, body: object) -> Any:
        async with self.session.post(f"{self.url}/api/tables{path}", json=body) as response:
            return await response.json()


class Ours(Server):
    name = "dicecup"
    table = OurTable

    def __init__(self, db: str) -> None:
        super().__init__()
        self.db = db

    def launch(self) -> subprocess.Popen[bytes]:
        options = ["--host", "127.0.0.1", "--port", "0", "--db", self.db, "--no-rate-limit"]
        return subprocess.Popen([sys.executable, "-m", "dicecup", "serve", *options], stdout=subprocess.PIPE)
