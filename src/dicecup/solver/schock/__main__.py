"""Rebuilds the solved tables that ship with the package, and measures them: `python -m dicecup.solver.schock`."""

import time
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from dicecup.games.catalogue import referee_for
from dicecup.solver.schock.solve import States
from dicecup.solver.schock.tables import SHIPPED, Shipped, decode, encode

_FOLDER = Path(__file__).with_name("solved")
_BY_NAME = {Path(shipped.file_name).stem: shipped for shipped in SHIPPED}


def main(
    names: Annotated[list[str] | None, typer.Argument(help=f"Only these, of: {', '.join(_BY_NAME)}.")] = None,
    folder: Annotated[Path, typer.Option(exists=True, file_okay=False)] = _FOLDER,
) -> None:
    """Solve the Schock tables that ship with dicecup, and print what a best reply gains against each."""
    if unknown := [name for name in names or () if name not in _BY_NAME]:
        raise typer.BadParameter(f"{unknown[0]} is not one of {', '.join(_BY_NAME)}")
    print("| table | states | CPU seconds to solve | best-reply gain |\n|---|--:|--:|--:|")
    for name in names or _BY_NAME:
        print(f"| `{name}` | {_rebuild(_BY_NAME[name], folder)} |", flush=True)


def _rebuild(shipped: Shipped, folder: Path) -> str:
    with Progress(console=Console(stderr=True), transient=True) as bars:
        solving, replying = bars.add_task(shipped.file_name, total=1), bars.add_task("best reply", total=1)
        began = time.process_time()
        states = States(referee_for(shipped.rules), shipped.players)
        stored = encode(states.solve(lambda done: bars.update(solving, completed=done)))
        seconds = time.process_time() - began
        (folder / shipped.file_name).write_bytes(stored)
        gain = states.best_reply_gain(decode(stored), lambda done: bars.update(replying, completed=done))
    return f"{len(states.row):,} | {seconds:.1f} | {gain:.1e}"


if __name__ == "__main__":
    typer.run(main)
