"""Who is dealt in, and who is the host."""

import pytest

from dicecup.errors import DicecupError
from dicecup.table.due import due_move, resumed
from dicecup.table.people import PATIENCE
from tests.support.pure_table import QUICK, PureTable


@pytest.fixture
def table():
    return PureTable("Joe", "Kim", "Jim")


def test_start_deals_in_those_who_hold_no_socket_unless_it_names_them(table):
    assert table.do("start", "Joe").game.players == ("Joe", "Kim", "Jim")
    table.do("abandon")
    assert table.do("start", "Joe", without=[2]).game.players == ("Joe", "Jim")
    assert table.seat("Kim").sitting_out


def test_only_the_host_leaves_out_someone_who_is_there(table):
    table.connected = {"Joe", "Kim"}
    assert table.refusal("start", "Joe", without=[2]) == "seat-is-back"
    assert table.refusal("start", "Joe", without=[9]) == "no-such-seat"
    assert table.refusal("start", without=[1, 2]) == "too-few-players"
    assert table.do("start", without=[2]).game.players == ("Joe", "Jim")


def test_a_seat_is_idle_from_the_timers_move_to_its_own_next_one():
    table = PureTable("Joe", "Kim", "Jim", timer=5)
    table.connected = {"Joe", "Kim"}
    table.do("start", seat=1)
    assert [seat.idle for seat in table.wait_for_the_table().seats] == [True, False, False]
    assert table.view.to_move == "Joe"
    assert not table.do(table.view.legal[0], "Joe").seats[0].idle
    while not table.view.over:
        table.wait_for_the_table()
    assert table.do("start", "Kim", without=[1]).game.players == ("Kim", "Jim")


def test_after_an_outage_the_timer_and_a_claim_give_their_full_time():
    table = PureTable("Joe", "Kim", timer=30)
    table.do("start", seat=1)
    table.do("take-over", "Kim")
    assert due_move(table.state, 1.0).at == 30
    back = resumed(table.state, since=500, pace=1.0)
    assert (due_move(back, 1.0).at, back.table.claim.at) == (530, 500 + PATIENCE)
    assert resumed(table.state, since=0, pace=1.0) == table.state


@pytest.mark.parametrize("in_a_game", [False, True])
def test_a_host_who_gives_up_their_last_seat_gives_up_the_role(table, in_a_game):
    own, friend = table.join("Host", "host"), table.join("Friend", "host")
    if in_a_game:
        table.do("start")
    table.do("leave", seat=friend)
    assert table.state.table.host == "host"
    table.do("leave", seat=own)
    assert table.state.table.host == "Joe"
    assert table.refusal("take-over", "Joe") is None
    assert table.refusal("abandon") == "not-at-this-table"


def test_a_host_who_leaves_an_empty_table_or_removes_a_regular_stays_the_host():
    empty = PureTable()
    empty.do("leave", seat=empty.join("Host", "host"))
    club = PureTable("Kim", people={}, regulars=["Joe"])
    club.do("leave", seat=1)
    assert empty.state.table.host == club.state.table.host == "host"


@pytest.mark.parametrize(
    ("name", "alike"), [("O'Neil", "O’Neil"), ("O’Neil", "o´neil"), ("Anna-Lena", "Anna–Lena"), ('"Ace"', "„Ace“")]
)
def test_names_that_differ_by_a_keyboards_punctuation_are_one(name, alike):
    with pytest.raises(DicecupError, match="name-taken"):
        PureTable(name, alike)


def test_whoever_leaves_a_game_of_real_dice_is_thrown_for_and_can_lose():
    table = PureTable("Joe", "Kim", **QUICK)
    table.do("start", seat=1)
    joe, _ = table.do("leave", "Joe", seat=1).seats
    assert (joe.left, joe.stand_in, table.view.to_move) == (True, False, "Joe")
    table.do("call 221 in 1", "Kim")
    assert table.do("call 653 in 1", "Kim").loser == "Joe"
