"""Nobody can use up the entries that others need."""

import pytest

from dicecup.errors import DicecupError
from dicecup.table import allowance
from tests.support.pure_table import PureTable


@pytest.fixture
def table():
    table = PureTable("Joe", "Kim")
    table.do("start", seat=1)
    return table


def goes_on(table):
    table.do("roll", "Joe")
    table.do("take-over", "Kim")
    table.set(coach=True)
    return table.do("stand-in", "Joe", seat=1).seats[0].stand_in


@pytest.mark.parametrize("move", ["reopen", "sit-out", "rename"])
def test_a_flood_ends_at_its_senders_allowance(table, move):
    seat = table.join("Flood")
    refusals = [table.refusal(move, "Flood", seat=seat, name=f"N{n}") for n in range(allowance.MAX_ASIDES_A_SEAT)]
    assert refusals[-2:] == [None, "too-many-asides"]
    table.join("Latecomer")
    assert goes_on(table)


def test_a_flood_of_new_seats_leaves_the_game_and_its_players_alone(table, monkeypatch):
    monkeypatch.setattr(allowance, "MAX_ASIDES", 100)
    with pytest.raises(DicecupError, match="too-many-asides"):
        for number in range(51):
            table.do("leave", f"N{number}", seat=table.join(f"N{number}"))
    assert goes_on(table)
    table.do("abandon")
    table.do("sit-in", "Joe", seat=1)
    table.do("start")
    table.join("Latecomer")


def test_a_player_who_undoes_for_ever_cannot_end_a_game_of_real_dice(monkeypatch):
    monkeypatch.setattr(allowance, "MAX_ASIDES_A_SEAT", 10)
    table = PureTable("Joe", "Kim", dice="real")
    table.do("start", seat=1)
    for _ in range(11):
        table.do("call 35 in 1", "Joe")
        refusal = table.refusal("undo", "Joe")
    assert refusal == "too-many-asides"
    assert table.refusal("undo", "Kim") is None
