"""Run with `python -m benchmarks.server`. It needs Node.js and npm, and about five minutes."""

import argparse
import gc
import resource
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import uvloop

from benchmarks.server.load import SEATS, Table, for_each, paced, saturate
from benchmarks.server.ours import Ours, OurTable, Peer, WholeViews, source_of
from benchmarks.server.process import Server
from benchmarks.server.theirs import Theirs

TABLES = 250
MANY_TABLES = 2500
OLD_TABLES = 4
GAMES = 500
RATE = 200
FIRST_MOVES = 12  # Enough to be past the roll-off, so that memory is read in the middle of a game.
WARM_UP_MOVES = 10_000  # For our caches and the peer's compiler.
ROUNDS = 10
SECONDS = 1.0

Crowd = tuple[Server, Sequence[Table]]


@dataclass
class Run:
    moves: int
    cpu_seconds: float
    seconds: float

    @property
    def speed(self) -> float:
        return self.moves / self.cpu_seconds


async def warm_up(crowds: Sequence[Crowd]) -> None:
    for _, tables in crowds:
        await for_each(tables, partial(_play, WARM_UP_MOVES // len(tables)), at_once=TABLES, patience=1200)


async def compare(crowds: Sequence[Crowd]) -> list[list[Run]]:
    """Saturate each in turn, several times over, so that a slow spell of the machine falls on all alike."""
    runs: list[list[Run]] = [[] for _ in crowds]
    for _ in range(ROUNDS):
        for (server, tables), results in zip(crowds, runs, strict=True):
            cpu, began = server.cpu_seconds(), perf_counter()
            moves = await saturate(tables, SECONDS, at_once=TABLES)
            results.append(Run(moves, server.cpu_seconds() - cpu, perf_counter() - began))
    return runs


async def _play(moves: int, table: Table) -> None:
    for _ in range(moves):
        await table.move()


def speed(runs: list[Run]) -> float:
    return median(run.speed for run in runs)


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|")


def row(title: str, figures: Sequence[float], digits: int = 0) -> None:
    """Beside each later figure stands the first's ratio to it."""
    first, *others = figures
    cells = [f"{first:,.{digits}f}", *(f"{other:,.{digits}f} ({first / other:.2f})" for other in others)]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


@asynccontextmanager
async def seated(servers: Sequence[Server]) -> AsyncIterator[list[Crowd]]:
    async with AsyncExitStack() as stack:
        started = [await stack.enter_async_context(server) for server in servers]
        crowds: list[Crowd] = [(server, await server.seat(TABLES, FIRST_MOVES)) for server in started]
        gc.freeze()
        yield crowds


async def moves(servers: Sequence[Server]) -> None:
    async with seated(servers) as crowds:
        await warm_up(crowds)
        each = await compare(crowds)
    heading(f"{TABLES} tables of {SEATS} sockets", *(server.name for server in servers))
    row("moves per server CPU second", [speed(runs) for runs in each])
    row("the slowest of those rounds", [min(run.speed for run in runs) for runs in each])
    row("moves per second", [median(run.moves / run.seconds for run in runs) for runs in each])
    row("cores that the server used", [median(run.cpu_seconds / run.seconds for run in runs) for runs in each], 2)
    row("characters sent for a move", [_sent_a_move(tables) for _, tables in crowds])


async def latency(servers: Sequence[Server]) -> None:
    async with seated(servers) as crowds:
        await warm_up(crowds)
        latencies = [quantiles(await paced(tables, 15, RATE), n=100) for _, tables in crowds]
    heading(f"from a move to everyone, at {RATE} a second", *(server.name for server in servers))
    row("median (ms)", [1000 * each[49] for each in latencies], 2)
    row("99th percentile (ms)", [1000 * each[98] for each in latencies], 2)


def _sent_a_move(tables: Sequence[Table]) -> float:
    return sum(table.received for table in tables) / sum(table.versions[0] for table in tables)


async def memory(servers: Sequence[Server]) -> None:
    sizes = []
    for server in servers:
        async with server:
            await server.seat(4, moves=250)  # So that code loaded on first use is not charged to the tables.
            sizes.append([await server.memory()])
            for more in (TABLES, MANY_TABLES - TABLES):
                await server.seat(more, FIRST_MOVES)
                sizes[-1].append(await server.memory())
    heading("resident memory", *(server.name for server in servers))
    row(f"per table, at {TABLES} tables (KB)", [(some - base) / TABLES / 1e3 for base, some, _ in sizes])
    row(f"per table, at {MANY_TABLES:,} tables (KB)", [(many - base) / MANY_TABLES / 1e3 for base, _, many in sizes])
    row("the whole server, before those tables (MB)", [base / 1e6 for base, _, _ in sizes])
    row(f"the whole server, at {TABLES} tables (MB)", [some / 1e6 for _, some, _ in sizes])


async def many_tables(db: str, other_db: str) -> None:
    async with Ours(db) as crowded, Ours(other_db) as usual:
        crowds = (crowded, await crowded.seat(MANY_TABLES, FIRST_MOVES)), (usual, await usual.seat(TABLES, FIRST_MOVES))
        gc.freeze()
        heading(f"dicecup, {TABLES} moves in flight", f"{MANY_TABLES:,} tables", f"{TABLES} tables")
        await warm_up(crowds)
        row("server CPU for a move (µs)", [1e6 / speed(runs) for runs in await compare(crowds)])


async def many_games(db: str) -> None:
    async def age(table: Table) -> None:
        while table.games < GAMES:
            await table.move()

    async with Ours(db) as server:
        old = await server.seat(OLD_TABLES)
        await for_each(old, age, at_once=OLD_TABLES, patience=1200)
        young = await server.seat(OLD_TABLES, FIRST_MOVES)
        both = await compare([(server, old), (server, young)])
    heading(f"dicecup, {OLD_TABLES} tables", f"from game {GAMES} on", "from game 1 on")
    row("server CPU for a move (µs)", [1e6 / speed(runs) for runs in both])
    async with Ours(db) as server:
        loads = [[await _first_view(server, table) for table in pair] for pair in zip(old, young, strict=True)]
    row("first view after a restart (ms)", [1000 * median(each) for each in zip(*loads, strict=True)], 2)


async def _first_view(server: Server, table: Table) -> float:
    assert isinstance(table, OurTable)
    began = perf_counter()
    async with server.session.get(f"{server.url}/api/tables/{table.code}") as response:
        await response.read()
    return perf_counter() - began


async def main(parts: Sequence[str], peers: Sequence[str], postgres: str | None) -> None:
    # Beside this file, since the folder for temporary files is often in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".run-", dir=Path(__file__).parent) as folder:
        places = (Path(folder) / str(number) for number in count())
        sources = {peer: source_of(peer, next(places)) for peer in peers}

        def db() -> str:
            return postgres or f"{next(places)}.db"

        def rivals() -> list[Server]:
            return [*(Peer(db(), name, source) for name, source in sources.items()), Theirs()]

        if "speed" in parts:
            await moves([Ours(db()), WholeViews(db()), *rivals()])
        if "latency" in parts:
            await latency([Ours(db()), *rivals()])
        if "memory" in parts:
            await memory([Ours(db()), *rivals()])
        if "tables" in parts:
            await many_tables(db(), db())
        if "games" in parts:
            await many_games(db())


if __name__ == "__main__":
    PARTS = ["speed", "latency", "memory", "tables", "games"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.server", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part, and not all")
    # Releases differ in their schemas, so they cannot share a database.
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--beside", metavar="COMMIT", action="append", help="also run this commit, or checkout folder")
    either.add_argument("--postgres", metavar="URL", help="a scratch database to use in place of SQLite")
    arguments = parser.parse_args()
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, min(16_000, most if most > 0 else 16_000)), most))
    uvloop.run(main(arguments.only or PARTS, arguments.beside or [], arguments.postgres))
