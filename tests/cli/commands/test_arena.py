import json
import os
import signal
import subprocess
import sys

import pytest

from dicecup.record import read_record
from tests.support.terminal import DICECUP, at_a_terminal, dicecup, environment, heed_ctrl_c

OURS = "tests.support.arena_bots"


@pytest.fixture(autouse=True)
def own_search_path(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])


def arena(*arguments):
    return dicecup("arena", *arguments, "--jobs", 1)


def test_the_table_gives_each_bots_rate_and_interval():
    arguments = ("bar-dice", "best", "easy", "easy", "--rules", "tavern", "--house", "final=1", "--games", 60)
    scores = json.loads(arena(*arguments, "--json").out)["bots"]
    status, out, err = arena(*arguments)
    assert (status, err) == (0, "")
    assert "Bar Dice (Tavern, final = 1): 60 games, seed 0.\nAmong equals, each seat would lose 33.33 %." in out
    for line, score in zip(out.splitlines()[-2:], scores, strict=True):
        rate, low, high = (f"{100 * score[key]:.2f}" for key in ("rate", "low", "high"))
        assert line.split() == f"{score['bot']} {score['seats']} {score['losses']} {rate} % {low} to {high} %".split()


def test_what_a_bot_prints_stays_out_of_the_json():
    _, out, err = arena("bar-dice", f"{OURS}:chatty", "easy", "--games", 2, "--json")
    assert json.loads(out)["games"] == 2
    assert "thinking" in err


def test_a_bot_in_the_current_folder_plays_in_every_process(tmp_path):
    (tmp_path / "mine.py").write_text("def first(game):\n    return game.legal[0]\n")
    command = [sys.executable, "-P", *DICECUP[1:], "arena", "bar-dice", "mine:first", "easy", "--games=20", "--jobs=2"]
    assert "mine:first" in subprocess.check_output(command, cwd=tmp_path, env=environment(), text=True)


def test_a_bot_that_raises_is_named_with_its_traceback_and_a_record_that_can_be_read():
    status, out, err = arena("schock", "easy", f"{OURS}:raises")
    assert status == 2
    assert f"The bot {OURS}:raises failed in game" in err and "ValueError: no idea" in err
    assert "# Traceback" in out and "\x1b" not in out + err
    game = read_record(out).game
    assert game.to_move.startswith("raises") and game.dice


def test_an_illegal_move_is_named_with_the_legal_ones():
    status, out, err = arena("bar-dice", f"{OURS}:cheats", "easy", "--json")
    assert status == 2
    assert "answered 'call 56 in 3' in game 1" in err and "The legal moves were: roll." in err
    assert read_record(json.loads(out)["record"]).game.to_move == "cheats 1"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("poker", "easy", "easy"), "bar-dice, schock"),
        (("schock", "easy", "hard"), "easy, regular, best"),
        (("schock", "easy"), "2 to 32"),
        (("schock", "easy", "easy", "--house", "tokens=99"), "tokens"),
        (("schock", "easy", "easy", "--games", 0), "--games"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    status, out, err = arena(*arguments)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_terminal_shows_progress_and_ctrl_c_leaves_without_a_traceback():
    with at_a_terminal("arena", "schock", "easy", "regular", "--games", 10**6, "--jobs", 1) as terminal:
        terminal.wait_for("Playing")
        terminal.wait_for("0%")
        os.kill(terminal.process.pid, signal.SIGINT)
        terminal.wait_for("\x1b[?25h")  # the cursor is back
        assert terminal.process.wait() == 130


def test_ctrl_c_that_reaches_the_workers_too_leaves_without_a_traceback():
    command = [*DICECUP, "arena", "schock", "easy", f"{OURS}:says_where_it_runs", "--games", "1000000", "--jobs", "2"]
    options = {"env": environment(), "start_new_session": True, "preexec_fn": heed_ctrl_c}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as arena:
        workers = set()
        try:
            while len(workers) < 2:
                workers.add(int(arena.stderr.readline()))
        finally:
            os.killpg(arena.pid, signal.SIGINT)
        assert "Traceback" not in arena.stderr.read()
    assert arena.returncode == 130
