import random

import pytest

from dicecup.record import read_record
from dicecup.table.due import BOT_PAUSE, ROUND_PAUSE, TABLES_MOVE_PAUSE, due_move
from dicecup.table.events import Moved
from dicecup.table.fair import first_unfair_step
from dicecup.table.make_view import view_of
from dicecup.table.results import record_of
from tests.support.pure_table import QUICK, PureTable

NAMES = ("Anna", "Ben", "Cleo")


def opened_by_anna(**settings):
    table = PureTable(*NAMES, **{"game": "schock", "together": True} | settings)
    table.do("start", seat=1)
    return table


def all_covered():
    """Anna covers her first throw, and so everyone's."""
    table = opened_by_anna(house={"cover": "choice"})
    table.do("roll covered", "Anna")
    return table


def play_out(table, seed):
    """The same choices in the same positions, whoever makes the moves that hold none. Gives the count of commands."""
    view, commands = table.do("start"), 0
    while not view.over:
        choices = random.Random(f"{seed} {table.state.match.moves}")
        view, commands = table.do(choices.choice(view.legal), view.to_move), commands + 1
    return commands


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "rules",
    [
        {"game": "bar-dice"},
        {"game": "schock"},
        {"game": "schock", "rules": "stammtisch"},
        {"game": "schock", "house": {"cover": "choice"}},
        {"game": "schock", "house": {"cover": "free-last", "loading": "first-round", "opener": "after-loser"}},
        {"game": "schock", "house": {"cover": "third", "loading": "stack", "limit": "none"}},
    ],
)
def test_the_game_and_its_record_are_the_same_in_fewer_commands(rules, seed):
    alone, together = PureTable(*NAMES, **rules), PureTable(*NAMES, **rules, together=True)
    assert play_out(together, seed) < play_out(alone, seed)
    assert record_of(together.state.match) == record_of(alone.state.match)
    record = read_record(together.log[-1].result.record)
    assert first_unfair_step(record.game, record.proof) is None
    assert not any(logged.event.by for logged in alone.log if isinstance(logged.event, Moved))


def test_a_cup_that_its_player_may_cover_stays_down_until_they_choose():
    view = opened_by_anna(house={"cover": "free", "loading": "stack"}).do("roll", "Anna")
    assert (view.to_move, view.legal, view.game.cups_down) == ("Ben", ("roll", "roll covered"), (1, 2))


def test_the_roll_off_is_one_move_and_the_opener_throws_for_themselves():
    table = PureTable(*NAMES, game="schock", together=True)
    assert table.do("start").game.roll_off.throws == []
    game = table.do("roll", "Anna").game
    assert (game.phase, game.turn.throws, game.last.by, game.cups_down) == ("throw", 0, "table", ())


def test_a_cup_is_down_from_the_openers_throw_and_has_no_dice_until_its_turn():
    table = opened_by_anna()
    assert table.do("roll", "Anna").game.cups_down == (1, 2)
    assert table.state.match.throws == 1
    view = table.do("roll", "Anna")
    view = table.do("stand", "Anna")
    assert (view.to_move, view.game.turn.throws, view.game.cups_down) == ("Ben", 1, (2,))
    assert [view_of(state).game.table_moves for state in table.shown] == [True, False]


def test_one_cup_goes_round_in_bar_dice():
    table = opened_by_anna(game="bar-dice")
    while table.view.to_move == "Anna":
        view = table.do(table.view.legal[0], "Anna")
        assert view.game.cups_down == ()
    assert view.game.turn.throws == 0


def test_any_of_the_rounds_players_lifts_all_the_cups():
    table = all_covered()
    assert (table.view.game.phase, table.view.to_move) == ("lift", "Anna")
    table.join("Late")
    assert [table.refusal("lift", by) for by in ("Late", "host")] == ["not-your-turn"] * 2
    assert table.refusal("roll", "Cleo") == "lift-first"
    assert table.do("lift", "Cleo").game.round == 2
    assert [view_of(state).game.last.player for state in table.shown] == [0, 1, 2]


def test_without_together_each_lifts_their_own():
    table = all_covered()
    table.set(together=False)
    assert table.refusal("lift", "Cleo") == "not-your-turn"
    assert table.do("lift", "Anna").to_move == "Ben"
    assert table.set(together=True).game.round == 2


def test_a_neighbours_lift_does_not_send_a_stand_in_away():
    table = all_covered()
    table.do("stand-in", "Anna", seat=1)
    assert table.do("lift", "Ben").seats[0].stand_in


def test_someone_idle_stays_so_when_their_cup_is_raised():
    table = opened_by_anna(timer=30)
    table.do("roll", "Anna"), table.do("roll", "Anna"), table.do("stand", "Anna")
    table.wait_for_the_table()
    assert table.view.seats[1].idle
    # The timer that ran out for Ben is not Cleo's, though her dice are on the table.
    assert table.view.to_move == "Cleo"
    assert due_move(table.state, 1.0).at == table.now + TABLES_MOVE_PAUSE + 30
    while table.view.game.round == 1 or table.view.to_move != "Ben":
        table.do(table.view.legal[-1], table.view.to_move)
    assert table.view.seats[1].idle


def test_a_bot_waits_until_the_tables_moves_have_been_shown():
    table = all_covered()
    table.do("lift", "Ben")
    table.do("stand-in", seat=table.seat(table.view.to_move).id)
    assert due_move(table.state, 1.0).at == 2 * TABLES_MOVE_PAUSE + ROUND_PAUSE > BOT_PAUSE


def test_real_dice_are_never_thrown_by_the_table():
    table = PureTable(*NAMES, **QUICK, together=True)
    table.do("start")
    view = table.do("roll", dice=[4])
    assert (view.to_move, view.game.together) == ("Ben", False)


def test_the_loser_opens_the_next_game_if_the_table_wants_that():
    table = PureTable(*NAMES, **QUICK, loser_opens=True)
    assert table.do("start").game.phase == "roll-off"
    table.do("abandon")
    table.lose("Cleo")
    assert (table.do("start").game.phase, table.view.to_move) == ("throw", "Cleo")
    table.do("abandon")
    assert table.lose("Ben").loser == "Ben"
    assert table.do("start", without=[2]).game.phase == "roll-off"
