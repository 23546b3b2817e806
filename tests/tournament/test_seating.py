import hashlib
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecup.tournament.seating import seat


def seatings(players, size, rounds, seed):
    drawn = []
    for _ in range(rounds):
        drawn.append(seat(range(players), size, drawn, str(seed)))
    return drawn


def meetings(drawn):
    return Counter(pair for tables in drawn for table in tables for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(40, 4, 3), (48, 6, 3), (36, 6, 3), (47, 6, 3), (22, 4, 3), (60, 6, 4), (16, 4, 5), (25, 5, 6), (36, 4, 9)],
)
def test_nobody_meets_twice(players, size, rounds):
    assert {max(meetings(seatings(players, size, rounds, seed)).values()) for seed in range(20)} == {1}


@pytest.mark.parametrize(("players", "size", "fewest"), [(8, 4, 4), (12, 4, 3), (18, 6, 9), (24, 6, 8)])
def test_where_people_must_meet_again_no_more_do_than_must(players, size, fewest):
    """Each table of the second round takes as evenly as it can from those of the first."""
    for seed in range(3):
        assert sum(times - 1 for times in meetings(seatings(players, size, 2, seed)).values()) == fewest


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(2, 90), st.integers(2, 8), st.integers(1, 5), st.integers())
def test_tables_are_even_and_the_short_ones_are_shared_out(players, size, rounds, seed):
    short = Counter(dict.fromkeys(range(players), 0))
    for tables in seatings(players, size, rounds, seed):
        assert sorted(player for table in tables for player in table) == list(range(players))
        full, least = len(tables[0]), len(tables[-1])
        assert max(2, full - 1) <= least <= full <= max(size, 3)
        short.update(player for table in tables if len(table) < full for player in table)
        assert max(short.values()) - min(short.values()) <= 1


def test_a_newcomer_owes_no_turns_at_the_short_tables_for_the_rounds_that_they_missed():
    earlier = [[[0, 1, 2, 3], [4, 5, 6]]]
    for seed in range(20):
        assert 7 in seat([0, 1, 2, 3, 4, 5, 7], 4, earlier, str(seed))[0]


def test_the_place_in_the_list_of_names_gives_no_one_the_short_table():
    short = Counter(player for seed in range(700) for player in seat(range(7), 4, [], str(seed))[1])
    assert 250 < min(short.values()) <= max(short.values()) < 350


def test_a_seed_gives_the_same_draw_on_every_python():
    drawn = [seatings(43, 6, 3, "anchor"), seatings(16, 4, 3, "anchor")]
    assert hashlib.sha256(repr(drawn).encode()).hexdigest()[:16] == "fe7031cdba3ecdf6"
