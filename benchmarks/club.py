"""A club of 10,000 results and one of 49,000, through a real server on SQLite: `python -m benchmarks.club`.

It uses only the routes, so it also measures another release whose source is first on PYTHONPATH.
"""

import asyncio
import csv
import io
import json
import os
import random
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import date, timedelta
from functools import partial

import aiohttp
import openpyxl

from benchmarks.tables import print_table
from dicecup.server.options import Options
from dicecup.server.running import serving

SIZES = (10_000, 49_000)
PEOPLE = [f"{name} {initial}." for name in ("Anna", "Ben", "Cem", "Jürgen", "Zoë") for initial in "ABCDEFGH"]
GAMES_A_NIGHT = 12


def rows(count: int) -> Iterator[tuple[date, str, str]]:
    chance = random.Random(count)
    for game in range(count):
        players = chance.sample(PEOPLE, chance.randint(3, 8))
        yield date(2000, 1, 1) + timedelta(game // GAMES_A_NIGHT), chance.choice(players), ", ".join(players)


def as_csv(count: int) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([("date", "loser", "players"), *rows(count)])
    return out.getvalue().encode()


def with_money(export: bytes) -> bytes:
    club = json.loads(export) | {"currency": "EUR"}
    for game in club["results"]:
        game["prices"] = {"game": 300, "half": 50}
        club["bookings"].append({"night": game["night"], "name": game["loser"], "kind": "payment", "cents": 250})
    return json.dumps(club).encode()


def read_cells(workbook: bytes) -> int:
    sheet = openpyxl.load_workbook(io.BytesIO(workbook), read_only=True).worksheets[0]
    return sum(map(len, sheet.iter_rows(values_only=True)))


def cpu_seconds() -> float:
    """With those of the processes that have read sheets."""
    return time.process_time() + sum(os.times()[2:4])


async def cost_of(work: Callable[[], Awaitable[object]]) -> float:
    began = cpu_seconds()
    await work()
    await asyncio.sleep(0.1)  # for a sheet's reader to be gone, and so counted
    return cpu_seconds() - began


class Client:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session
        self._path, self._headers = "/api/clubs", dict[str, str]()
        self.last_answer = b""

    async def found(self) -> None:
        async with self._session.post("/api/clubs", json={"name": "Benchmark"}) as response:
            club = await response.json()
        self._path, self._headers = f"/api/clubs/{club['id']}", {"Authorization": f"Bearer {club['key']}"}

    async def ask(self, route: str, body: bytes | None = None) -> None:
        method, data = ("POST", io.BytesIO(body)) if body else ("GET", None)
        async with self._session.request(method, self._path + route, data=data, headers=self._headers) as response:
            self.last_answer = await response.read()


async def measure(count: int, db: str) -> dict[str, float]:
    sheet, costs = as_csv(count), {}
    async with (
        serving("127.0.0.1", 0, db, Options(rate_limit=False)) as (port, _),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}", raise_for_status=True) as session,
    ):
        client = Client(session)
        await client.found()
        for step, route, body in [
            ("import CSV", "/import", sheet),
            ("load the club from its log", "", None),
            ("standings of all time", "/standings", None),
            ("standings of a season", "/standings?from=2001-01-01&to=2001-12-31", None),
            ("the latest 50 results", "/results", None),
            ("import the CSV again, a row longer", "/import", sheet + b"2000-01-01,Al,Al/Bo"),
            ("export CSV", "/export/results.csv", None),
            ("export .xlsx", "/export/results.xlsx", None),
        ]:
            costs[step] = await cost_of(partial(client.ask, route, body))
        workbook = client.last_answer
        await client.ask("/export/club.json")
        everything = with_money(client.last_answer)
        await client.found()
        costs["import .xlsx"] = await cost_of(partial(client.ask, "/import", workbook))
        assert b'"games":%d,' % (count + 1) in client.last_answer
        await client.found()
        for step, route, body in [
            ("import everything, with prices and a booking a game", "/import", everything),
            ("load that club from its log", "", None),
            ("its kitty", "/kitty", None),
            ("its kitty's latest 100 lines", "/kitty/lines", None),
            ("export everything", "/export/club.json", None),
        ]:
            costs[step] = await cost_of(partial(client.ask, route, body))
    costs["openpyxl alone, reading that .xlsx"] = await cost_of(partial(asyncio.to_thread, read_cells, workbook))
    return costs


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        _, small, large = (asyncio.run(measure(count, f"{folder}/{count}.db")) for count in (100, *SIZES))
    print_table(
        "CPU seconds",
        ["", *(f"{size:,}" for size in SIZES), "ratio"],
        (
            [step, f"{few:.3f}", f"{many:.3f}", f"{many / few:.1f}"]
            for (step, few), many in zip(small.items(), large.values(), strict=True)
        ),
    )


if __name__ == "__main__":
    main()
