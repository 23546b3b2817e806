from dataclasses import asdict

import pytest

from dicecup.games.catalogue import resolve_rules
from dicecup.solver import best_openings
from tests.support.client import TableClient
from tests.web.panels.opening import throw


def test_a_habit_is_counted_over_the_tables_games(server):
    table = TableClient(server, "Joe", "Kim", dice="real", house={"final": 1})
    assert table.get("/habits") == {"games": 0, "habits": []}
    for _ in range(2):
        table.start(first="Joe")
        throw(table, "roll: 11166", "keep 1: 12345", "keep 1: 12345", "roll: 11666", "stand")
    worst = table.get("/games/1/review")["mistakes"][0]
    habit = {"player": "Joe", "code": "throws-on-opening", "count": 2, "cost": pytest.approx(2 * worst["cost"])}
    assert table.get("/habits") == {"games": 2, "habits": [habit]}


@pytest.mark.slow
def test_the_openings_are_those_of_the_tables_rules(server):
    card = TableClient(server, "Joe", "Kim", game="schock", house={"keep": "any"}).get("/openings")
    assert card == asdict(best_openings(resolve_rules("schock", house={"keep": "any"})))
    assert sum(len(each["throws"]) for each in card["openings"]) == 56
    assert TableClient(server, "Joe", "Kim", rules="tavern").get("/openings")["openings"] == []
