import json
import subprocess
import sys
from dataclasses import asdict

import pytest

from dicecup.solver import is_solved, odds, solve
from dicecup.solver.catalogue import model_for
from tests.support.positions import erratic, played, positions, table
from tests.support.records import bar_dice, schock

GAMES = ["bar-dice", "schock"]


def rolled_off(game, *faces):
    for face in faces:
        game = game.play("roll", [face])
    return game


@pytest.mark.parametrize("game", GAMES)
def test_before_the_roll_off_all_are_equal(game):
    answer = odds(table(game, 3, first=None))
    assert list(answer.lose.values()) == pytest.approx([1 / 3] * 3)
    assert [(each.move, each.lose) for each in answer.moves] == [("roll", answer.lose["P0"])]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("faces", [(), (1,), (4,), (6,), (3, 3), (2, 5), (6, 1), (5, 2, 5), (5, 2, 5, 3), (1, 1, 1)])
def test_a_position_in_the_roll_off_is_the_average_of_its_six_throws(game, faces):
    position = rolled_off(table(game, 3, first=None), *faces)
    following = [odds(rolled_off(position, face)).lose for face in range(1, 7)]
    average = {name: sum(lose[name] for lose in following) / 6 for name in position.players}
    assert odds(position).lose == pytest.approx(average, abs=1e-12)


def test_the_winner_of_the_roll_off_has_the_openers_chance():
    lose = odds(rolled_off(table("bar-dice", 3, first=None), 2, 6, 3)).lose
    assert lose == pytest.approx({"P1": 0.283340, "P2": 0.335913, "P0": 0.380748}, abs=5e-7)


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_has_its_result_and_no_moves(game):
    end = played(table(game, 7), erratic(1), 1)
    lose = {name: float(name == end.loser) for name in end.players}
    assert asdict(odds(end)) == {"method": "exact", "lose": lose, "moves": [], "why": None}


@pytest.mark.parametrize(("game", "rules"), [("bar-dice", "classic"), ("schock", "stammtisch")])
def test_every_legal_move_is_listed_best_first_in_plain_json(game, rules):
    for position in positions(table(game, 2, rules, first=None), erratic(2), 2):
        answer = json.loads(json.dumps(asdict(odds(position))))
        losses = [each["lose"] for each in answer["moves"]]
        assert sorted(each["move"] for each in answer["moves"]) == sorted(position.legal)
        assert losses == sorted(losses)
        assert position.over or losses[0] == answer["lose"][position.to_move]
        assert all(0 <= chance <= 1 for chance in answer["lose"].values())


def test_of_equal_moves_standing_comes_first():
    # Both keeps make a hand that leads whatever falls, and nobody throws after Kim.
    moves = odds(bar_dice("Joe: 25 all day", "Kim: 11166 ?", players="Joe, Kim")).moves
    assert moves[0].move == "stand"
    assert moves[1].lose == pytest.approx(moves[0].lose, abs=1e-12)


def test_of_equal_keeps_more_dice_come_first_and_then_lower_ones():
    hopeless = bar_dice("Joe: 56 in 1", "Kim: 11223 ?", players="Joe, Kim", limit="none")
    moves = [each.move.removeprefix("keep ") for each in odds(hopeless).moves]
    assert moves == ["1122", "1123", "1223", "112", "113", "122", "123", "11", "12", "13", "1", "roll"]


def test_of_equal_throws_the_uncovered_one_comes_first(monkeypatch):
    game = schock("Anna: 246 ?", players="Anna, Ben", cover="choice")
    model = model_for(game.rules, 2)
    monkeypatch.setattr(model, "is_solved", lambda: True)
    monkeypatch.setattr(model, "chances", lambda game: dict.fromkeys(reversed(game.legal), (0.5, 0.5)))
    assert [each.move for each in odds(game).moves] == ["stand", "roll", "roll covered"]


@pytest.mark.parametrize(
    "game",
    [
        table("bar-dice", 6, final=5, point_lock="on"),
        table("schock", 2, tokens=4, jule="on", street="built"),
        table("ship-captain-crew", 6, final=5, cargo="either"),
        table("threes", 5, final=1, moon="off"),
    ],
    ids=lambda game: game.rules.game,
)
def test_an_unsolved_table_is_estimated_until_someone_waits_for_it(game):
    players, told = len(game.players), []
    rough = odds(game, wait=False)
    assert rough.method == "estimate"
    assert not is_solved(game.rules, players)
    solve(game.rules, players, told.append)
    assert told == sorted(told) and 0 <= told[0] < told[-1] <= 1
    exact = odds(game, wait=False)
    assert exact.method == "exact"
    assert rough.lose == pytest.approx(exact.lose, abs=0.03)
    model_for.cache_clear()
    assert is_solved(game.rules, players), "another process would find it on disk"


def test_the_simple_bots_do_not_bring_numpy():
    script = """
import sys
from dicecup.solver import BOTS
from dicecup.games.dice import Cup
from dicecup.games.game import new_game
for name in "bar-dice", "schock":
    game = new_game(name, ["a", "b"])
    while not game.over:
        game = game.play(BOTS["easy" if game.to_move == "a" else "regular"](game), Cup(len(game.steps)))
print({"numpy", "numba"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
