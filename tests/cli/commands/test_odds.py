import json

import pytest

from tests.support.records import EXAMPLES, record_text
from tests.support.terminal import at_a_terminal, dicecup

OPEN_TURN = record_text("bar-dice", "Joe, [bold]Kim", "Joe: 22234, 11345 ?")


def test_json_is_one_line_a_game_with_the_fixed_keys():
    header = record_text("schock", "Anna, Ben")
    status, out, err = dicecup("odds", "-", "--json", typed=header + OPEN_TURN)
    start, mid_turn = map(json.loads, out.splitlines())
    assert (status, err) == (0, "")
    opener = pytest.approx(0.485278, abs=5e-7)
    assert start == {
        "method": "exact",
        "lose": {"Anna": opener, "Ben": pytest.approx(0.514722, abs=5e-7)},
        "moves": [{"move": "roll", "lose": opener}],
        "why": None,
    }
    assert mid_turn["moves"][0] == {"move": "keep 11", "lose": mid_turn["lose"]["Joe"]}
    assert (mid_turn["why"]["code"], list(mid_turn["why"]["facts"])) == (
        "wins-round",
        ["rival", "best", "other", "throws"],
    )


def test_the_text_shows_the_chances_and_then_the_moves_best_first():
    answer = json.loads(dicecup("odds", "-", "--json", typed=OPEN_TURN).out)
    lines = [" ".join(line.split()) for line in dicecup("odds", "-", typed=OPEN_TURN).out.splitlines()]
    assert lines[0] == "Bar Dice (Classic): round 1, Joe to move."
    assert f"[bold]Kim {100 * answer['lose']['[bold]Kim']:.2f} %" in lines
    assert lines[lines.index("Joe has 11345 (35) after throw 2 of 3.") + 1] == "Best is “keep 11”."
    first_move = lines.index("Move Loses Cost") + 1
    assert lines[first_move] == f"keep 11 {100 * answer['lose']['Joe']:.2f} % 0.00"
    assert len(lines[first_move:]) == len(answer["moves"])


@pytest.mark.parametrize(("language", "label"), [("en", "Estimate: "), ("de", "Schätzung: ")])
def test_an_estimate_is_labelled(language, label):
    assert label in dicecup("odds", "-", "--lang", language, typed=record_text("schock", "A, B, C, D, E")).out


@pytest.mark.parametrize(
    ("language", "reason"),
    [
        ("en", "Standing leaves the others one throw. Losing this round costs 3.4 tokens on average, against 5.9 with"),
        ("de", "nur einen Wurf. Geht die Runde verloren, kostet sie im Schnitt 3,4 Deckel, mit „roll“ 5,9."),
    ],
)
def test_the_best_move_comes_with_its_reason(language, reason):
    record = record_text("schock", "A, B, C, D, E, F, G, H", "A: 521 ?", rules="stammtisch")
    assert reason in " ".join(dicecup("odds", "-", "--lang", language, typed=record).out.split())


def test_german_figures_have_a_decimal_comma():
    assert "45,49 %" in dicecup("odds", "-", "--lang", "de", typed=record_text("bar-dice", "Joe, Kim")).out


def test_a_finished_game_and_a_roll_off_say_what_they_are():
    assert "Cem has lost." in dicecup("odds", EXAMPLES / "schock-game.txt").out
    roll_off = record_text("bar-dice", "Joe, Kim", "Joe: 4", first=None)
    assert "Kim throws in the roll-off." in dicecup("odds", "-", typed=roll_off).out


@pytest.mark.parametrize("command", ["odds", "review"])
def test_a_slip_in_a_later_game_is_refused_before_anything_is_answered(command):
    status, out, err = dicecup(command, "-", "--json", typed=OPEN_TURN + record_text("schock", "A, B", "A: 117"))
    assert (status, out) == (2, "")
    assert "line 8" in err


def test_a_long_solve_shows_its_progress_at_a_terminal(tmp_path):
    (tmp_path / "game").write_text(record_text("bar-dice", "A, B, C, D, E, F", rules="tavern"))
    with at_a_terminal("odds", tmp_path / "game", DICECUP_CACHE=str(tmp_path)) as terminal:
        for text in ("Solving this table", "100%", "Exact"):
            terminal.wait_for(text)
