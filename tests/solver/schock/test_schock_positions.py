"""Any position of any table gets an answer, and covered cups count as the chances that they are."""

import pytest

from dicecup.games.dice import throws_of
from dicecup.solver import odds
from dicecup.solver.catalogue import model_for
from tests.support.schock_games import at_random, chances, random_house, schock

TABLES = [(2, 4), (2, 1), (3, 6), (4, 2), (5, 9), (9, 3), (32, 1)]
MORE_TABLES = [(players, tokens) for players in (2, 3, 4, 6, 13, 32) for tokens in (1, 2, 13, 30)]


@pytest.mark.parametrize(
    ("players", "tokens"), [*TABLES, *(pytest.param(*table, marks=pytest.mark.slow) for table in MORE_TABLES)]
)
def test_every_move_of_every_position_has_chances_that_add_up(players, tokens):
    seed = 100 * players + tokens
    start = schock(players, house=random_house(seed, tokens=tokens))
    chances(start)  # solves the table
    model = model_for(start.rules, players)
    for game in list(at_random(start, seed, calls=0.3))[:: 1 + players * tokens // 40]:
        for moves in (model.chances(game), model.estimate(game)):
            assert set(moves) == set(game.legal)
            for by_seat in moves.values():
                assert len(by_seat) == players and min(by_seat) > -1e-9
                assert sum(by_seat) == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("players", [3, 4, 6])
def test_a_safe_player_has_no_chance_of_losing(players):
    second_phase = [game for game in at_random(schock(players), 2) if len(game.round.order) < players]
    assert second_phase
    for game in second_phase:
        assert [seat for seat, chance in enumerate(chances(game)) if chance and seat not in game.round.order] == []


def test_a_safe_player_can_still_lose_the_next_half():
    rounds = [("schock-6", "221", "642", "652"), ("221", "schock-6", "642", "652"), ("642", "221", "651", "652")]
    game = schock(4, house={"halves": 2}, moves=[f"call {hand} in 1" for hands in rounds for hand in hands])
    assert game.round.order == (2, 1)
    # To lose, a safe player must lose the second half, one in four, and then the final.
    assert [chances(game)[seat] for seat in (0, 3)] == pytest.approx([0.125, 0.125], abs=0.01)


def test_a_lift_is_worth_the_average_of_what_it_can_show():
    game = schock(2, "stammtisch", moves=["roll: 124", "keep 1: 26", "keep 1 covered", "roll: 556", "stand"])
    shown = [ways / 36 * chances(game.play("lift", dice))[0] for dice, ways in throws_of(2).items()]
    assert chances(game)[0] == pytest.approx(sum(shown), abs=1e-12)


def test_a_called_hand_is_worth_the_same_as_a_thrown_one():
    thrown = schock(3, moves=["roll: 236", "roll: 246", "stand"])
    assert chances(schock(3, moves=["call 642 in 2"])) == chances(thrown)


def test_a_called_cup_lies_between_the_cups_that_it_could_be():
    def opener_loses(*moves):
        return chances(schock(2, "stammtisch", moves=moves))[0]

    nothing_kept = opener_loses("roll: 234", "roll: 235", "roll covered")
    two_ones_kept = opener_loses("roll: 234", "roll: 112", "keep 11 covered")
    assert two_ones_kept + 0.01 < opener_loses("call covered in 3") < nothing_kept - 0.001


def test_a_cup_called_on_the_first_throw_is_a_plain_throw():
    house = {"cover": "choice", "tokens": 3}
    called, thrown = schock(2, house=house, moves=["call covered in 1"]), schock(2, house=house, moves=["roll covered"])
    assert chances(called) == pytest.approx(chances(thrown), abs=1e-12)


def test_lifting_one_cup_tells_nothing_of_a_called_one():
    game = schock(2, "stammtisch", moves=["roll: 124", "keep 1: 26", "keep 1 covered", "call covered in 3"])
    shown = [ways / 36 * chances(game.play("lift", dice))[0] for dice, ways in throws_of(2).items()]
    assert chances(game)[0] == pytest.approx(sum(shown), abs=1e-12)


@pytest.mark.parametrize("players", [2, 3, 4, 8])
def test_plain_advice_holds_at_every_table(players):
    def best(*moves):
        return odds(schock(players, moves=moves)).moves[0].move

    assert best("roll: 116") == "stand"
    assert best("roll: 223") == "roll"
    assert best("call 652 in 3", *["call 654 in 3"] * (players - 2), "roll: 651") != "stand"
