"""Draws for the most players, through a real server on SQLite: `python -m benchmarks.tournament`."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from time import perf_counter, process_time
from typing import Any

import aiohttp

from benchmarks.tables import print_table
from dicecup.server.options import Options
from dicecup.server.running import serving

# Players, table size and rounds. In the last two nearly everyone must meet again, so the search uses all its steps.
CASES = [(48, 6, 3), (512, 4, 5), (512, 6, 5), (511, 2, 5), (500, 32, 5), (510, 22, 20)]


async def draws(session: aiohttp.ClientSession, players: int, size: int, rounds: int) -> AsyncIterator[Any]:
    """For each draw, from the request to its answer: seconds, the process's CPU seconds, and pairs met again."""
    names = [f"Player {number}" for number in range(players)]
    body = {"name": "Benchmark", "players": names, "table_size": size, "rounds": rounds, "seed": "benchmark"}
    async with session.post("/api/tournaments", json=body) as response:
        keys = await response.json()

    async def order(action: str, number: int) -> Any:
        path, headers = f"/api/tournaments/{keys['id']}/{action}", {"Authorization": f"Bearer {keys['key']}"}
        async with session.post(path, json={"id": f"{action} {number}"}, headers=headers) as response:
            return await response.json()

    for number in range(rounds):
        began, cpu = perf_counter(), process_time()
        view = await order("draw", number)
        yield perf_counter() - began, process_time() - cpu, view["repeats"]
        await order("end", number)


async def measure(db: str) -> list[list[object]]:
    rows: list[list[object]] = []
    async with (
        serving("127.0.0.1", 0, db, Options(rate_limit=False)) as (port, _),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}", raise_for_status=True) as session,
    ):
        for case in CASES:
            seconds, cpu, repeats = zip(*[each async for each in draws(session, *case)], strict=True)
            rows.append([*case, f"{max(seconds):.2f}", f"{max(cpu):.2f}", f"{sum(repeats):,}"])
    return rows


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = asyncio.run(measure(f"{folder}/tournament.db"))
    columns = ["players", "table size", "rounds", "seconds", "CPU seconds", "meetings again"]
    print_table("The slowest draw, with its tables opened and stored", columns, rows)


if __name__ == "__main__":
    main()
