import pytest

from tests.support.pure_table import QUICK, PureTable


def test_the_house_buys_what_its_seat_loses_and_earlier_losses_stay_that_persons():
    table = PureTable("Anna", "Sam", **QUICK)
    table.lose("Sam")
    assert table.refusal("for-the-house", "Anna", seat=2) == "not-your-seat"
    assert table.do("for-the-house", "Sam", seat=2).seats[1].house
    table.lose("Sam")
    table.do("not-for-the-house", seat=2)
    assert (table.owed, table.tab.house_owes) == ({"Sam": 1}, 1)
    assert [game.house for game in table.tab.games] == [False, True]
    table.do("bought", number=2)
    assert table.tab.house_owes == 0


def test_anyone_puts_an_extra_round_on_a_tab_and_takes_it_off():
    table = PureTable("Anna", "Ben", "Cleo", **QUICK, stake="3 €")
    assert table.do("extra", "Anna", seat=2, reason=" Die off the table ").extra.reason == "Die off the table"
    table.lose("Ben")
    table.do("extra", "Ben", seat=3, reason="Five aces")
    assert table.owed == {"Ben": 2, "Cleo": 1}
    assert [(each.number, each.name, each.stake, each.buys_for) for each in table.tab.extras] == [
        (1, "Ben", "3 €", 3),
        (2, "Cleo", "3 €", 3),
    ]
    for move, owed in [("strike-extra", 1), ("restore-extra", 2), ("extra-bought", 1), ("extra-not-bought", 2)]:
        for _ in range(2):
            table.do(move, "Cleo", number=1)
            assert table.owed == {"Ben": owed, "Cleo": 1}
    assert [(line.games, line.losses) for line in table.tab.people] == [(1, 0), (1, 1), (1, 0)]


def test_an_extra_round_follows_a_new_name_and_outlasts_the_seat():
    table = PureTable("Anna", "Ben")
    table.do("extra", seat=2, reason="Late")
    table.do("rename", seat=2, name="Benny")
    assert table.owed == {"Benny": 1}
    table.do("leave", seat=2)
    assert sum(table.owed.values()) == 1


@pytest.mark.parametrize("reason", ["", "  ", "x" * 61, "two\nlines"])
def test_an_extra_round_needs_a_reason(reason):
    assert PureTable("Anna").refusal("extra", seat=1, reason=reason) == "bad-reason"


def test_only_the_tables_own_people_mark_only_extras_that_there_are():
    table = PureTable("Anna")
    assert table.refusal("extra", "Stranger", seat=1, reason="Ha") == "not-at-this-table"
    assert table.refusal("strike-extra", number=1) == "no-such-extra"


def test_the_bill_is_the_houses_only_if_its_seat_played_for_it_at_the_end():
    table = PureTable("Anna", "Sam", dice="tally")
    table.do("lost", seat=2)
    assert not table.do("for-the-house", seat=2).game.on_the_house
    table.do("undo")
    assert table.do("lost", seat=2).game.on_the_house
    assert not table.do("lost", seat=1).game.on_the_house
    assert table.do("undo").game.on_the_house


def test_a_game_keeps_whether_its_stake_was_for_each_player():
    table = PureTable("Anna", "Ben", dice="tally", stake="3 €")
    table.do("start")
    table.set(per_head=True)
    table.do("lost", seat=1)
    table.do("extra", seat=1, reason="Late")
    assert table.set(per_head=False).game.settings.per_head
    assert [each.per_head for each in (*table.tab.games, *table.tab.extras)] == [True, True]
