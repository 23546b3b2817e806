"""The terminal's output. Users' text stays text: it is never read as markup, and its control codes are shown."""

import io
import json
import sys
from typing import TYPE_CHECKING

from dicecup.record.text import plain

if TYPE_CHECKING:
    from rich.console import Console

__all__ = ["make_console", "plain", "print_json"]


def make_console(*, stderr: bool = False) -> "Console":
    """A console without colour in a pipe or under NO_COLOR. Style comes from `Text` or `style=`, never from markup."""
    from rich.console import Console

    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        # A name that the terminal's encoding lacks must not end the program.
        stream.reconfigure(errors="backslashreplace")
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if console.no_color:
        # Rich would still send bold and dim, and whoever sets NO_COLOR expects plain text.
        return Console(stderr=stderr, markup=False, emoji=False, highlight=False, color_system=None)
    return console


def print_json(value: object) -> None:
    """One line of JSON, in ASCII, which reads the same under every encoding."""
    print(json.dumps(value))
