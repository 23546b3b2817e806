"""Lines typed at a terminal, or piped in."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper

from dicecup.cli.console import plain


def prepare_keyboard() -> None:
    """Line editing at a terminal, and no crash on bytes that are not text."""
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty() and sys.stdout.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401


def ask(prompt: str) -> str:
    """A line of input; EOFError at its end. Piped input is echoed, so that the output reads like a session."""
    if sys.stdin is None:
        raise EOFError
    typed = input(prompt).strip()
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        print(plain(typed))
    return typed


@contextmanager
def unechoed() -> Iterator[None]:
    """What is typed ahead waits unseen for the next prompt; echoed, it would tear the dice while they tumble."""
    if sys.platform == "win32" or sys.stdin is None or not sys.stdin.isatty():
        yield
        return
    import termios

    usual = termios.tcgetattr(sys.stdin)
    input_flags, output_flags, control_flags, local_flags, *rest = usual
    try:
        quiet = [input_flags, output_flags, control_flags, local_flags & ~termios.ECHO, *rest]
        termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)
