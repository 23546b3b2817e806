"""The solver where nothing can be written, and where nothing but NumPy is installed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dicecup

SCRIPT = """
import json, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))  # Importing one of these now fails.
import dicecup
from dicecup.solver import kernels
games = [dicecup.new_game(name, ["A", "B"], first="A") for name in ("bar-dice", "schock")]
print(json.dumps([dicecup.__file__, kernels.COMPILED, [dicecup.odds(game).lose["A"] for game in games]]))
"""


@pytest.mark.parametrize(
    "missing",
    [["numba"], ["numba", "platformdirs", "multiprocessing"], pytest.param([], marks=pytest.mark.slow)],
    ids=["plain", "as-in-a-browser", "fast"],
)
def test_a_read_only_install_without_a_home_gives_odds(tmp_path, missing):
    # Permissions would not stop root, so a file stands wherever a folder would have to be made.
    package = shutil.copytree(
        Path(dicecup.__file__).parent, tmp_path / "dicecup", ignore=shutil.ignore_patterns("__pycache__", "web")
    )
    for marker in list(package.rglob("__init__.py")):
        marker.with_name("__pycache__").touch()
    (tmp_path / "home").touch()
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("DICECUP", "XDG", "NUMBA"))
    }
    environment |= {"HOME": str(tmp_path / "home"), "PYTHONPATH": str(tmp_path)}
    before = sorted(tmp_path.rglob("*"))

    printed = subprocess.check_output([sys.executable, "-c", SCRIPT, *missing], env=environment, cwd=tmp_path)
    imported, compiled, chances = json.loads(printed)
    assert Path(imported).parent.samefile(package)
    assert compiled == ("numba" not in missing)
    assert chances == pytest.approx([0.454908, 0.485278], abs=5e-7)
    assert sorted(tmp_path.rglob("*")) == before
