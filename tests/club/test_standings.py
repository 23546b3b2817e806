import random
from datetime import date, timedelta
from fractions import Fraction
from itertools import groupby

import pytest

from dicecup.club.events import Reviewed
from dicecup.club.nights import Period
from dicecup.club.results import Share
from dicecup.club.standings import CHART_POINTS, standings
from tests.support.club_entries import played
from tests.support.clubs import Book


def by_name(club):
    return {person.name: person for person in standings(club, Period()).people}


def test_a_lucky_guest_and_an_absentee_do_not_distort_the_order():
    club = Book()
    for loser in ["Anna"] * 2 + ["Ben"] * 6 + ["Cem"] * 4:
        club.enter("Anna, Ben, Cem", loser)
    club.enter("Guest, Ben", "Ben")
    club.enter("Seldom, Ben", "Seldom")
    order = [(person.rank, person.name, person.expected, person.spared) for person in by_name(club).values()]
    assert order == [
        (1, "Anna", 4, 2),
        (2, "Guest", 0.5, 0.5),
        (3, "Cem", 4, 0),
        (4, "Seldom", 0.5, -0.5),
        (5, "Ben", 5, -2),
    ]


def test_equals_share_a_rank():
    club = Book()
    club.enter("Cem, Ben, Anna", "Ben")
    assert [(person.rank, person.name) for person in by_name(club).values()] == [(1, "Anna"), (1, "Cem"), (3, "Ben")]


def test_feats_luck_and_skill_add_up_over_the_reviewed_games():
    club = Book()
    club.log(played(thrown=True, feats={"Ben": {"schock-aus": 2}}), played(number=2, thrown=True))
    club.log(played(number=3, feats={"Ben": {"schock-aus": 1, "five-of-a-kind": 1}}))
    club.log(Reviewed(1, [Share(luck=0.25, mistakes=0.125), Share(luck=-0.25, mistakes=0)], estimate=True))
    table, people = standings(club, Period()), by_name(club)
    assert (table.unreviewed, table.estimate) == (1, True)
    assert people["Ben"].feats == {"schock-aus": 3, "five-of-a-kind": 1}
    assert [(p.reviewed, p.luck, p.skill) for p in (people["Anna"], people["Ben"])] == [
        (1, -0.25, -0.125),
        (1, 0.25, 0),
    ]


def test_a_review_stops_counting_when_the_result_no_longer_is_its_game():
    club = Book()
    club.log(played(thrown=True), Reviewed(1, [Share(0.5, 0), Share(-0.5, 0)]))
    club.correct(1, night=date(2026, 4, 1), players=["Ben", "Anna"])
    assert by_name(club)["Anna"].luck == -0.5
    club.correct(1, loser="Ben")
    assert by_name(club)["Anna"].luck is None


def test_a_night_is_charted_game_by_game():
    club = Book()
    club.enter("Anna, Ben", "Anna")
    club.enter("Anna, Cem", "Anna")
    chart = standings(club, Period()).chart
    assert chart.games == [1, 2]
    assert {line.name: line.spared for line in chart.lines} == {"Anna": [-0.5, -1], "Ben": [0.5, 0.5], "Cem": [0, 0.5]}


def test_an_empty_period_has_empty_standings():
    table = standings(Book(), Period())
    assert (table.games, table.people, table.chart.lines) == (0, [], [])


@pytest.mark.parametrize("seed", range(3))
def test_the_standings_agree_with_counting_by_hand(seed):
    chance, club, games = random.Random(seed), Book(), []
    for _ in range(600):
        night = date(2025, 1, 1) + timedelta(chance.randrange(200))
        players = chance.sample("ABCDEFG", chance.randint(2, 6))
        games.append((night, players, chance.choice(players)))
        club.enter(players, games[-1][2], str(night))
    for number in sorted(chance.sample(range(600), 40), reverse=True):
        club.correct(number + 1, struck=True)
        del games[number]
    period = Period(date(2025, 2, 1), date(2025, 6, 30))
    games = sorted((game for game in games if period.first <= game[0] <= period.last), key=lambda game: game[0])
    table = standings(club, period)

    assert (table.games, table.nights) == (len(games), len({night for night, *_ in games}))
    assert len(table.chart.games) == CHART_POINTS
    for person in table.people:
        own = [(len(players), loser == person.name) for _, players, loser in games if person.name in players]
        runs = [len(list(run)) * (-1 if lost else 1) for lost, run in groupby(lost for _, lost in own)]
        assert (person.games, person.losses) == (len(own), sum(lost for _, lost in own))
        assert person.expected == pytest.approx(float(sum(Fraction(1, size) for size, _ in own)), abs=1e-6)
        assert (person.streak, person.longest_safe, person.longest_losing) == (runs[-1], max(runs), -min(runs))
        line = next(line for line in table.chart.lines if line.name == person.name)
        assert line.spared[-1] == pytest.approx(person.spared, abs=0.0051)
