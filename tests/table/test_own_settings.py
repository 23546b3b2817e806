"""A game keeps the settings that it was played with, whatever is set up for the next."""

from tests.support.pure_table import QUICK, PureTable


def test_a_finished_game_keeps_its_stake():
    table = PureTable("Joe", "Kim", **QUICK)
    assert table.lose("Joe").game.settings is None
    view = table.set(stake="a pizza")
    assert (view.settings.stake, view.game.settings.stake) == ("a pizza", "")
    assert table.do("start").game.settings is None


def test_a_stake_changed_in_mid_game_is_that_games():
    table = PureTable("Joe", "Kim", **QUICK)
    table.do("start", seat=1)
    assert table.set(stake="a pizza", coach=True).game.settings is None
    table.do("call 221 in 1")
    table.do("call 653 in 1")
    assert table.tab.games[0].stake == "a pizza"


def test_an_undone_ending_goes_on_under_its_own_rules_and_stake():
    table = PureTable("Joe", "Kim", stake="coffee", **QUICK)
    table.lose("Joe")
    table.set(game="bar-dice", stake="a pizza", dice="virtual")
    table.do("undo")
    own = table.set(coach=True).game.settings
    assert (own.game, own.house["tokens"], own.dice, own.stake, own.coach) == ("schock", "1", "real", "coffee", True)
    table.do("call 653 in 1")
    assert [(game.game, game.stake, game.dice) for game in table.tab.games] == [("schock", "coffee", "real")]
