import json

import pytest
from rich.cells import cell_len

from dicecup.record import write_record
from dicecup.solver import BOTS
from dicecup.words import say
from tests.support.positions import erratic, played, table
from tests.support.records import EXAMPLES, record_text
from tests.support.terminal import dicecup

CALLED = EXAMPLES / "bar-dice-called.txt"


def chart_of(out):
    return out.split("throw by throw\n")[1].split("\n\n")[0].splitlines()


def test_json_holds_the_points_the_mistakes_and_the_splits():
    status, out, err = dicecup("review", EXAMPLES / "schock-game.txt", "--json")
    review = json.loads(out)
    assert (status, err) == (0, "")
    assert list(review) == ["method", "players", "loser", "points", "mistakes", "splits", "habits"]
    assert (review["method"], review["loser"], review["points"][-1]["lose"]) == ("equilibrium", "Cem", [0, 0, 1])


def test_called_turns_are_said_to_count_as_luck():
    out = dicecup("review", CALLED).out
    assert "13 turns were called. Their throws are not known, so they count as luck." in out
    assert "No decisions were recorded." in out
    assert ["Joe", "21.83", "+78.17", "+0.00", "+0.00", "100.00"] in map(str.split, out.splitlines())


def test_a_mistake_is_shown_with_the_better_move():
    out = dicecup("review", "-", typed=record_text("bar-dice", "Joe, Kim", "Joe: 11666 keep 1, 12345 ?")).out
    assert ["1", "Joe", "1", "11666", "keep", "1", "stand"] in [line.split()[:-1] for line in out.splitlines()]
    assert "the game is not finished" in out
    assert "called" not in out


def test_a_habit_is_counted_over_all_the_games_of_a_record():
    game = record_text("bar-dice", "Joe, Kim", "Joe: 11666 keep 1, 12345 ?")
    assert dicecup("review", "-", typed=game).out.endswith("in this game\nNo mistake was made twice.\n")
    night = dicecup("review", "-", typed=2 * game).out
    assert "over 2 games\nJoe: Throwing on as the opener when the hand would do. 2 times" in night


def test_the_chart_ends_full_for_the_loser_and_empty_for_who_is_safe():
    lines = {line.split()[0]: line for line in chart_of(dicecup("review", CALLED).out)}
    assert lines["Joe"].endswith("█  100 %")
    assert lines["Jen"].split()[1].endswith("▆") and lines["Jen"].endswith(" " * 40 + "0 %")
    assert lines["Round"].split() == ["Round", "1", "2", "3", "4", "5"]


@pytest.mark.parametrize("width", [40, 80, 200])
def test_a_long_game_fits_the_terminal(width):
    game = played(table("bar-dice", 20, "tavern"), erratic(1), 1).renamed(f"半花 🍺 {seat}" for seat in range(20))
    out = dicecup("review", "-", typed=write_record(game), COLUMNS=str(width)).out
    assert max(map(cell_len, out.splitlines())) <= width
    assert len(chart_of(out)) == 21
    assert "█  100 %" in out


def test_a_terminal_without_block_characters_gets_plain_ones():
    out = dicecup("review", CALLED, encoding="ascii").out
    assert "#  100 %" in out and "\\u" not in out


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("bot", [BOTS["best"], erratic(1)], ids=["best", "erratic"])
def test_every_part_has_its_words(language, bot):
    record = write_record(played(table("schock", 2), bot, 1)) + record_text("schock", "A, B", first=None)
    status, out, _ = dicecup("review", "-", "--lang", language, typed=record)
    assert status == 0 and out.count(f" ({say('preset.schock.classic.name', language)}): ") == 2
