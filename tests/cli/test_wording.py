import pytest

from dicecup.cli.wording import move_label
from tests.support.records import record_text
from tests.support.terminal import dicecup


def said(command, *lines, language="en", **header):
    record = record_text("schock", "Anna, Ben", *lines, rules="stammtisch", **header)
    status, out, err = dicecup(command, "-", "--lang", language, typed=record)
    assert (status, err) == (0, "")
    return " ".join(out.split())


@pytest.mark.parametrize(
    ("move", "dice", "turns"),
    [
        ("keep 11 covered", (6, 6, 6), True),
        ("keep 16", (6, 6, 6), True),
        ("keep 11", (1, 6, 6), True),
        ("keep 1", (1, 6, 6), False),
        ("keep 66", (6, 6, 6), False),
        ("roll", (6, 6, 6), False),
        ("stand", (6, 6, 6), False),
    ],
)
def test_only_a_move_that_turns_sixes_says_so(move, dice, turns):
    assert move_label(move, dice, "en") == move + " (turning sixes)" * turns


def test_the_odds_and_the_review_name_turned_sixes():
    assert "keep 11 covered (turning sixes)" in said("odds", "Anna: 246, 666 ?")
    assert "keep 11 (Sechsen drehen)" in said("review", "Anna: 166 keep 6, 236 ?", language="de")


def test_the_coach_names_turned_sixes():
    out = dicecup(
        "play", "schock", "Anna", "Ben", "--rules", "stammtisch", "--first", "Anna", "--real", "--coach", typed=["666"]
    ).out
    assert [line for line in out.splitlines() if "keep 11 (turning sixes)" in line and "%" in line]


def test_a_heading_names_the_rules_that_depart_from_the_preset():
    assert said("odds", tokens=1).startswith("Schock (Stammtisch, tokens = 1): round 1")
