import random

import msgspec
import pytest
from msgspec.structs import replace

from dicecup.errors import DicecupError
from dicecup.table import fold, seating, tally
from dicecup.table.events import Checkpoint, Logged, Rebooked
from dicecup.table.make_view import view_of
from dicecup.table.results import club_news
from tests.support.pure_table import QUICK, PureTable

ANNA, BEN, CLEO = 1, 2, 3


def tallying(**settings):
    return PureTable("Anna", "Ben", "Cleo", **{"game": "schock", "rules": "stammtisch", "dice": "tally"} | settings)


def lose(table, *seats):
    return [table.do("lost", seat=seat) for seat in seats][-1]


def reloaded(table):
    """As a server loads it: from the stored bytes, and only since the last checkpoint."""
    log = msgspec.json.decode(msgspec.json.encode(table.log), type=list[Logged])
    start = max(at for at, logged in enumerate(log) if isinstance(logged.event, Checkpoint))
    state = fold.opened(log[start], start + 1)
    for logged in log[start + 1 :]:
        state = fold.after(state, logged)
    return state


def test_two_lost_halves_end_the_game():
    table = tallying()
    view = lose(table, BEN)
    assert (view.over, view.to_move, view.legal, view.game.score.stage) == (False, None, (), "half.2")
    view = lose(table, BEN)
    assert (view.over, view.loser, view.game.tally.halves, table.owed) == (True, "Ben", (1, 1), {"Ben": 1})


def test_only_the_two_who_lost_a_half_can_lose_the_final():
    table = tallying()
    game = lose(table, CLEO, ANNA).game
    assert (game.score.stage, game.order) == ("final", (0, 2))
    assert table.refusal("lost", seat=BEN) == "not-in-the-final"
    table.do("feat", seat=BEN)
    assert lose(table, CLEO).loser == "Cleo"
    [(_, news)] = club_news(table.state, table.log[-1])
    assert (news["halves"], news["feats"]) == (["Cleo", "Anna"], {"Ben": {"schock-aus": 1}})
    assert (news["record"], news["thrown"]) == ("", False)


@pytest.mark.parametrize(("game", "feat"), [("schock", "schock-aus"), ("bar-dice", "five-of-a-kind")])
def test_without_halves_one_loss_is_the_game(game, feat):
    table = tallying(game=game, rules="classic")
    table.do("feat", seat=ANNA)
    assert lose(table, BEN, CLEO).game.number == 2
    assert table.owed == {"Ben": 1, "Cleo": 1}
    assert [(each.result.halves, each.result.feats) for each in table.log if each.result] == [
        ((), ((0, feat),)),
        ((), ()),
    ]


@pytest.mark.parametrize("losers", [("Anna", "Anna"), ("Anna", "Ben", "Anna"), ("Ben", "Anna", "Anna")])
def test_a_refereed_game_tells_its_halves_too(losers):
    table = PureTable("Anna", "Ben", game="schock", house={"tokens": 1, "halves": 2}, dice="real")
    table.do("start", seat=ANNA)
    for loser in losers:
        for _ in range(2):
            table.do("call 221 in 1" if table.view.to_move == loser else "call 653 in 1")
    [(_, news)] = club_news(table.state, table.log[-1])
    assert news["halves"] == list(losers[:2])


def test_a_schock_aus_with_a_price_is_still_a_feat_and_a_high_221_is_none():
    house = {"tokens": 7, "aus": 7, "high-221": 9, "loading": "stack"}
    tallied, refereed = (tallying(rules="classic", house=house, dice=dice) for dice in ("tally", "real"))
    tallied.do("feat", seat=ANNA)
    lose(tallied, CLEO)
    for move in ("start", "call 111 in 1", "call 221 in 1", "call 653 in 1"):
        refereed.do(move)
    for table in (tallied, refereed):
        [(_, news)] = club_news(table.state, table.log[-1])
        assert (news["loser"], news["feats"]) == ("Cleo", {"Anna": {"schock-aus": 1}})


def test_a_feat_that_names_the_game_just_ended_counts_in_it_and_is_undone_alone():
    table = tallying()
    lose(table, BEN, BEN)
    table.do("bought", number=1)
    table.now += tally.JUST_ENDED - 1
    view = table.do("feat", seat=ANNA, number=1)
    assert (view.game.number, view.loser, table.log[-1].result.feats) == (1, "Ben", ((0, "schock-aus"),))
    view = table.do("undo")
    assert (view.loser, view.game.bought, table.log[-1].result.feats) == ("Ben", True, ())
    assert [(game.loser, game.bought) for game in table.tab.games] == [("Ben", True)]


@pytest.mark.parametrize(("number", "seconds"), [(None, 0), (2, 0), (1, tally.JUST_ENDED)])
def test_any_other_feat_between_games_starts_the_next(number, seconds):
    table = tallying()
    lose(table, BEN, BEN)
    table.now += seconds
    view = table.do("feat", seat=ANNA, number=number)
    assert (view.game.number, view.over) == (2, False)


def test_a_refereed_game_takes_no_late_feat():
    table = PureTable("Anna", "Ben", **QUICK)
    table.lose("Ben")
    table.set(dice="tally")
    assert table.do("feat", seat=ANNA, number=1).game.number == 2


def test_the_next_game_deals_in_whoever_is_there_by_then():
    table = tallying()
    lose(table, ANNA)
    dora = table.join("Dora")
    assert table.refusal("lost", seat=dora) == "not-in-the-game"
    assert table.refusal("lost", "Dora", seat=ANNA) == "players-only"
    lose(table, ANNA)
    table.do("sit-out", "Ben", seat=BEN)
    assert table.refusal("lost", seat=BEN) == "not-in-the-game"
    assert table.refusal("lost", "Ben", seat=ANNA) == "players-only"
    assert table.do("lost", "Dora", seat=dora).game.players == ("Anna", "Cleo", "Dora")


def test_two_phones_that_enter_the_same_loss_make_one():
    table = tallying()
    for _ in range(3):
        seen = table.state.version
        table.do("lost", "Anna", seat=BEN, version=seen)
        assert table.refusal("lost", "Cleo", seat=BEN, version=seen) == "moved-on"


@pytest.mark.parametrize(("rules", "game"), [("stammtisch", (ANNA, ANNA)), ("classic", (ANNA,))])
def test_undo_goes_back_across_a_start_that_an_entry_made(rules, game):
    table = tallying(rules=rules)
    lose(table, *game, BEN)
    table.do("bought", number=1)
    table.do("rename", seat=ANNA, name="Anne")
    view = table.do("undo")
    assert (view.game.number, view.loser, view.game.bought, table.owed) == (1, "Anne", True, {})
    assert len(table.tab.games) == 1
    assert not table.do("undo").over
    assert table.tab.games == []
    assert lose(table, BEN).game.number == 1


def test_undo_stops_at_a_start_that_was_asked_for():
    table = tallying()
    lose(table, ANNA, ANNA)
    table.do("start")
    lose(table, BEN)
    assert table.do("undo").game.number == 2
    assert table.refusal("undo") == "nothing-to-undo"


def test_undo_cannot_wipe_what_the_club_corrected_in_the_game_before():
    table = tallying()
    lose(table, ANNA, ANNA, BEN)
    table.enact(Rebooked(1, struck=False, loser=2))
    table.do("undo")
    assert table.refusal("undo") == "corrected-in-the-club"


def test_a_corrected_loser_is_shown_also_after_an_undo_has_gone_back_to_that_game():
    table = tallying()
    table.do("for-the-house", seat=CLEO)
    lose(table, ANNA, ANNA)
    corrected = table.enact(Rebooked(1, struck=False, loser=2))
    lose(table, BEN)
    for view in (corrected, table.do("undo")):
        assert (view.loser, view.game.player, view.game.on_the_house) == ("Cleo", 2, True)


def test_the_game_before_as_release_1_1_0_stored_it_is_still_on_the_house():
    table = tallying()
    lose(table, ANNA, ANNA, BEN)
    start = table.log[-2]
    earlier = replace(start.event.earlier, loser=None, on_the_house=True)
    match = fold.opened(replace(start, event=replace(start.event, earlier=earlier)), 1).match.earlier
    assert (match.loser, match.on_the_house) == (0, True)


def test_there_is_no_going_back_to_a_game_whose_player_has_gone():
    table = tallying()
    lose(table, ANNA, ANNA)
    table.do("leave", "Cleo", seat=CLEO)
    lose(table, BEN)
    assert (table.do("undo").game.number, table.owed) == (2, {"Anna": 1})


def test_a_tally_has_no_dice_and_no_bots(monkeypatch):
    table = tallying()
    table.do("start")
    assert table.refusal("roll", dice=[3]) == "results-only"
    assert table.refusal("stand-in", seat=ANNA) == "bots-need-virtual-dice"
    with pytest.raises(DicecupError, match=r"[Bb]ots"):
        seating.seat_bot(table.state, None, "easy", table.sender("host"))
    assert table.refusal("lost") == "field-needed"
    assert table.refusal("lost", seat=9) == "no-such-seat"
    monkeypatch.setattr(tally, "MAX_FEATS", 1)
    assert [table.refusal("feat", seat=ANNA) for _ in range(2)] == [None, "too-many-feats"]
    assert tallying(dice="real").refusal("lost", seat=ANNA) == "tally-only"


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_entered_the_table_loads_as_it_was_and_the_tab_has_every_ended_game(seed):
    chance, table = random.Random(seed), tallying(rules=("stammtisch", "classic")[seed % 2])
    moves = ["lost"] * 8 + ["undo"] * 6 + ["feat", "start", "abandon", "bought", "strike", "sit-out", "sit-in"]
    for step in range(150):
        seat = chance.choice(table.state.table.seats).id
        if step % 30 == 29:
            table.refusal("leave", seat=seat)
            table.join(f"Guest {step}")
        latest = table.view.game.number if table.view.game else 0
        table.refusal(chance.choice(moves), seat=seat, number=latest - chance.randrange(2))
        view = table.view
        assert view_of(reloaded(table)) == view
        ended = view.game.number - (not view.over) if view.game else 0
        assert [game.number for game in table.tab.games] == list(range(1, ended + 1))
        if view.loser:
            last = table.tab.games[-1]
            assert (last.loser, last.bought, last.struck) == (view.loser, view.game.bought, view.game.struck)
