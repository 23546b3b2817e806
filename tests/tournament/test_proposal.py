import pytest

from dicecup.table.settings import SettingsChange, first_settings
from dicecup.tournament.proposal import AN_EVENING, propose
from dicecup.tournament.requests import ScheduleChange


def proposal(players, house=None, **wishes):
    return propose(players, first_settings(SettingsChange("schock", house=house)), ScheduleChange(**wishes))


@pytest.mark.parametrize("players", [2, 3, 7, 16, 23, 40, 48, 80, 512])
def test_it_seats_everyone_and_fits_an_evening(players):
    proposed = proposal(players)
    assert sum(proposed.tables) == players >= proposed.schedule.cut >= 2
    assert proposed.qualifying_minutes + proposed.knock_out_minutes == proposed.minutes <= AN_EVENING


def test_wishes_stand_and_the_time_follows_them_and_the_house_rules():
    wishes = {"table_size": 4, "rounds": 2, "games": 3, "cut": 8, "lives": 2}
    usual = proposal(40, **wishes)
    assert {name: getattr(usual.schedule, name) for name in wishes} == wishes
    assert proposal(40, **wishes | {"rounds": 4}).qualifying_minutes == 2 * usual.qualifying_minutes
    assert proposal(40, **wishes | {"lives": 3}).knock_out_minutes > usual.knock_out_minutes
    assert proposal(40, {"halves": 2}, **wishes).game_minutes >= 2 * usual.game_minutes


@pytest.mark.parametrize(
    ("players", "advance", "table_size", "fields"),
    [(48, 3, 6, [48, 24, 12, 6]), (16, 2, 4, [16, 8, 4]), (23, 3, 6, [23, 12, 6]), (48, None, 6, [48, 8, 6])],
)
def test_a_straight_knock_out_has_everyone_and_tables_that_can_halve(players, advance, table_size, fields):
    proposed = proposal(players, rounds=0, advance=advance)
    assert (proposed.schedule.table_size, proposed.knock_out) == (table_size, fields)
    assert 0 == proposed.qualifying_minutes < proposed.minutes <= AN_EVENING
