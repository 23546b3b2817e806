"""Run with `python -m benchmarks.stalls`. It takes about four minutes, and 2 GB of memory."""

import argparse
import asyncio
import gc
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import uvloop

from benchmarks.server.load import Table
from benchmarks.server.ours import Ours
from benchmarks.stalls import logs
from benchmarks.stalls.cases import CASES, Case, Client
from benchmarks.stalls.disk import bare_flushes
from benchmarks.stalls.files import Files, largest_files
from dicecup.store.address import open_store

AT_MOST = 0.050
_BETWEEN_MOVES = 0.002
_AFTERWARDS = 0.3  # Memory is freed, and the database tidied, after the answer has gone.


async def moves_during(case: Case, client: Client, steady: Table) -> tuple[float, list[float]]:
    """The seconds that the case took, and those of each move that the steady table made meanwhile."""

    async def timed() -> float:
        began = perf_counter()
        await case(client)
        took = perf_counter() - began
        await asyncio.sleep(_AFTERWARDS)
        return took

    running, moves = asyncio.create_task(timed()), []
    while not running.done():
        moves.append(await steady.move())
        await asyncio.sleep(_BETWEEN_MOVES)
    return running.result(), moves


async def measure(db: str, files: Files, cases: dict[str, Case], slowest_flush: Callable[[], float]) -> None:
    async with Ours(db) as server:
        (steady,) = await server.seat(1, moves=200)
        client = Client(server.session, server.url, files)
        gc.collect()
        gc.disable()  # A collection here would look like one in the server.
        print("| request | takes (s) | moves meanwhile | the slowest (ms) | the slowest bare flush (ms) |")
        print("|---|--:|--:|--:|--:|")
        slowest_flush()
        for title, case in cases.items():
            took, moves = await moves_during(case, client, steady)
            slowest = f"**{1000 * max(moves):.0f}**" if max(moves) > AT_MOST else f"{1000 * max(moves):.0f}"
            print(f"| {title} | {took:.2f} | {len(moves):,} | {slowest} | {1000 * slowest_flush():.0f} |", flush=True)


async def main(share: float, only: list[str], postgres: str | None, within: Path) -> None:
    with tempfile.TemporaryDirectory(prefix=".run-", dir=within) as folder:
        store = await open_store(db := postgres or f"{folder}/stalls.db")
        await logs.write_logs(store, share)
        await store.close()
        cases = {title: case for title, case in CASES.items() if any(words in title for words in only)}
        with bare_flushes(Path(folder, "flushed")) as slowest_flush:
            await measure(db, largest_files(share), cases, slowest_flush)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stalls", description=__doc__)
    parser.add_argument("--only", metavar="WORDS", action="append", help="run the cases whose titles hold these")
    parser.add_argument("--share", type=float, default=1.0, help="of each limit, such as 0.1 for a quick run")
    parser.add_argument("--postgres", metavar="URL", help="an empty database to use in place of SQLite")
    # Not the folder for temporary files, which is often in memory, where a commit costs nothing.
    parser.add_argument("--folder", type=Path, default=Path(__file__).parent, help="where SQLite's file goes")
    arguments = parser.parse_args()
    uvloop.run(main(arguments.share, arguments.only or [""], arguments.postgres, arguments.folder))
