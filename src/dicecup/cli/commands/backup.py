"""`dicecup backup`: a safe copy of a live SQLite store."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from dicecup.cli.console import make_console, plain
from dicecup.cli.options import Language
from dicecup.errors import DicecupError
from dicecup.words import DEFAULT_LANGUAGE, say


def backup(
    file: Annotated[
        Path, typer.Argument(help="The copy to write; - is standard output. In a folder, it is named after the time.")
    ],
    db: Annotated[
        str | None, typer.Option(envvar="DICECUP_DB", help="The SQLite file to copy. [default: in your data folder]")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Copy the SQLite store safely, also while a server uses it."""
    import shutil
    import tempfile
    from datetime import datetime

    from dicecup.store.backup import back_up

    if str(file) == "-":
        if sys.stdout.isatty():
            raise DicecupError("backup-terminal")
        with tempfile.TemporaryDirectory() as folder:
            back_up(db, copy := Path(folder, "backup.db"))
            with copy.open("rb") as data:
                shutil.copyfileobj(data, sys.stdout.buffer)
        return
    if os.path.isdir(file):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
        file /= f"dicecup-{datetime.now():%Y-%m-%d-%H%M%S}.db"
    back_up(db, file, overwrite=force)
    make_console().print(plain(say("backup.done", language, file=str(file))), soft_wrap=True)
