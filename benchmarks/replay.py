"""`dicecup replay` as a user runs it: its start-up, and its CPU time and memory for 2,000 and 20,000 games."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.tables import presets, print_table
from dicecup.games.dice import Cup
from dicecup.games.game import Game, start_game
from dicecup.record import write_record
from dicecup.solver import BOTS

FEW, MANY = 2_000, 20_000
PLAYERS = ("Anna", "Ben", "Jürgen", "Mary Ann")
STARTS = 9


def games() -> Iterator[Game]:
    """Four regulars who play every preset in turn, throw by throw."""
    cup = Cup(1)
    for rules in cycle(presets()):
        game = start_game(rules, PLAYERS)
        while not game.over:
            game = game.play(BOTS["regular"](game), cup)
        yield game


def cost(*arguments: str | Path) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of one run of Python."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def replay_rows(few: Path, many: Path) -> Iterator[list[str]]:
    for flags in (["--json"], []):
        command = ["-m", "dicecup", "replay", *flags]
        (short, _), (long, megabytes) = cost(*command, few), cost(*command, many)
        name = " ".join(command[2:])
        yield [f"`{name}`", f"{short:.1f} s", f"{long:.1f} s", f"{long / short:.1f}", f"{megabytes:.0f} MB"]


def start_up_rows(one: Path) -> Iterator[list[str]]:
    commands: dict[str, list[str | Path]] = {
        "`python -c pass`": ["-c", "pass"],
        "`dicecup --help`": ["-m", "dicecup", "--help"],
        "`dicecup replay --json`, one game": ["-m", "dicecup", "replay", "--json", one],
        "`dicecup replay`, one game": ["-m", "dicecup", "replay", one],
    }
    for name, command in commands.items():
        yield [name, f"{median(cost(*command)[0] for _ in range(STARTS)):.2f} s"]


def main() -> None:
    records = [write_record(game) for game in islice(games(), FEW)]
    with tempfile.TemporaryDirectory() as folder:
        # An installed package has its bytecode, whatever this shell says about writing it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        one, few, many = (Path(folder, name) for name in ("one", "few", "many"))
        for path, count in ((one, 1), (few, FEW), (many, MANY)):
            with path.open("w", encoding="utf-8") as file:
                file.writelines(islice(cycle(records), count))
        print_table("Start-up, CPU time", ["command", "median"], start_up_rows(one))
        lines = sum(record.count(": ") for record in records) // FEW
        columns = ["command", f"{FEW:,} games", f"{MANY:,} games", "ratio", "peak memory"]
        print_table(f"Replay, CPU time, {lines} turn lines a game", columns, replay_rows(few, many))


if __name__ == "__main__":
    main()
