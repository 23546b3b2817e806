"""From a position to the value of its moves: the rest of the round, and then what the tokens are worth."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from dicecup.games.game import Game
from dicecup.games.moves import LIFT
from dicecup.games.position import Phase
from dicecup.games.round import TurnResult
from dicecup.games.schock.score import Tokens
from dicecup.solver.arrays import Floats
from dicecup.solver.model import Chances
from dicecup.solver.schock.ranking import Ranking, winners_in
from dicecup.solver.schock.rollout import Rollout, under_called_cup
from dicecup.solver.schock.round import Plan, Sight, whole_round
from dicecup.solver.schock.state_values import StateValues

Order = tuple[int, ...]


class MoveValues:
    def __init__(self, ranking: Ranking, values: StateValues, reach: int) -> None:
        """Rounds of up to `reach` players are solved, and the last hands of larger ones; the rest goes by habit."""
        self._ranking, self._reach = ranking, reach
        self._payoffs = lru_cache(maxsize=8)(values.payoffs)
        self._endings = lru_cache(maxsize=256)(self._find_endings)

    def chances(self, game: Game) -> Mapping[str, Chances]:
        score, order = game.round.score, game.round.order
        turns = tuple(map(self._seen, game.round.turns))
        sight = Sight(self._ranking, len(order), winners_in(score, order), game.round.terms, turns)
        if game.round.phase is Phase.LIFT:
            return {LIFT: self._lifted(score, order, sight).tolist()}
        values = sight.tree.slot_values(self._endings(score, order, sight), game.round.seat)
        return {move: values[slot].tolist() for move, slot in sight.tree.moves[game.turn].items()}

    def _seen(self, turn: TurnResult) -> int | tuple[float, ...]:
        if not turn.covered:
            return self._ranking.rank(turn.hand, turn.throws)
        if turn.called:
            return tuple(under_called_cup(self._ranking, turn.throws))
        return tuple(self._ranking.under_cup(turn.dice, turn.throws))

    def _find_endings(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        """By ending of the next turn and by seat."""
        payoffs = self._payoffs(score, order)
        if not self._within_reach(sight):
            return (Rollout(sight).endings() if sight.turns else _after_opening(sight)) @ payoffs
        plan = Plan(sight) if sight.turns else whole_round(self._ranking, sight.players, sight.winners)
        playing = payoffs[:, order]
        endings = plan.endings(playing, range(len(order)))
        # Who loses this half decides all that follows, so the safe seats' chances are linear in the others'.
        by_seat = endings @ np.linalg.lstsq(playing, payoffs)[0]
        by_seat[:, order] = endings
        return np.asarray(by_seat)

    def _lifted(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        payoffs = self._payoffs(score, order)
        return Plan(sight).value(payoffs, order) if self._within_reach(sight) else Rollout(sight).lifted() @ payoffs

    def _within_reach(self, sight: Sight) -> bool:
        # Every turn of a larger round needs a new plan, which takes longer than solving by it.
        return sight.players <= self._reach or sight.players - len(sight.shown) < self._reach


@lru_cache(maxsize=8)
def _after_opening(sight: Sight) -> Floats:
    return Rollout(sight).endings()
