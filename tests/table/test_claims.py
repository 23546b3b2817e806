"""Those whom the table knows can take over, and the code alone gives nothing."""

import pytest

from dicecup.errors import DicecupError
from dicecup.table import claims
from dicecup.table.events import Amended
from dicecup.table.fair import commitment_to
from dicecup.table.seating import seat_bot
from dicecup.table.state import SLEEPS_AFTER
from tests.support.pure_table import QUICK, PureTable


def ask(table, by, seat=None, keeps_the_club=False):
    event = claims.ask(table.state, seat, table.sender(by), keeps_the_club)
    return event and table.enact(event, by)


def take_over(table, by):
    table.now = table.do("take-over", by).claim.at
    table.enact(claims.granted(table.state, table.sender(None)))


def holders(table):
    return table.state.table.host, [seat.key for seat in table.state.table.seats]


def known(table):
    return [seat.name for seat in table.view.seats if seat.may_host]


def at_a_club(**settings):
    return PureTable(people={}, regulars=["Anna", "Ben"], **QUICK | settings)


@pytest.fixture
def table():
    """Joe and Kim play on their own phones, and Late has only just sat down. The host's page is open."""
    table = PureTable("Joe", "Kim", **QUICK)
    table.connected = {"host"}
    table.do("start", seat=1)
    table.join("Late")
    return table


def test_a_player_replaces_a_host_who_has_walked_off_with_the_page_open(table):
    take_over(table, "Kim")
    assert (table.now, table.state.table.host) == (20, "Kim")
    assert table.do("abandon", "Kim").over


def test_only_what_the_host_does_answers_a_player(table):
    table.do("take-over", "Kim")
    assert ask(table, "Kim") is None
    assert table.refusal("take-over", "Joe") == "claim-pending"
    table.do("call 221 in 1", "Joe")
    table.do("call 653 in 1", "Joe")
    assert table.do("shake", commitment=commitment_to(table.state.table.seed), randomness="00").claim
    assert table.do("start", "Joe").claim
    assert table.do("reopen").claim is None


@pytest.mark.parametrize("silence", [0, 3600, 2 * SLEEPS_AFTER])
@pytest.mark.parametrize(
    ("by", "seat", "refusal"),
    [
        ("stranger", None, "not-at-this-table"),
        ("stranger", 1, "seat-link-needed"),
        ("Late", None, "play-first"),
        ("Late", 1, "seat-link-needed"),
        ("Kim", 1, "seat-link-needed"),
    ],
)
def test_no_silence_gives_a_place_to_someone_with_only_the_code(table, silence, by, seat, refusal):
    table.now += silence
    with pytest.raises(DicecupError, match=refusal):
        ask(table, by, seat)


@pytest.mark.parametrize("connected", [set(), {"host"}])
def test_a_stranger_earns_nothing_in_the_lobby_or_by_playing_with_accomplices(connected):
    table = PureTable(**QUICK)
    table.connected = connected
    for name in "Stranger", "Accomplice":
        table.join(name)
    assert table.refusal("take-over", "Stranger") == "play-first"
    table.do("start", "Stranger", seat=1)
    table.do("call 221 in 1", "Stranger")
    assert table.do("call 653 in 1", "Accomplice").over
    assert table.refusal("take-over", "Stranger") == "play-first"


@pytest.mark.parametrize(("dice", "move"), [("real", "call 221 in 1"), ("tally", "feat")])
def test_the_table_knows_those_whom_its_own_people_play_with_whoever_started(dice, move):
    table = PureTable("Joe", "Kim", **QUICK | {"dice": dice})
    table.do("start", "Joe", seat=1)
    table.join("Late")
    assert known(table) == []
    table.do(move, seat=1)
    assert known(table) == ["Joe", "Kim"]
    table.do("abandon")
    table.do("start", "Kim", seat=1)
    assert known(table) == ["Joe", "Kim", "Late"]


def test_a_stranger_in_a_clubs_lobby_neither_starts_a_game_nor_inherits_the_table():
    table = at_a_club()
    table.connected = {"host"}
    table.join("Anna", "host")
    table.join("Ben", "stranger")
    assert table.refusal("take-over", "stranger") == "club-link-needed"
    assert table.refusal("start", "stranger") == "club-newcomer"
    table.do("leave", seat=1)
    assert table.state.table.host == "host"


@pytest.mark.parametrize(("dice", "move"), [("real", "call 221 in 1"), ("tally", "lost")])
def test_a_regulars_name_taken_in_mid_game_keeps_no_score_until_the_host_deals_it_in(dice, move):
    table = at_a_club(dice=dice)
    table.do("start", seat=1)
    table.join("Ben", "phone")
    table.do(move, seat=1)
    for tried in move, "undo":
        assert table.refusal(tried, "phone", seat=1) == "club-newcomer"
    assert table.refusal("take-over", "phone") == "club-link-needed"
    table.refusal("abandon")
    table.do("start", seat=1)
    table.do(move, "phone", seat=1)


def test_the_clubs_link_gives_a_new_phone_what_the_old_one_held_and_no_more():
    table = at_a_club()
    table.join("Cem")
    ask(table, "new", 3, keeps_the_club=True)
    assert holders(table) == ("host", ["host", "host", "new"])
    assert ask(table, "new", 3) is None
    ask(table, "new", keeps_the_club=True)
    assert holders(table) == ("new", ["host", "host", "new"])
    ask(table, "Cem")
    assert holders(table) == ("new", ["host", "host", "Cem"])
    ask(table, "host")
    assert holders(table) == ("host", ["host", "host", "Cem"])


def test_the_host_takes_the_role_back_through_however_many_hands_it_went(table):
    take_over(table, "Kim")
    take_over(table, "Joe")
    table.do("hand-over", "Joe", seat=3)
    with pytest.raises(DicecupError, match="host-may-return"):
        claims.require_settled(table.state.table, table.sender("Late"))
    ask(table, "host")
    assert (table.state.table.host, table.state.table.replaced) == ("host", ())


def test_after_twelve_hours_a_place_is_gone_for_good(table):
    take_over(table, "Kim")
    table.now += SLEEPS_AFTER
    claims.require_settled(table.state.table, table.sender("Kim"))
    with pytest.raises(DicecupError, match="not-at-this-table"):
        ask(table, "host")


def test_a_bot_has_no_phone():
    table = PureTable("Joe")
    table.enact(Amended((seat_bot(table.state, None, "easy", table.sender("host")),)))
    with pytest.raises(DicecupError, match="seat-is-a-bot"):
        ask(table, "new", 2, keeps_the_club=True)
