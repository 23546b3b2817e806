"""No command reads more of a file than it could use, and no number is let through for being no number."""

import subprocess
import sys
from pathlib import Path

import pytest

from dicecup.cli.files import read_input
from dicecup.errors import DicecupError


def refusal(*args, **options):
    result = subprocess.run([sys.executable, "-m", "dicecup", *args], capture_output=True, text=True, **options)
    assert result.returncode == 2
    return result.stderr


@pytest.mark.parametrize(
    "command",
    ["replay", "odds", "review", "verify", "play --resume", "play schock A B --save", "club import --db db Anchor"],
)
def test_a_huge_file_is_refused_unread(tmp_path, command):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(10**11)  # It takes no room on the disk, and would fit in no memory.
    assert "huge is too big" in refusal(*command.split(), "huge", cwd=tmp_path, stdin=subprocess.DEVNULL)
    (tmp_path / "huge").unlink()


def test_input_without_end_is_refused(tmp_path):
    with Path("/dev/zero").open("rb") as zeros:
        assert "at most 20 MB" in refusal("club", "import", "--db", tmp_path / "db", "Anchor", "-", stdin=zeros)


def test_a_file_of_just_the_limit_is_read_whole(tmp_path):
    data = bytes(range(256)) * 8192
    (file := tmp_path / "file").write_bytes(data)
    assert read_input(str(file), len(data)) == data
    with pytest.raises(DicecupError, match="file-too-big"):
        read_input(str(file), len(data) - 1)


@pytest.mark.parametrize("value", ["nan", "inf", "-1"])
@pytest.mark.parametrize("command", ["serve --host 127.0.0.1 --port 0 --db db", "play schock A B"])
def test_a_pace_must_be_a_number_in_range(tmp_path, command, value):
    assert "from 0 to" in refusal(*command.split(), "--pace", value, cwd=tmp_path, stdin=subprocess.DEVNULL, timeout=60)
