import os
import subprocess
import sys
from pathlib import Path

import pytest

from dicecup.solver import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DICECUP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_what_is_saved_is_loaded_under_its_key_alone(folder):
    cache.save("a table", b"one\ntwo")
    assert (cache.load("a table"), cache.load("another")) == (b"one\ntwo", None)
    assert len(list(folder.iterdir())) == 1


@pytest.mark.parametrize("length", [0, 10, -1])
def test_a_damaged_file_counts_as_missing(folder, length):
    cache.save("a table", b"figures")
    (path,) = folder.iterdir()
    path.write_bytes(path.read_bytes()[:length])
    assert cache.load("a table") is None


def test_a_folder_that_cannot_be_written_is_no_error(folder):
    folder.write_text("a file in the way")
    cache.save("a table", b"figures")
    assert cache.load("a table") is None


def test_without_platformdirs_there_is_no_cache_and_no_error(monkeypatch):
    monkeypatch.delenv("DICECUP_CACHE")
    monkeypatch.setitem(sys.modules, "platformdirs", None)
    cache.save("a table", b"figures")
    assert cache.load("a table") is None


def test_processes_share_a_temporary_folder_where_the_cache_cannot_be_written(folder):
    folder.write_text("a file in the way")
    with cache.shared_folder():
        script = "from dicecup.solver import cache; cache.save('a table', b'figures')"
        subprocess.run([sys.executable, "-c", script], check=True)
        assert cache.load("a table") == b"figures"
        stand_in = Path(os.environ["DICECUP_CACHE"])
    assert not stand_in.exists()
    assert os.environ["DICECUP_CACHE"] == str(folder)


def test_they_share_the_cache_itself_where_it_can(folder):
    with cache.shared_folder():
        cache.save("a table", b"figures")
    assert cache.load("a table") == b"figures"
