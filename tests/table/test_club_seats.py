"""A seat at a club's table is a person of the club."""

import pytest

from dicecup.errors import DicecupError
from dicecup.table.results import club_news
from tests.support.pure_table import QUICK, PureTable

PEOPLE = {"Anna": "Anna", "Ben": "Ben", "Benjamin": "Ben", "Carl": "Carl", "Kalle": "Carl"}


@pytest.fixture
def table():
    table = PureTable(people=PEOPLE, regulars=["Anna", "Ben"], **QUICK)
    table.join("Ben")
    return table


def booked(table):
    [(_, played)] = club_news(table.state, table.log[-1])
    return played["players"], played["loser"]


@pytest.mark.parametrize("name", ["Carl", "Kalle"])
def test_a_seat_cannot_take_another_persons_name(table, name):
    assert table.refusal("rename", "Ben", seat=2, name=name) == "name-is-another-person"


def test_a_nickname_is_booked_to_its_person(table):
    table.do("rename", "Ben", seat=2, name="Benny")
    assert table.lose("Benny").loser == "Benny"
    assert booked(table) == (["Anna", "Ben"], "Ben")


def test_a_person_has_one_seat_by_any_name(table):
    table.do("rename", "Ben", seat=2, name="Benny")
    for name in ("Ben", "Benjamin"):
        with pytest.raises(DicecupError, match="name-taken"):
            table.join(name, "another phone")
    assert table.join("Benjamin", "Ben") == 2
    assert table.join("Kalle") == table.seat("Carl").id


def test_a_former_name_claims_the_regulars_seat():
    assert PureTable(people=PEOPLE, regulars=["Anna", "Carl"]).join("Kalle") == 2


def test_a_newcomer_mends_a_typo_until_they_are_dealt_in(table):
    seat = table.join("Crla")
    table.do("rename", "Crla", seat=seat, name="Carla")
    table.do("start", seat=seat)
    assert table.refusal("rename", "Crla", seat=seat, name="Carl") == "name-is-another-person"
    table.do("rename", "Crla", seat=seat, name="Nobody")
    for call in ("221", "653", "653"):
        table.do(f"call {call} in 1")
    assert booked(table) == (["Anna", "Ben", "Carla"], "Carla")
