"""Compiles what the phone imports, which would otherwise be most of every start.

Bytecode fits one version of Python, so the phone's own does it, under Node. The rest stays source, which is smaller.
"""

import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dicecup.app.site.fetching import cached, keep, program
from dicecup.app.site.files import Files, digest_of, unzip, write_files
from dicecup.errors import DicecupError

_SCRIPT = Path(__file__).with_name("compile.mjs")


def compile_imported(pyodide: Files, packages: Files, before_compiling: Callable[[], None]) -> Files:
    """Bytecode by the name of its source, in `packages` or in the standard library."""
    inputs = {f"pyodide/{name}": data for name, data in pyodide.items()}
    inputs |= {f"packages/{name}": data for name, data in packages.items()} | {_SCRIPT.name: _SCRIPT.read_bytes()}
    key = digest_of({name: data for name, data in inputs.items() if not name.endswith(".toml")}).encode()
    if (kept := cached("bytecode")).startswith(key):
        with suppress(zipfile.BadZipFile):
            return unzip(kept.removeprefix(key))
    before_compiling()
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), inputs)
        done = subprocess.run(
            [program("node"), _SCRIPT.name], cwd=folder, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            raise DicecupError("app-cannot-compile", detail=done.stderr.strip()[-300:])
        data = Path(folder, "bytecode.zip").read_bytes()
    keep("bytecode", key + data)
    return unzip(data)


def with_bytecode(files: Files, bytecode: Files) -> Files:
    return dict((f"{name}c", bytecode[name]) if name in bytecode else (name, data) for name, data in files.items())
