"""The licences of all that the site ships, as one text."""

import re
from collections.abc import Iterator, Mapping
from importlib.metadata import files as installed_files
from pathlib import Path

from dicecup.app.site.fetching import Files
from dicecup.app.site.pins import PYODIDE, PYTHON, Pin

_LICENCE = re.compile(r"\.dist-info/(.*/)?[^/]*(licen[cs]e|copying|notice|authors)", re.IGNORECASE)
# Pyodide's package has none in it.
_RUNTIME = {
    f"{PYODIDE}, whose source is at https://github.com/pyodide/pyodide": "pyodide.txt",
    f"Python {PYTHON}; for what it includes, see https://docs.python.org/{PYTHON}/license.html": "python.txt",
}


def licences(wheels: Mapping[Pin, Files]) -> bytes:
    return b"".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n".encode() + text + b"\n\n" for title, text in _all(wheels))


def _all(wheels: Mapping[Pin, Files]) -> Iterator[tuple[str, bytes]]:
    for path in installed_files("dicecup") or ():
        if _LICENCE.search(path.as_posix()):
            yield f"dicecup: {path.name}", path.read_binary()
    for title, name in _RUNTIME.items():
        yield title, (Path(__file__).with_name("licence-texts") / name).read_bytes()
    for pin, files in wheels.items():
        for name, text in sorted(files.items()):
            if _LICENCE.search(name):
                yield f"{pin}: {name.partition('/')[2]}", text
