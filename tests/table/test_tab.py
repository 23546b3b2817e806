import pytest

from dicecup.table.events import Rebooked
from tests.support.pure_table import QUICK, PureTable


@pytest.fixture
def table():
    table = PureTable("Joe", "Kim", **QUICK)
    table.lose("Joe")
    table.lose("Kim")
    return table


def test_a_tick_settles_a_loss_and_can_be_taken_back(table):
    table.do("bought", "Kim", number=1)
    assert table.owed == {"Kim": 1}
    table.do("not-bought", "Joe", number=1)
    assert table.owed == {"Joe": 1, "Kim": 1}


def test_the_host_takes_any_finished_game_off_the_tab_and_puts_it_back(table):
    table.do("start")
    assert table.refusal("strike", "Joe", number=1) == "host-only"
    assert [table.refusal("strike", number=number) for number in (0, 3)] == ["no-such-game"] * 2
    table.do("strike", number=1)
    assert [game.struck for game in table.tab.games] == [True, False]
    assert [(line.games, line.losses) for line in table.tab.people] == [(1, 0), (1, 1)]
    table.do("restore", number=1)
    assert table.owed == {"Joe": 1, "Kim": 1}


def test_a_struck_ending_that_is_undone_counts_when_it_is_played_again(table):
    assert table.do("strike", number=2).game.struck
    table.do("undo")
    assert not table.do("call 653 in 1").game.struck
    assert table.owed == {"Joe": 1, "Kim": 1}


def test_the_clubs_correction_moves_the_debt_and_ends_undoing(table):
    table.do("bought", number=2)
    assert not table.enact(Rebooked(2, struck=False, loser=0)).game.can_undo
    assert table.owed == {"Joe": 2}
    assert table.refusal("undo") == "corrected-in-the-club"


def test_the_view_and_the_next_opener_follow_the_clubs_correction():
    table = PureTable("Joe", "Kim", **QUICK, loser_opens=True)
    table.do("for-the-house", seat=1)
    table.lose("Kim")
    table.do("bought", number=1)
    table.do("not-for-the-house", seat=1)
    view = table.enact(Rebooked(1, struck=False, loser=0))
    assert (view.loser, view.game.player, view.game.bought, view.game.on_the_house) == ("Joe", 0, False, True)
    assert [(game.loser, game.bought, game.house) for game in table.tab.games] == [("Joe", False, True)]
    assert table.do("start").to_move == "Joe"


def test_a_correction_that_crosses_an_undo_changes_nothing(table):
    table.do("undo")
    assert table.enact(Rebooked(2, struck=True)).game.can_undo
    assert table.owed == {"Joe": 1}


def test_a_seat_goes_by_its_latest_name_and_a_name_has_one_line(table):
    table.do("rename", seat=1, name="Joseph")
    table.do("leave", seat=2)
    table.join("KIM", "new phone")
    assert table.owed == {"Joseph": 1, "KIM": 1}
