"""Moves as numbers, and a position as an array."""

import numpy as np
from numpy.typing import NDArray

from dicecup.games.dice import FACES, Dice, throws_of
from dicecup.games.game import Game
from dicecup.games.moves import LIFT, STAND, throw_move
from dicecup.games.round import Cover, TurnResult


def all_moves(game: Game) -> tuple[str, ...]:
    """Every move that could be legal at this table. An action is an index into them."""
    keeps = [kept for size in range(game.referee.turn.dice) for kept in sorted(throws_of(size))]
    moves = (STAND, *(throw_move(kept) for kept in keeps))
    if not game.referee.round.has_covers(len(game.players)):
        return moves
    return (*moves, *(throw_move(kept, True) for kept in keeps), LIFT)


def encode(game: Game, observer: int) -> NDArray[np.int8]:
    """The turn under way, then every seat, clockwise from the observer's own."""
    turn, seats = game.turn, len(game.players)
    numbers = [*_counts(turn.dice), *_counts(turn.kept), game.referee.turn.rank[game.hand], turn.throws]
    numbers += [game.throw_limit, list(Cover).index(game.round.terms.cover)]
    results = {result.seat: result for result in game.round.turns}
    marks = game.scoreboard.marks
    for offset in range(seats):
        seat = (observer + offset) % seats
        numbers += _seat(game, results.get(seat) or TurnResult(seat, None, 0))
        numbers += [each.counts[seat] for each in marks]
    return np.array(numbers, np.int8)


def _seat(game: Game, result: TurnResult) -> list[int]:
    seat, order = result.seat, game.round.order
    return [
        not game.over and seat == game.round.seat,
        order.index(seat) + 1 if seat in order else 0,
        game.referee.turn.rank[result.hand],
        result.throws,
        result.covered,
        *_counts(result.dice),
    ]


def _counts(dice: Dice) -> list[int]:
    return [dice.count(face) for face in FACES]
