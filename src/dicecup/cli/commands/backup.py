from pathlib import Path
from typing import Annotated

import typer

from dicecup.words import say


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to write. In a folder, it is named after the time.")],
    db: Annotated[
        str | None, typer.Option(metavar="PATH", help="The SQLite store, if not the one in your data folder.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy the SQLite store safely, also while a server uses it."""
    from datetime import datetime

    from dicecup.store.backup import back_up

    if file.is_dir():
        file /= f"dicecup-{datetime.now():%Y-%m-%d-%H%M%S}.db"
    back_up(db, file, overwrite=force)
    print(say("backup.done", file=str(file)))
