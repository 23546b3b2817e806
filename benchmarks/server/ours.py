"""`dicecup serve`, played over its public routes and socket."""

import compileall
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, ClassVar

from msgspec import UNSET, Struct, UnsetType, json

from benchmarks.server.load import SEATS, Table
from benchmarks.server.process import Server

_REPOSITORY = Path(__file__).parents[2]
_NAMES = ("Anna", "Ben", "Joe", "Kim")


class _View(Struct):
    """A whole view, or the fields that have changed."""

    version: int | UnsetType = UNSET
    to_move: str | UnsetType | None = UNSET
    legal: list[str] | UnsetType = UNSET


class _Message(Struct):
    view: _View | None = None
    changes: _View | None = None
    error: Any = None


_MESSAGE = json.Decoder(_Message)


class OurTable(Table):
    """Its sockets ask for changes, as the page does."""

    hello: ClassVar[dict[str, object]] = {"changes": True}

    async def sit_down(self) -> None:
        self.code = (await self._post("", {"game": "bar-dice"}))["code"]
        keys = [(await self._post(f"/{self.code}/seats", {"name": name}))["key"] for name in _NAMES]
        for key in keys:
            await (await self.connect(f"/api/tables/{self.code}/live")).send_json({"key": key} | self.hello)
        await self.everyone_at(0)

    async def send_move(self) -> None:
        move = self.choices.choice(self._legal) if self._to_move else "start"
        self.games += move == "start"
        # Random, as the page's are: a counter would be kinder to the store's index.
        command = {"id": self.choices.randbytes(16).hex(), "version": self.versions[0], "move": move}
        seat = _NAMES.index(self._to_move) if self._to_move else self.games % SEATS
        await self.sockets[seat].send_str(json.encode(command).decode())

    async def hear(self, seat: int, text: str) -> None:
        message = _MESSAGE.decode(text)
        if message.error:
            raise RuntimeError(f"the server refused a move: {message.error}")
        if view := message.view or message.changes:
            if view.to_move is not UNSET:
                self._to_move = view.to_move
            if view.legal is not UNSET:
                self._legal = view.legal
            if view.version is not UNSET:
                self.show(seat, view.version)

    async def _post(self, path: str, body: object) -> Any:
        async with self.session.post(f"{self.url}/api/tables{path}", json=body) as response:
            return await response.json()


class WholeViewsTable(OurTable):
    """Its sockets ask for nothing that an earlier release lacks."""

    hello: ClassVar[dict[str, object]] = {}


class Ours(Server):
    name = "dicecup"
    table = OurTable

    def __init__(self, db: str) -> None:
        super().__init__()
        self.db = db
        self._environment = dict(os.environ)

    def launch(self) -> subprocess.Popen[bytes]:
        options = ["--host", "127.0.0.1", "--port", "0", "--db", self.db, "--no-rate-limit"]
        command = [sys.executable, "-m", "dicecup", "serve", *options]
        return subprocess.Popen(command, env=self._environment, stdout=subprocess.PIPE)


class WholeViews(Ours):
    name = "with whole views"
    table = WholeViewsTable


class Peer(WholeViews):
    """Another commit's server, on the Python and the libraries of this one."""

    def __init__(self, db: str, name: str, source: Path) -> None:
        super().__init__(db)
        self.name = name
        self._environment["PYTHONPATH"] = str(source)


def source_of(peer: str, scratch: Path) -> Path:
    """The `src` of a checkout, or that of a commit unpacked in `scratch`."""
    source = Path(peer).resolve() / "src"
    if not (source / "dicecup").is_dir():
        archive = subprocess.run(["git", "archive", peer, "src"], cwd=_REPOSITORY, stdout=subprocess.PIPE, check=False)
        if archive.returncode:
            raise SystemExit(f"{peer} is neither a checkout of dicecup nor one of its commits.")
        scratch.mkdir()
        subprocess.run(["tar", "-x"], cwd=scratch, input=archive.stdout, check=True)
        source = scratch / "src"
    compileall.compile_dir(source, quiet=1)  # Else the memory that compiling leaves free would hold its first tables.
    return source
