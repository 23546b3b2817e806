import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest
import typer

from dicecup.cli.main import build_app
from tests.support.terminal import DICECUP, dicecup


def test_help_lists_every_command():
    listed = dicecup("--help").out
    for command in ("arena", "backup", "club", "odds", "play", "replay", "review", "rules", "serve", "verify"):
        assert f"\n  {command} " in listed


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_output_to_a_full_disk_is_one_message():
    with Path("/dev/full").open("w") as full:
        record = b"game = schock\nplayers = Anna, Ben\n"
        done = subprocess.run([*DICECUP, "replay", "-", "--json"], input=record, stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"No space left" in done.stderr


def test_every_command_with_a_store_finds_it_in_the_environment():
    top = typer.main.get_command(build_app()).commands
    options = [option for command in [*top.values(), *top["club"].commands.values()] for option in command.params]
    assert {option.envvar for option in options if "--db" in option.opts} == {"DICECUP_DB"}


@pytest.mark.parametrize("group", [[], ["club"]])
def test_no_command_is_cut_short_in_the_list(group):
    assert "...\n" not in dicecup(*group, "--help", COLUMNS="80").out.partition("Commands:")[2]


def test_it_tells_its_release():
    assert dicecup("--version") == (0, f"dicecup {version('dicecup')}\n", "")
