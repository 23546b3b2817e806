"""The package as a user gets it: in a new environment, away from this checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.app import DOWNLOADS
from tests.support.client import TableClient, ask, ok
from tests.support.logs import until
from tests.support.server import ProcessServer

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
RECORD = "game = schock\nplayers = Anna, Ben\nfirst = Anna\n"


def run(*command, typed="", status=0, **options):
    done = subprocess.run(list(map(str, command)), input=typed, capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(params=["wheel", "git"])
def installed(request, tmp_path, monkeypatch):
    """The new environment's folder of commands."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
        (package,) = tmp_path.glob("dist/*.whl")
    elif shutil.which("git") and (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is not a git checkout")
    run(sys.executable, "-m", "venv", "venv")
    commands = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(commands / "pip", "install", "--constraint", ROOT / "constraints.txt", package)
    return commands


async def test_every_command_works_once_installed(installed, tmp_path):
    files = (path for path in installed.parent.rglob("*") if path.is_file() and not path.is_symlink())
    assert sum(path.stat().st_size for path in files) < 180_000_000
    dicecup = installed / "dicecup"
    assert json.loads(run(dicecup, "odds", "-", "--json", typed=RECORD))["lose"]["Anna"] == pytest.approx(
        0.485278, abs=1e-6
    )
    run(dicecup, "play", "bar-dice", "Joe", "Kim", "--seed", "1", "--save", "game.txt", typed="roll\n" * 300)
    assert json.loads(run(dicecup, "replay", "game.txt", "--json"))["over"]

    if shutil.which("npm"):
        # What the app's tests have compiled is used again only if every file of the package is the same.
        run(dicecup, "app", "site", env=os.environ | {"DICECUP_CACHE": str(DOWNLOADS)})
        (licences,) = tmp_path.glob("site/static-*/licences.txt")
        assert all(f"\n{name}" in licences.read_text("utf-8") for name in ("dicecup: LICENSE", "pyodide", "numpy"))

    assert 'pip install ".[postgres]"' in run(
        dicecup, "serve", "--host", "127.0.0.1", "--port", "0", "--db", "postgresql:///none", status=2
    )
    assert 'pip install ".[pettingzoo]"' in run(installed / "python", "-c", "import dicecup.envs", status=1)

    server = ProcessServer(tmp_path / "dicecup.db", python=installed / "python")
    try:
        for path in ("/", "/club", "/static/main.js", "/words/de/page.json"):
            ok(ask(server.url + path))
        table = TableClient(server, game="schock")
        for level in ("easy", "regular", "best"):
            ok(table.post("/seats", {"bot": level}, "host"))
        table.start()
        await until(lambda: table.get()["over"], 600)
        assert table.get("/games/1/review")["method"] == "equilibrium"
    finally:
        assert server.stop() == 0
    assert "Traceback" not in server.log
