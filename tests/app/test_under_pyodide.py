"""The phone's Python, from the site's own packs, under Node."""

import importlib.util
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from unittest.mock import patch

import pytest

from dicecup.app.site.fetching import fetch
from dicecup.app.site.files import write_files
from dicecup.app.site.pins import PYODIDE
from dicecup.games.catalogue import RULEBOOKS
from tests.support.app import DOWNLOADS

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
PYTEST_NEEDS = ["_pytest", "iniconfig", "packaging", "pluggy", "py", "pygments", "pytest", "pytest_asyncio"]
# Pyodide's event loop is the browser's, which a test cannot run to its end. This is asyncio's own, with no sockets.
SERVICE_TESTS = """
import asyncio, os, time, types, pytest

class Loop(asyncio.BaseEventLoop):
    _selector = types.SimpleNamespace(select=lambda timeout: time.sleep(timeout) if timeout else None)
    _process_events = _write_to_self = lambda self, *events: None

class Policy(asyncio.events._BaseDefaultEventLoopPolicy):
    _loop_factory = Loop

asyncio.events._set_running_loop(None)
asyncio.set_event_loop_policy(Policy())
os.chdir("/project")
int(pytest.main(["-q", "-s", "-Wignore", "--tb=short", "-p", "pytest_asyncio.plugin", "-p", "no:faulthandler",
    "-p", "no:cacheprovider", "-o", "asyncio_mode=auto", "--import-mode=importlib", "-m", "not slow", "tests/service"]))
"""


@pytest.fixture
def folder(parts, tmp_path):
    for pack in parts.packs:
        with tarfile.open(fileobj=io.BytesIO(pack.data)) as archive:
            files = {member.name: archive.extractfile(member).read() for member in archive}
        write_files(tmp_path / ("pyodide" if pack.purpose == "runtime" else "packages"), files)
    return tmp_path


def run(folder, script):
    (folder / "script.py").write_text(script, "utf-8")
    done = subprocess.run(
        ["node", HERE / "under_pyodide.mjs", folder, folder / "script.py"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_services_tests_pass(folder):
    with patch.dict(os.environ, DICECUP_CACHE=str(DOWNLOADS)):  # pytest needs the debugger, which the site leaves out.
        (folder / "pyodide/python_stdlib.zip").write_bytes(fetch(PYODIDE)["python_stdlib.zip"])
    no_bytecode = shutil.ignore_patterns("__pycache__")
    for name in [*PYTEST_NEEDS, "typing_extensions"]:
        source = Path(importlib.util.find_spec(name).origin)
        if source.name == "__init__.py":
            shutil.copytree(source.parent, folder / name, ignore=no_bytecode)
        else:
            shutil.copy(source, folder)
    write_files(folder, {"pytest_asyncio-1.dist-info/METADATA": b"Name: pytest-asyncio\nVersion: 1\n"})
    for name in ("service", "support", "club/exchange"):  # The last has an old export that they read.
        shutil.copytree(HERE.parent / name, folder / "tests" / name, ignore=no_bytecode)
    said = run(folder, SERVICE_TESTS)
    assert said.split()[-1] == "0", said
    assert int(re.search(r"(\d+) passed", said)[1]) > 30


def test_a_workbook_is_written_and_read_and_an_encoding_is_found(folder):
    script = """
from dicecup.decoding import encoding_of
from dicecup.sheets.grid import Sheet
from dicecup.sheets.workbooks import read_workbook
from dicecup.sheets.xlsx_file import write_xlsx

(grid,) = read_workbook(write_xlsx(Sheet("Games", ["Loser"], [("Anna",)])))
f"{grid.rows[1][1][0]} {encoding_of('Verloren hat Jürgen'.encode('cp1252'), ['cp1252', 'mac-roman'])}"
"""
    assert run(folder, script).split() == ["Anna", "cp1252"]


def test_the_odds_are_cpythons_for_every_preset(folder):
    script = (HERE / "odds_of_every_preset.py").read_text("utf-8") + "\nimport json\n"
    # A process and a cache of its own, so that neither side knows a table which the other does not.
    environment = os.environ | {"DICECUP_CACHE": str(folder / "solved")}
    command = [sys.executable, "-c", script + "print(json.dumps(odds_of_every_preset()))"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as cpython:
        phones = json.loads(run(folder, script + "json.dumps(odds_of_every_preset())"))
        expected = json.load(cpython.stdout)
    assert phones.keys() == expected.keys()
    presets = {(name, preset) for name, book in RULEBOOKS.items() for preset in book.presets}
    assert {tuple(position.split()[:2]) for position in phones} == presets
    for position, odds in expected.items():
        found = phones[position]
        assert found["method"] == odds["method"], position
        assert found["lose"] == pytest.approx(odds["lose"], abs=1e-9, rel=0), position
        by_move = [{each["move"]: each["lose"] for each in side["moves"]} for side in (found, odds)]
        assert by_move[0] == pytest.approx(by_move[1], abs=1e-9, rel=0), position
        assert (found["why"] or {}).get("code") == (odds["why"] or {}).get("code"), position
