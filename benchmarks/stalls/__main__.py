"""Run with `python -m benchmarks.stalls`. It takes about two minutes, and 2 GB of memory."""

import argparse
import asyncio
import json
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

import uvloop

from benchmarks.server.load import Table
from benchmarks.server.ours import Ours
from benchmarks.stalls.files import MOST_ROWS, full_export, widest_sheet

AT_MOST = 0.250
_BETWEEN_MOVES = 0.005


class Keeper:
    """Of a new club or tournament. Files are streamed to and from disk, so that the client holds up no move itself."""

    def __init__(self, url: str, folder: Path, kind: str, **settings: Any) -> None:
        self._host, self._folder = url.removeprefix("http://"), folder
        self._path, self._headers = f"/api/{kind}", dict[str, str]()
        self.ask("POST", "", {"name": "Benchmark"} | settings)
        made = self.last_answer()
        self._path += f"/{made['id']}"
        self._headers = {"Authorization": f"Bearer {made['key']}"}

    def ask(self, method: str, path: str, body: Any = None, save_as: str = "answer") -> None:
        connection = HTTPConnection(self._host, blocksize=64 * 1024)
        connection.request(
            method, self._path + path, json.dumps(body) if isinstance(body, dict) else body, self._headers
        )
        with connection.getresponse() as answer, (self._folder / save_as).open("wb") as file:
            if answer.status >= 400:
                raise RuntimeError(f"{method} {path}: {answer.read()!r}")
            shutil.copyfileobj(answer, file)
        connection.close()

    def last_answer(self) -> Any:
        return json.loads((self._folder / "answer").read_bytes())

    def get(self, *paths: str) -> None:
        for path in paths:
            self.ask("GET", path)

    def bring_in(self, name: str, games: int) -> None:
        with (self._folder / name).open("rb") as file:
            self.ask("POST", "/import", file)
        if (added := self.last_answer()["games"]) != games:
            raise RuntimeError(f"{name} brought {added} games, not {games}")


def requests(url: str, folder: Path, rows: int) -> dict[str, Callable[[], object]]:
    """In the order in which they have to run."""
    (folder / "sheet.csv").write_bytes(widest_sheet(rows))
    (folder / "old.json").write_bytes(full_export(rows))
    wide, full, moved = (Keeper(url, folder, "clubs") for _ in range(3))
    full.bring_in("old.json", rows)

    def tournament() -> None:
        cup = Keeper(url, folder, "tournaments", players=[f"Player {n}" for n in range(512)], table_size=2, rounds=3)
        for step, action in enumerate(["/draw", "/end"] * 3):
            cup.ask("POST", action, {"id": str(step)})

    return {
        "nothing, for two seconds": partial(sleep, 2),
        "a tournament of 512: draw three rounds": tournament,
        "import a sheet of games of 32": partial(wide.bring_in, "sheet.csv", rows),
        "standings, kitty and a workbook": partial(full.get, "/standings", "/kitty", "/export/results.xlsx"),
        "export everything": partial(full.ask, "GET", "/export/club.json", save_as="club.json"),
        "import that export": partial(moved.bring_in, "club.json", rows),
        "delete that club": partial(moved.ask, "DELETE", ""),
    }


async def moves_during(request: Callable[[], object], steady: Table) -> list[float]:
    """The seconds of each move."""
    running, moves = asyncio.create_task(asyncio.to_thread(request)), list[float]()
    while not (moves and running.done()):
        moves.append(await steady.move())
        await asyncio.sleep(_BETWEEN_MOVES)
    running.result()
    return moves


async def measure(db: str | None, folder: Path, rows: int) -> None:
    async with Ours(db or str(folder / "stalls.db")) as server:
        cases = requests(server.url, folder, rows)
        (steady,) = await server.seat(1, moves=200)
        print("| request | takes (s) | moves meanwhile | the slowest (ms) |\n|---|--:|--:|--:|")
        for title, request in cases.items():
            began = perf_counter()
            moves = await moves_during(request, steady)
            slowest = f"**{1000 * max(moves):.0f}**" if max(moves) > AT_MOST else f"{1000 * max(moves):.0f}"
            print(f"| {title} | {perf_counter() - began:.1f} | {len(moves):,} | {slowest} |", flush=True)
    print(f"\nThe export has {(folder / 'club.json').stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stalls", description=__doc__)
    parser.add_argument("--rows", type=int, default=MOST_ROWS, help="the results of a club, and its bookings")
    parser.add_argument("--postgres", metavar="URL", help="an empty database to use in place of SQLite")
    arguments = parser.parse_args()
    # Not the folder for temporary files, which is often in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".run-", dir=Path(__file__).parent) as folder:
        uvloop.run(measure(arguments.postgres, Path(folder), arguments.rows))
