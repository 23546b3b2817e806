"""boardgame.io, and the little of socket.io's wire format that a player of it needs."""

import asyncio
import os
import shutil
import subprocess
from pathlib import Path

from msgspec import Raw, Struct, json

from benchmarks.server.load import SEATS, Table
from benchmarks.server.process import Server

_FOLDER = Path(__file__).parent / "boardgame"
_JOIN, _EVENT = "40/bar-dice,", "42/bar-dice,"


class _Game(Struct):
    seat: int
    dice: list[int]
    loser: int | None


class _State(Struct, rename={"game": "G", "version": "_stateID"}):
    game: _Game
    version: int


class _Sync(Struct):
    state: _State


_PARTS, _STATE = json.Decoder(list[Raw]), json.Decoder(_State)


class TheirTable(Table):
    async def sit_down(self) -> None:
        self._match = await self._post("create", {"numPlayers": SEATS}, "matchID")
        self._keys = [
            await self._post(f"{self._match}/join", {"playerID": str(seat), "playerName": "Joe"}, "playerCredentials")
            for seat in range(SEATS)
        ]
        for _ in range(SEATS):
            await self.connect("/socket.io/?EIO=4&transport=websocket")
        await self.everyone_at(0)

    async def send_move(self) -> None:
        game = self._state.game
        move, arguments = self._choose(game)
        self.games += move == "start"
        seat = str(game.seat)
        payload = {"type": move, "args": arguments, "playerID": seat, "credentials": self._keys[game.seat]}
        action = {"type": "MAKE_MOVE", "payload": payload}
        await self._emit(game.seat, "update", action, self._state.version, self._match, seat)

    async def hear(self, seat: int, text: str) -> None:
        if text.startswith(_EVENT):
            event, _, content, *_ = _PARTS.decode(text[len(_EVENT) :])
            if bytes(event) != b'"matchData"':
                update = bytes(event) == b'"update"'
                self._state = _STATE.decode(content) if update else json.decode(content, type=_Sync).state
                self.show(seat, self._state.version)
        elif text.startswith(_JOIN):
            await self._emit(seat, "sync", self._match, str(seat), self._keys[seat], SEATS)
        elif text.startswith("0"):
            await self.sockets[seat].send_str(_JOIN)
        elif text == "2":
            await self.sockets[seat].send_str("3")

    def _choose(self, game: _Game) -> tuple[str, list[object]]:
        if game.loser is not None:
            return "start", []
        if 1 not in game.dice:
            return "roll", [[]]
        if self.choices.random() < 0.1:
            return "stand", []
        return "roll", [[game.dice.index(1), *self.choices.sample(range(5), self.choices.randrange(4))]]

    async def _emit(self, seat: int, *event: object) -> None:
        await self.sockets[seat].send_str(_EVENT + json.encode(event).decode())

    async def _post(self, path: str, body: object, wanted: str) -> str:
        async with self.session.post(f"{self.url}/games/bar-dice/{path}", json=body) as response:
            return str((await response.json())[wanted])


class Theirs(Server):
    name = "boardgame.io"
    table = TheirTable

    def launch(self) -> subprocess.Popen[bytes]:
        if not (npm := shutil.which("npm")):
            raise SystemExit("This benchmark needs Node.js and npm, for boardgame.io.")
        if not (_FOLDER / "node_modules").exists():
            install = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
            subprocess.run(install, cwd=_FOLDER, check=True)
        command = ["node", "--expose-gc", "server.js"]
        return subprocess.Popen(
            command, cwd=_FOLDER, env=os.environ | {"NODE_ENV": "production"}, stdout=subprocess.PIPE
        )

    async def memory(self) -> int:
        async with self.session.get(f"{self.url}/collect"):
            await asyncio.sleep(1)  # Pages go back to the system on another thread.
        return await super().memory()
