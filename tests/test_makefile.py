"""`make run` on a machine whose Python is too old, or whose .venv is broken."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.needs import missing

ROOT = Path(__file__).parents[1]
OLD_PYTHON = f"""#!/bin/sh
[ "$1" = --version ] && echo Python 3.9.6 && exit
[ "$1" = -c ] && exec {sys.executable} -c "import sys; sys.version_info = (3, 9, 6); $2"
"""
MAKES_A_VENV = "-m venv .venv"


@pytest.fixture
def clone(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    script(tmp_path / "bin/python3", OLD_PYTHON)
    return tmp_path


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def make(clone, *args):
    """With no programs but those in the clone's bin."""
    program = shutil.which("make") or missing("make is not installed")
    return subprocess.run([program, *args], cwd=clone, env={"PATH": str(clone / "bin")}, capture_output=True, text=True)


def test_an_old_python_is_named_and_leaves_nothing_behind(clone):
    result = make(clone, "run")
    assert result.returncode
    assert "needs Python 3.11 or later, but python3 is Python 3.9.6." in result.stderr
    assert not (clone / ".venv").exists()


def test_a_missing_python_is_named(clone):
    assert "but python4 is missing." in make(clone, "run", "PYTHON=python4").stderr


def test_a_newer_python_beside_the_old_one_is_found(clone):
    (clone / "bin/python3.12").symlink_to(os.path.realpath(sys.executable))
    assert f"python3.12 {MAKES_A_VENV}" in make(clone, "--dry-run", "run").stdout


@pytest.mark.parametrize("fault", [None, "too old", "python gone", "no pip", "moved"])
def test_only_a_broken_venv_is_made_afresh(clone, fault):
    python, pip = clone / ".venv/bin/python", clone / ".venv/bin/pip"
    script(python, OLD_PYTHON if fault == "too old" else f'#!/bin/sh\nexec {sys.executable} "$@"')
    script(pip, "#!/moved/away/python" if fault == "moved" else "#!/bin/sh\necho pip")
    (clone / ".venv/for-running").touch()
    if gone := {"python gone": python, "no pip": pip}.get(fault):
        gone.unlink()
    plan = make(clone, "--dry-run", "run").stdout
    assert [step in plan for step in ("rm -rf .venv", MAKES_A_VENV, "pip install")] == [bool(fault)] * 3
    assert "dicecup serve" in plan
