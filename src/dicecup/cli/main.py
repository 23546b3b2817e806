"""Finds the commands, runs one, and turns bad input into one message and exit status 2."""

import importlib
import os
import pkgutil
import sys
from typing import Annotated, NoReturn

import typer

from dicecup.cli import commands
from dicecup.cli.console import plain
from dicecup.cli.options import chosen_language
from dicecup.errors import DicecupError
from dicecup.words import explain

BAD_INPUT = 2
_STANDARD_OUTPUT = 1


def build_app(wanted: str | None = None) -> typer.Typer:
    """The command line with every command, or with the wanted one alone, which starts quicker."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_dicecup)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [wanted] if wanted in names else names:
        module = importlib.import_module(f"{commands.__name__}.{name}")
        if isinstance(getattr(module, "app", None), typer.Typer):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(getattr(module, str(name)))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dicecup {version('dicecup')}")
        raise typer.Exit


def _dicecup(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the release and exit.")
    ] = False,
) -> None:
    """Bar Dice, Schock and other dice games that decide who buys the round: a referee, odds and the tab."""


def main() -> None:
    try:
        try:
            build_app(sys.argv[1] if len(sys.argv) > 1 else None)(prog_name="dicecup")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except DicecupError as error:
        _fail(error)
    except OSError as error:
        # Python flushes once more as it leaves, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_OUTPUT)
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        _fail(DicecupError("system-failed", reason=str(error)))


def _fail(error: DicecupError) -> NoReturn:
    print(f"dicecup: {plain(explain(error, chosen_language.get()))}", file=sys.stderr)
    sys.exit(BAD_INPUT)
