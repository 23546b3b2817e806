"""Whoever asks gets a silent phone's place, unless the table answers; and that phone can take it back."""

import pytest

from dicecup.errors import DicecupError
from dicecup.table import claims
from dicecup.table.due import resumed
from dicecup.table.events import Amended
from dicecup.table.fair import commitment_to
from dicecup.table.seating import seat_bot
from dicecup.table.state import SLEEPS_AFTER
from tests.support.pure_table import QUICK, PureTable


def ask(table, by, seat=None, keeps_the_club=False):
    event = claims.ask(table.state, seat, table.sender(by), keeps_the_club)
    return event and table.enact(event, by)


def get(table, by, seat=None, **more):
    table.now = ask(table, by, seat, **more).claim.at
    table.enact(claims.granted(table.state, table.sender(None)))


def holders(table):
    return table.state.table.host, [seat.key for seat in table.state.table.seats]


def on_one_phone(**settings):
    table = PureTable(**QUICK | settings)
    for name in "Anna", "Ben":
        table.join(name, "host")
    table.do("start", seat=1)
    return table


@pytest.fixture
def table():
    """Joe and Kim play on their own phones, and Late has only just sat down."""
    table = PureTable("Joe", "Kim", **QUICK)
    table.do("start", seat=1)
    table.join("Late")
    return table


@pytest.mark.parametrize(("locked", "wait"), [(False, 120), (True, 900)])
def test_a_new_phone_carries_on_for_the_one_that_held_all_names(locked, wait):
    table = on_one_phone(locked=locked)
    assert ask(table, "new", 2).claim.new_phone
    assert table.refusal("call 221 in 1", "new") == "not-at-this-table"
    assert ask(table, "new", 2) is None
    assert table.view.claim.at == wait
    assert resumed(table.state, since=5000, pace=1.0).table.claim.at == 5000 + wait
    table.enact(claims.granted(table.state, table.sender(None)))
    assert holders(table) == ("new", ["new", "new"])
    assert ask(table, "new", 2) is None
    table.do("call 221 in 1", "new")
    assert table.do("abandon", "new").over


def test_a_new_phone_gets_no_more_than_the_old_one_held(table):
    get(table, "new", 2)
    assert holders(table) == ("host", ["Joe", "new", "Late"])


@pytest.mark.parametrize(("by", "seat"), [("new", 1), ("Late", 1), ("Late", None), ("Kim", 1)])
@pytest.mark.parametrize("answer", [("reopen", "host"), ("reopen", "Joe"), ("call 221 in 1", "Joe")])
def test_a_table_in_use_is_not_taken(table, by, seat, answer):
    assert ask(table, by, seat).claim.at == 120
    assert table.do(*answer).claim is None


def test_the_next_game_answers_a_newcomer(table):
    table.do("abandon")
    ask(table, "new", 1)
    assert table.do("start", "Kim").claim is None


def test_only_what_the_host_does_answers_a_player(table):
    table.connected = {"host"}
    assert table.do("take-over", "Kim").claim.at == 20
    table.do("call 221 in 1", "Joe")
    table.do("call 653 in 1", "Joe")
    assert table.do("shake", commitment=commitment_to(table.state.table.seed), randomness="00").claim
    assert table.do("start", "Joe").claim
    assert table.do("reopen").claim is None


def test_a_stranger_earns_nothing_by_starting_a_game_beside_the_hosts_open_page(table):
    table.connected = {"host"}
    table.do("abandon")
    table.do("start", "Late")
    assert table.refusal("take-over", "Late") == "play-first"


def test_a_stranger_neither_holds_up_a_players_claim_nor_overtakes_it(table):
    ask(table, "new", 1)
    assert table.do("take-over", "Kim").claim.seat == 2
    with pytest.raises(DicecupError, match="claim-pending"):
        ask(table, "new", 1)


def test_a_stranger_uses_up_nobodys_allowance(table):
    ask(table, "new", 1)
    assert table.state.asides == {3: 1, -1: 1}


def test_the_phone_in_the_pocket_takes_all_back_whatever_the_stranger_did():
    table = on_one_phone()
    get(table, "stranger", 1)
    get(table, "accomplice", 1)
    table.join("Third")
    table.do("hand-over", "accomplice", seat=3)
    with pytest.raises(DicecupError, match="host-may-return"):
        claims.require_settled(table.state.table, table.sender("Third"))
    ask(table, "host")
    assert holders(table) == ("host", ["host", "host", "Third"])
    assert table.state.table.replaced == ()


def test_each_takes_back_their_own(table):
    get(table, "stranger", 2)
    get(table, "stranger")
    ask(table, "Kim")
    assert holders(table) == ("stranger", ["Joe", "Kim", "Late"])
    table.do("reopen", "Kim")
    ask(table, "host")
    assert holders(table) == ("host", ["Joe", "Kim", "Late"])


def test_after_twelve_hours_a_place_is_gone_for_good():
    table = on_one_phone()
    get(table, "new", 1)
    table.now += SLEEPS_AFTER
    claims.require_settled(table.state.table, table.sender("new"))
    with pytest.raises(DicecupError, match="not-at-this-table"):
        ask(table, "host")


def test_a_sleeping_table_is_nobodys_to_take(table):
    table.now += SLEEPS_AFTER
    with pytest.raises(DicecupError, match="table-asleep"):
        ask(table, "new", 1)
    assert ask(table, "Late").claim


def test_a_bot_has_no_phone():
    table = PureTable("Joe")
    table.enact(Amended((seat_bot(table.state, None, "easy", table.sender("host")),)))
    with pytest.raises(DicecupError, match="seat-is-a-bot"):
        ask(table, "new", 2)
