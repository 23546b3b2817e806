"""`dicecup restore`: back to a backup."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from dicecup.cli.console import make_console, plain
from dicecup.cli.options import Language
from dicecup.errors import DicecupError
from dicecup.words import DEFAULT_LANGUAGE, say

_NO_BACKUP = ("backup-no-store", "store-not-ours", "store-damaged")


def restore(
    file: Annotated[Path, typer.Argument(help="The backup; - is standard input.")],
    db: Annotated[
        str | None, typer.Option(envvar="DICECUP_DB", help="The SQLite file to replace. [default: in your data folder]")
    ] = None,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Go back to a backup, while no server runs. The store that it replaces is kept."""
    import shutil
    import tempfile

    from dicecup.store import backup

    with tempfile.TemporaryDirectory() as folder:
        source = file
        if str(file) == "-":
            with (source := Path(folder, "backup.db")).open("wb") as received:
                shutil.copyfileobj(sys.stdin.buffer, received)
        try:
            kept = backup.restore(db, source)
        except DicecupError as error:
            # Their own words are about a store, and would send the reader to --db.
            raise DicecupError("restore-no-backup", file=str(file)) if error.code in _NO_BACKUP else error from None
    done = say("restore.kept", language, file=str(kept)) if kept else say("restore.done", language)
    make_console().print(plain(done), soft_wrap=True)
