"""Bar Dice's answers to the solver's front."""

import numpy as np

from dicecup.games.catalogue import referee_for
from dicecup.games.game import Game
from dicecup.games.rules import Rules
from dicecup.solver.bar_dice import stages
from dicecup.solver.bar_dice.kernel import add_row, best_plan, endings, stakes_of
from dicecup.solver.bar_dice.trees import Standing, turn_tree
from dicecup.solver.model import Chances, Method, Progress

# Up to this many players are solved about as quickly as they could be estimated.
_QUICK = 4


class BarDiceModel:
    def __init__(self, rules: Rules, players: int) -> None:
        self._referee = referee_for(rules)
        self._players = players
        self._solved = players <= _QUICK

    @property
    def method(self) -> Method:
        return "exact" if stages.solution(self._referee, (0,) * self._players).settled else "estimate"

    def is_solved(self) -> bool:
        self._solved = self._solved or stages.is_stored(self._referee, (0,) * self._players)
        return self._solved

    def solve(self, progress: Progress) -> None:
        for still_in in range(2, self._players + 1):
            stages.exact(self._referee, (0,) * still_in)
            progress((still_in / self._players) ** 3)
        self._solved = True

    def chances(self, game: Game) -> dict[str, Chances]:
        return _chances(game, stages.exact)

    def estimate(self, game: Game) -> dict[str, Chances]:
        return _chances(game, stages.even)


def _chances(game: Game, worth: stages.Worth) -> dict[str, Chances]:
    referee, order, turns = game.referee, game.round.order, game.round.turns
    stage = tuple(game.round.score.horses[seat] for seat in order)
    (turn, cups), (tree, standings) = turn_tree(referee), stages.tree_of(referee, stage)
    if_void, place, lead = worth(referee, stage), len(turns), referee.round.to_beat(turns)
    standing = standings[Standing.after(turns, referee, len(order))]
    leader = order.index(lead.seat) if lead else 0
    later = stages.solved_round(referee, stage, worth)[place + 1]
    stakes = stakes_of(tree, standing, leader, place, later, if_void[place])
    plan = best_plan(turn, tree.limit[standing], stakes, tree.may_stand[standing])

    def after(move: str) -> Chances:
        if throw := game.menu.throws.get(move):
            ended = endings(turn, plan, cups[throw.kept], game.turn.throws, stakes)
        else:
            ended = np.zeros_like(stakes)
            ended[game.turn.throws, referee.turn.rank[game.hand]] = 1
        row, by_seat = np.zeros(len(order) + 1), np.zeros(len(game.players))
        add_row(row, tree, standing, leader, place, later, ended)
        by_seat[list(order)] = row[:-1] + row[-1] * if_void
        chances: list[float] = by_seat.tolist()
        return chances

    return {move: after(move) for move in game.legal}
