"""Keeping score of real dice, and the tab."""

import pytest

from dicecup import read_record
from dicecup.table import play
from tests.support.client import TableClient, ask, ok

JOE_WINS = ("56 in 1", "nothing")


@pytest.fixture
def table(server):
    table = TableClient(server, "Joe", "Kim", dice="real", house={"final": 1})
    table.start(first="Joe")
    return table


def test_any_player_or_the_host_enters_for_everyone_but_no_onlooker(table):
    ok(table.join("Late"))
    assert table.send("call 46 in 2", "Late").refusal == (403, "players-only")
    assert table.do("call 46 in 2", "Kim")["to_move"] == "Kim"
    assert table.do("call nothing", "host")["loser"] == "Kim"


def test_dice_go_in_as_a_record_lists_them(table):
    assert table.send("roll").refusal == (400, "dice-count")
    assert table.send("roll", dice=[1, 1, 3, 3, 7]).refusal == (400, "bad-face")
    table.do("roll", dice=[5, 1, 3, 1, 4])
    assert table.send("keep 11", dice=[1, 2, 3, 3, 6]).refusal == (400, "kept-die-missing")
    turn = table.do("keep 11", dice=[3, 3, 6])["game"]["turn"]
    assert (turn["dice"], turn["kept"], turn["hand"], turn["throws"]) == ([1, 1, 3, 3, 6], [1, 1], "43", 2)


def test_only_possible_calls_are_offered_and_none_is_a_legal_move(table):
    view = table.call("43 in 2")
    calls = {call["move"] for call in view["game"]["calls"]}
    assert view["legal"] == ["roll"]
    assert {"call nothing", "call 43 in 1", "call 25 in 2"} <= calls
    assert not {"call 42 in 1", "call 56 in 3", "call 22 in 2"} & calls


def test_the_view_says_which_dice_turn_and_why_others_cannot_be_kept(server):
    table = TableClient(server, "Anna", "Ben", game="schock", dice="real", house={"sixes": "on"})
    table.start(first="Anna")
    turn = table.do("roll", dice=[4, 6, 6])["game"]["turn"]
    assert (turn["turned"], turn["unkeepable"]) == ({"keep 1": [6, 6]}, {"4": "keep-only-ones"})
    table.do("keep 1", dice=[1, 5])
    game = table.do("stand")["game"]
    assert (game["to_beat"], game["at_stake"], game["turn"]["limit"]) == (0, 5, 2)


def test_undo_goes_back_through_the_ending_to_the_start_and_is_stored_as_a_correction(server, table):
    began = table.get()
    over = table.call(*JOE_WINS)
    assert [game["loser"] for game in table.get("/tab")["games"]] == ["Kim"]
    view = table.do("undo", "Kim")
    assert (view["over"], view["to_move"], view["game"]["undone"]["move"]) == (False, "Kim", "call nothing")
    assert table.get("/tab")["games"] == []
    server.restart()
    assert table.do("undo", "Joe")["version"] == over["version"] + 2
    assert table.send("undo").refusal == (400, "nothing-to-undo")
    assert table.get()["game"]["calls"] == began["game"]["calls"]
    assert table.call("25 in 1", "56 in 1")["loser"] == "Joe"
    assert read_record(table.get("/record")).game.loser == "Joe"


def test_the_next_game_ends_the_undoing_of_the_last(table):
    table.call(*JOE_WINS)
    table.start()
    assert table.send("undo").refusal == (400, "nothing-to-undo")


def test_a_roll_off_cannot_be_tied_for_ever(server, monkeypatch):
    monkeypatch.setattr(play, "MAX_ROLL_OFF", 4)
    table = TableClient(server, "Joe", "Kim", dice="real")
    table.start()
    assert [table.send("roll", dice=[6]).status for _ in range(5)] == [200] * 4 + [400]


def test_an_undo_keeps_a_new_name(table):
    table.call("56 in 1")
    table.do("rename", "Joe", seat=table.seats["Joe"], name="Joseph")
    assert table.do("undo")["to_move"] == "Joseph"


def test_the_tab_counts_games_losses_and_rounds_owed(table):
    table.call(*JOE_WINS)
    ok(table.join("Jim"))
    table.start(first="Jim")
    assert table.send("bought", number=2).refusal == (404, "no-such-game")
    table.call("56 in 1", "nothing", "nothing", *JOE_WINS)
    table.start()
    table.do("abandon")
    table.do("rename", "Kim", seat=table.seats["Kim"], name="Kimberly")
    table.do("bought", "Jim", number=1)
    tab = table.get("/tab")
    assert [tuple(line.values()) for line in tab["people"]] == [
        ("Joe", 2, 0, 0),
        ("Kimberly", 2, 2, 1),
        ("Jim", 1, 0, 0),
    ]
    assert [(game["loser"], game["bought"]) for game in tab["games"]] == [
        ("Kimberly", True),
        ("Kimberly", False),
        (None, False),
    ]
    table.do("not-bought", number=1)
    assert table.get("/tab")["people"][1]["owes"] == 2


def test_each_game_opens_its_record_and_review(table):
    assert ask(f"{table.url}/games/1/review").refusal == (400, "review-afterwards")
    table.call(*JOE_WINS)
    table.start()
    assert read_record(table.get("/games/1/record")).game.loser == "Kim"
    review = table.get("/games/1/review")
    assert (review["method"], [split["result"] for split in review["splits"]]) == ("exact", [0, 1])
    for number in ("0", "3", "x", "9" * 5000):
        assert ask(f"{table.url}/games/{number}/record").refusal == (404, "no-such-game")


def test_bots_and_real_dice_do_not_mix(server, table):
    assert table.join("Bot", "host", bot="easy").refusal == (400, "bots-need-virtual-dice")
    virtual = TableClient(server)
    ok(virtual.join("Bot", "host", bot="easy"))
    assert virtual.send("set", settings={"dice": "real"}).refusal == (400, "bots-need-virtual-dice")
