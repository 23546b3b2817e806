import json
import subprocess
import sys

import pytest

from dicecup.words import LANGUAGES
from tests.support.records import EXAMPLES, record_text
from tests.support.terminal import DICECUP, dicecup, environment

SCHOCK = EXAMPLES / "schock-game.txt"


def test_json_is_one_line_a_game_and_nothing_else():
    games = b"".join(path.read_bytes() for path in sorted(EXAMPLES.iterdir()))
    status, out, err = dicecup("replay", "-", "--json", typed=games)
    assert (status, err) == (0, "")
    assert [json.loads(line)["loser"] for line in out.splitlines()] == ["Joe", None, "Cem"]


def test_an_abandoned_game_says_so():
    text = record_text("schock", "Anna, Ben", "Anna: 246", "abandoned")
    verdict = json.loads(dicecup("replay", "-", "--json", typed=text).out)
    assert (verdict["over"], verdict["abandoned"]) == (False, True)
    assert dicecup("replay", "-", typed=text).out.endswith("The game was abandoned.\n")


def test_a_replay_tells_each_round_and_its_reasons():
    out = dicecup("replay", SCHOCK).out
    assert "Roll-off: Anna 2, Ben 5, Cem 5, Ben 4, Cem 1. Ben opens.\n" in out
    assert "  Cem   Schock aus all day  135 keep 1, 113 keep 11, 111\n" in out
    assert "  Schock aus has no price, so Schock 6 sets it.\n" in out
    assert "  Coasters: Ben 6, Cem 3, Stack 4\n" in out
    assert out.endswith("Cem loses and buys the round.\n")


@pytest.mark.parametrize(
    ("turns", "line", "ending"),
    [
        (["Anna: 135 ?"], "Anna  531 so far  135", "Anna is to move."),
        (["Anna: 246", "Ben: covered"], "Ben   covered in one  covered", "Ben is to lift the cup."),
    ],
)
def test_a_replay_shows_where_an_unfinished_game_stands(turns, line, ending):
    out = dicecup("replay", "-", typed=record_text("schock", "Anna, Ben", *turns, cover="last")).out
    assert f"  {line}\n" in out
    assert out.endswith(f"{ending}\n")


def test_german_is_chosen_by_option_or_environment_for_errors_too():
    assert "General 4 im Ersten" in dicecup("replay", SCHOCK, "--lang", "de").out
    assert dicecup("replay", "-", typed="?", DICECUP_LANG="de").err.startswith("dicecup: Zeile 1: ")
    assert ", ".join(LANGUAGES) in dicecup("replay", SCHOCK, "--lang", "tlh").err


def test_colour_changes_nothing_but_the_colour_and_names_are_not_markup():
    text = record_text("schock", '"[bold]:beer:", Ben', '"[bold]:beer:": 246', "Ben: 221")
    coloured = dicecup("replay", "-", typed=text, FORCE_COLOR="1").out
    uncoloured = dicecup("replay", "-", typed=text, FORCE_COLOR="1", NO_COLOR="1").out
    assert "\x1b[1;32m  [bold]:beer:  642 in one" in coloured
    assert "\x1b" not in uncoloured
    assert uncoloured == dicecup("replay", "-", typed=text).out


def test_a_name_that_the_terminal_cannot_show_is_spelled_out():
    text = record_text("schock", "Zoë, Ben")
    assert "Zo\\xeb is to move" in dicecup("replay", "-", typed=text, encoding="ascii").out
    assert json.loads(dicecup("replay", "-", "--json", typed=text, encoding="ascii").out)["to_move"] == "Zoë"


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    assert dicecup("replay", tmp_path / "no\x1b.txt") == (2, "", f"dicecup: There is no file {tmp_path}/no\\x1b.txt.\n")
    assert dicecup("replay", tmp_path) == (2, "", f"dicecup: {tmp_path} cannot be read: Is a directory.\n")


def test_an_illegal_record_exits_2_with_one_message():
    text = record_text("schock", "Anna, Ben", "Ben: 246")
    done = subprocess.run([*DICECUP, "replay", "-"], input=text, capture_output=True, text=True, env=environment())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "dicecup: line 4: Ben is out of turn: Anna is next.\n"


def test_a_replay_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "dicecup", "replay", SCHOCK]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert "dicecup" in packages
    assert not packages & {"numpy", "numba", "aiohttp", "openpyxl", "psycopg", "pydantic"}
