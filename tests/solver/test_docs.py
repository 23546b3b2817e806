"""The examples and the figures in the solver's pages are what the code gives."""

import re
import sys
from pathlib import Path

import pytest

from benchmarks import strategy
from tests.support.terminal import dicecup

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language=""):
    found = re.findall(r"^```(\w*)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [text for tag, text in found if tag == language]


def table_rows(text):
    return [line for line in text.splitlines() if line.startswith("|")]


@pytest.mark.slow
def test_one_command_gives_the_tables_of_the_strategy_page(capsys):
    strategy.main()
    assert table_rows(capsys.readouterr().out) == table_rows((DOCS / "strategy.md").read_text("utf-8"))


def test_the_odds_example():
    record, shown = blocks("bots.md")[0].split("<<END\n")[1].split("END\n")
    assert dicecup("odds", "-", typed=record).out.startswith(shown.removesuffix("…\n"))


def test_the_example_bot_plays_in_the_arena_as_shown(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(blocks("bots.md", "python")[0])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    command, shown = blocks("bots.md")[1].split("\n", 1)
    assert dicecup(*command.split()[2:], "--jobs", 1).out == shown


def test_the_pettingzoo_example_plays_to_the_end():
    names = {}
    exec(blocks("bots.md", "python")[1], names)
    assert names["table"].unwrapped.game.over
