"""The licences of all that the site ships."""

import json
import re
from collections.abc import Iterator, Mapping
from importlib.metadata import files as installed_files
from pathlib import Path

from dicecup.app.site.files import Files
from dicecup.app.site.pins import PYODIDE, PYTHON, Pin

_LICENCE = re.compile(r"\.dist-info/(.*/)?[^/]*(licen[cs]e|copying|notice|authors)", re.IGNORECASE)
# Pyodide's package has no licence in it, so these are kept here: look again at what it links when its pin changes.
# SQLite, liblzma and LLVM's runtime libraries are in it too, and ask for no notice in a compiled program.
_RUNTIME = {
    f"{PYODIDE} and hiwire, whose sources are at https://github.com/pyodide": "pyodide.txt",
    f"Python {PYTHON}": "python.txt",
    "Software that Python incorporates": "python-incorporated.txt",
    "Emscripten": "emscripten.txt",
    "musl": "musl.txt",
    "MiniLZ4": "mini-lz4.txt",
    "StackFrame and error-stack-parser": "stackframe.txt",
    "bzip2": "bzip2.txt",
    "Zstandard": "zstd.txt",
    "The Encoding Standard's data, in python_calamine": "encoding-standard.txt",
    "The Apache License, of libraries in python_calamine": "apache-2.0.txt",
}


def licences(wheels: Mapping[Pin, Files]) -> dict[str, str]:
    """Each text, by what it is for."""
    return {title: text.decode(errors="replace") for title, text in _all(wheels)}


def as_one_text(texts: Mapping[str, str]) -> str:
    return "".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}\n\n" for title, text in texts.items())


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
            elif name.endswith(".cyclonedx.json"):
                yield f"{pin}: the libraries that are compiled into it", "\n".join(_components(text)).encode()


def _components(bill_of_materials: bytes) -> Iterator[str]:
    for each in json.loads(bill_of_materials)["components"]:
        terms = " AND ".join(licence["expression"] for licence in each["licenses"])
        if each["scope"] == "required":
            yield f"{each['name']} {each['version']} ({terms}), by {each.get('author', 'its contributors')}"
