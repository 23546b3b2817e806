"""What the site is built from, each by name, version and hash."""

import base64
import hashlib
import re
from pathlib import Path
from typing import NamedTuple

PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # those of the pinned Pyodide
_LINE = re.compile(r"([\w.-]+)==(\S+) --hash=sha256:([0-9a-f]{64}) +# (start|solver|sheets)")


class Pin(NamedTuple):
    name: str
    version: str
    digest: str  # as npm or pip writes it
    purpose: str = "start"

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    def matches(self, data: bytes) -> bool:
        if self.digest.startswith("sha512-"):
            return self.digest == "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode()
        return self.digest == hashlib.sha256(data).hexdigest()


PYODIDE = Pin(
    "pyodide",
    "314.0.8",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)


def wheel_pins() -> list[Pin]:
    lines = Path(__file__).with_name("pins.txt").read_text("utf-8").splitlines()
    return [_read(line) for line in lines if line and not line.startswith("#")]


def _read(line: str) -> Pin:
    if not (match := _LINE.fullmatch(line)):
        raise ValueError(f"this line of pins.txt is no pin: {line}")
    return Pin(*match.groups())
