"""P1 to P3 and T1 to T3, and what these games need of the shared parts that Bar Dice and Schock do not."""

from functools import cache

import pytest

from dicecup import new_game, read_record, write_record
from dicecup.cli.terminal.typed import read_move
from dicecup.games.turn import NEW_TURN
from dicecup.record.header import game_named
from tests.support.pure_table import PureTable
from tests.support.records import refused
from tests.support.terminal import dicecup

SHIP, THREES = "ship-captain-crew", "threes"


def record(game, *turns):
    return "\n".join([f"game = {game}", "players = Anna, Ben", "first = Anna", "", *turns]) + "\n"


def after(game, *turns):
    return read_record(record(game, *turns)).game


def least_mean(rules, cost):
    """Of a turn played only to make `cost` of its hand small."""

    @cache
    def throwing(kept, throws):
        falls = rules.after_keeping(kept, throws)
        return sum(ways * lying(turn) for turn, ways in falls.items()) / sum(falls.values())

    def lying(turn):
        keeps = rules.keeps(turn) if turn.throws < rules.longest(turn) else ()
        return min([cost(rules.hand(turn)), *(throwing(kept, turn.throws + 1) for kept in keeps)])

    return throwing(NEW_TURN.kept, 1)


def test_figures_that_were_worked_out_apart():
    ship = new_game(SHIP, ["Anna", "Ben"]).referee.turn
    assert sum(ways for turn, ways in ship.after_keeping((), 1).items() if ship.hand(turn)) == 1230
    assert 1 - least_mean(ship, lambda hand: hand is None) == pytest.approx(0.539975, abs=5e-7)
    threes = new_game(THREES, ["Anna", "Ben"], house={"moon": "off"}).referee.turn
    assert least_mean(threes, lambda hand: int(hand.removeprefix("total-"))) == pytest.approx(6.253979, abs=5e-7)


@pytest.mark.parametrize(
    ("game", "typed", "written", "hand", "throws"),
    [
        (SHIP, "Cargo 10", "cargo-10", "cargo-10", 3),
        (SHIP, "cargo-10 in two", "cargo-10 in 2", "cargo-10", 2),
        (SHIP, "12236, 12566, 45566", "12236 keep 6, 12566 keep 56, 45566", "cargo-11", 3),
        (SHIP, "Ladung zehn!", "cargo-10", "cargo-10", 3),
        (THREES, "der Mond", "moon", "moon", 5),
        (THREES, "total 9", "total-9", "total-9", 5),
        (THREES, "9 in four", "total-9 in 4", "total-9", 4),
        (THREES, "total 21 im Fünften", "total-21 in 5", "total-21", 5),
        (THREES, "moon all day", "moon in 5", "moon", 5),
        (THREES, "12336 keep 1233, 12331", "12336 keep 1233, 11233", "total-4", 2),
    ],
)
def test_a_turn_as_it_is_typed_and_written(game, typed, written, hand, throws):
    played = after(game, f"Anna: {typed}")
    assert [(turn.hand, turn.throws) for turn in played.turns] == [(hand, throws)]
    assert write_record(played) == record(game, f"Anna: {written}")


@pytest.mark.parametrize(
    ("game", "turns", "code"),
    [
        (SHIP, ["Anna: cargo 13"], "unknown-hand"),
        (SHIP, ["Anna: cargo 8 in 4"], "over-the-limit"),
        (SHIP, ["Anna: cargo 8", "Ben: cargo 7 in 1"], "may-not-stand"),
        (SHIP, ["Anna: 12236 keep none, 11111"], "keep-all-aboard"),
        (SHIP, ["Anna: 12235 keep 5, 11115"], "keep-ship-first"),
        (THREES, ["Anna: 12456, 12456"], "keep-one-more"),
        (THREES, ["Anna: 12336 keep 1233, 12331, 12333"], "over-the-limit"),
    ],
)
def test_what_is_refused(game, turns, code):
    with refused(code):
        after(game, *turns)


def test_a_title_between_two_games_is_no_call():
    game = record(SHIP, "Anna: cargo 8")
    with refused("record-second-game"):
        read_record(f"{game}Game 2\n{game}")


def test_less_is_better_and_throws_do_not_break_a_tie():
    assert after(THREES, "Anna: total 10", "Ben: total 9").rounds[0].winner == 1
    assert after(THREES, "Anna: total 9 in 1", "Ben: total 9 in 4").rounds[0].winner is None


def test_a_turn_has_five_throws_but_fewer_as_more_dice_are_kept():
    game = after(THREES).play("roll", [1, 2, 3, 3, 6])
    assert (game.throw_limit, game.play("keep 133", [5, 6]).throw_limit) == (5, 3)
    for kept in ("3", "33", "133", "1233"):
        game = game.play(f"keep {kept}", [1, 2, 3, 3, 6])
    assert (game.to_move, game.turns[0].throws) == ("Ben", 5)


def test_dice_that_must_be_kept_need_no_typing():
    assert read_move(after(SHIP, "Anna: 12256 ?"), "134", real=True) == ("keep 56", (1, 3, 4))


@pytest.mark.parametrize(
    ("game", "dice", "keep_more", "must_keep", "unkeepable"),
    [
        (SHIP, [1, 2, 4, 6, 6], "keep-all-aboard", (6,), dict.fromkeys((1, 2, 4), "keep-ship-first")),
        (THREES, [1, 2, 4, 6, 6], "keep-one-more", (), {}),
        ("bar-dice", [1, 2, 4, 6, 6], None, (), {}),
    ],
)
def test_the_view_says_what_must_be_kept(game, dice, keep_more, must_keep, unkeepable):
    table = PureTable("Anna", "Ben", game=game, dice="real")
    table.do("start", seat=table.seat("Anna").id)
    turn = table.do("roll", dice=dice).game.turn
    assert (turn.keep_more, turn.must_keep, turn.unkeepable) == (keep_more, must_keep, unkeepable)


def test_the_terminal_shows_a_hand_without_its_throws():
    shown = dicecup("replay", "-", "--lang", "de", typed=record(SHIP, "Anna: cargo 10", "Ben: nothing")).out
    assert "  Anna  Ladung 10\n" in shown


def test_a_game_says_what_else_it_is_typed_as():
    assert game_named("Ship, Captain, Crew") == game_named("6-5-4") == game_named("Ship Captain Crew") == SHIP


def test_p2_one_die_of_the_cargo_may_be_kept_only_by_house_rule():
    moves = [after(SHIP, *house, "Anna: 65461 ?").legal for house in ([], ["cargo = either"])]
    assert moves == [("stand", "keep 456"), ("stand", "keep 456", "keep 1456", "keep 4566")]


def test_p3_a_quick_lead_limits_nobody_and_a_level_hand_stands_only_where_ties_are_played_again():
    level = [after(SHIP, *house, "Anna: 65423", "Ben: 65414 ?") for house in ([], ["ties = earlier"])]
    assert [(game.throw_limit, "stand" in game.legal) for game in level] == [(3, True), (3, False)]


def test_t1_five_sixes_are_the_best_hand_or_the_worst():
    rounds = [after(THREES, *house, "Anna: 66666", "Ben: 33333").rounds[0] for house in ([], ["moon = off"])]
    assert [(each.turns[0].hand, each.winner) for each in rounds] == [("moon", 0), ("total-30", 1)]


@pytest.mark.parametrize(("game", "typed", "hand"), [(SHIP, "8", "cargo-8"), (THREES, "12", "total-12")])
def test_a_bare_figure_is_a_call_as_no_throw_has_so_few_dice(game, typed, hand):
    assert after(game, f"Anna: {typed}").turns[0].hand == hand
