"""Runs the command line: in this process, which is quick, or at a real terminal."""

import contextvars
import io
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from dicecup.cli.main import main

DICECUP = [sys.executable, "-m", "dicecup"]
_PATIENCE = 120
_STEERS_OUTPUT = {"NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE", "DICECUP_LANG", "COLUMNS", "LINES"}


class Result(NamedTuple):
    status: int
    out: str
    err: str


def environment(**changes):
    usual = {name: value for name, value in os.environ.items() if name not in _STEERS_OUTPUT}
    return usual | {"TERM": "xterm-256color", "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"} | changes


def dicecup(*arguments, typed=b"", encoding="utf-8", **variables):
    """`typed` is standard input: bytes, a text, or its lines."""
    typed = "".join(f"{line}\n" for line in typed) if isinstance(typed, list) else typed
    stdin = io.TextIOWrapper(io.BytesIO(typed.encode() if isinstance(typed, str) else typed), encoding)
    out, err = io.TextIOWrapper(io.BytesIO(), encoding), io.StringIO()
    status = 0
    with (
        patch.multiple(sys, argv=["dicecup", *map(str, arguments)], stdin=stdin),
        patch.dict(os.environ, environment(**variables), clear=True),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            contextvars.copy_context().run(main)
        except SystemExit as leaving:
            status = leaving.code
    out.flush()
    return Result(status, out.buffer.getvalue().decode(encoding), err.getvalue())


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self.keyboard, self._shown, self._read_to = process, keyboard, b"", 0

    @property
    def shown(self):
        return self._shown.decode()

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def wait_for(self, text):
        deadline = time.monotonic() + _PATIENCE
        while (found := self._shown.find(text.encode(), self._read_to)) < 0:
            assert select.select([self.keyboard], [], [], max(0, deadline - time.monotonic()))[0], self.shown
            self._shown += os.read(self.keyboard, 65536)
        self._read_to = found + len(text.encode())


def heed_ctrl_c():
    """Tests that were started in the background would hand down their deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def at_a_terminal(*arguments, **variables):
    import pty

    keyboard, line = pty.openpty()
    command = [*DICECUP, *map(str, arguments)]
    streams = {"stdin": line, "stdout": line, "stderr": line}
    process = subprocess.Popen(command, **streams, env=environment(**variables), preexec_fn=heed_ctrl_c)
    try:
        yield Terminal(process, keyboard)
    finally:
        process.kill()
        process.wait()
        os.close(keyboard)
        os.close(line)
