"""Pinned archives, through the user's own npm and pip, and from a cache after the first time."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from dicecup.app.site.files import Files, untar, unzip
from dicecup.app.site.pins import PLATFORM, PYODIDE, PYTHON, Pin
from dicecup.errors import DicecupError

_PATIENCE = 600


def fetch(pin: Pin, before_download: Callable[[], None] = lambda: None) -> Files:
    """The files in a pinned archive. Its hash is checked every time, so a damaged cache is only fetched again."""
    name = f"{pin.name}-{pin.version}"
    data = cached(name)
    if not pin.matches(data):
        before_download()
        data = _download(pin)
        if not pin.matches(data):
            raise DicecupError("app-wrong-hash", package=str(pin))
        keep(name, data)
    return untar(data) if pin == PYODIDE else unzip(data)


def cached(name: str) -> bytes:
    try:
        return (_cache() / name).read_bytes()
    except OSError:
        return b""


def keep(name: str, data: bytes) -> None:
    """Moved into place whole, as two builds may run at once. Without a cache, building only takes longer."""
    with suppress(OSError):
        _cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=_cache()) as drafts:
            Path(drafts, name).write_bytes(data)
            Path(drafts, name).replace(_cache() / name)


def program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise DicecupError("app-needs-node", program=name)
    return found


def _cache() -> Path:
    return Path(os.environ.get("DICECUP_CACHE") or user_cache_path("dicecup", appauthor=False)) / "app"


def _download(pin: Pin) -> bytes:
    tool, command = ("npm", _npm(pin)) if pin == PYODIDE else ("pip", _pip(pin))
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=_PATIENCE
            )
            said = done.stderr.strip()
        except subprocess.TimeoutExpired:
            said = "timed out"
        for path in [*Path(folder).glob("*.tgz"), *Path(folder).glob("*.whl")]:
            return path.read_bytes()
    errors = [line for line in said.splitlines() if "err" in line.lower()] or said.splitlines() or ["nothing"]
    raise DicecupError("app-cannot-fetch", package=str(pin), program=tool, detail=errors[0][:200])


def _npm(pin: Pin) -> list[str]:
    quick_to_give_up = ["--fetch-retries=1", "--fetch-retry-mintimeout=1000"]
    return [program("npm"), "pack", f"{pin.name}@{pin.version}", "--ignore-scripts", *quick_to_give_up]


def _pip(pin: Pin) -> list[str]:
    pip = [sys.executable, "-m", "pip"] if importlib.util.find_spec("pip") else [shutil.which("pip3") or ""]
    if not pip[0]:
        raise DicecupError("app-needs-pip")
    for_the_phone = ["--only-binary=:all:", "--platform", PLATFORM, "--python-version", PYTHON]
    return [*pip, "download", "--no-deps", "--retries=1", *for_the_phone, f"{pin.name}=={pin.version}"]
