"""From a position to the value of its moves: the rest of the round, and then what the tokens are worth."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from dicecup.games.dice import Dice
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
        self._spread = lru_cache(maxsize=8)(self._find_spread)
        self._slots = lru_cache(maxsize=256)(self._find_slots)

    def chances(self, game: Game) -> Mapping[str, Chances]:
        score, order = game.round.score, game.round.order
        turns = tuple(map(self._seen, game.round.turns))
        sight = Sight(self._ranking, len(order), winners_in(score, order), game.round.terms, turns)
        if game.round.phase is Phase.LIFT:
            return {LIFT: self._lifted(score, order, sight).tolist()}
        values = self._slots(score, order, sight)
        return {move: values[slot].tolist() for move, slot in sight.tree.moves[game.turn].items()}

    def _seen(self, turn: TurnResult) -> int | tuple[float, ...]:
        if not turn.covered:
            return self._ranking.rank(turn.hand, turn.throws)
        return _under_cup(self._ranking, None if turn.called else turn.dice, turn.throws)

    def _find_slots(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        """By slot of the next turn and by seat."""
        return sight.tree.slot_values(self._endings(score, order, sight), order[len(sight.turns)])

    def _endings(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        """By ending of the next turn and by seat."""
        payoffs = self._payoffs(score, order)
        if not self._within_reach(sight):
            return (Rollout(sight).endings() if sight.turns else _after_opening(sight)) @ payoffs
        loading = self._ranking.score.is_loading(score)
        plan = Plan(sight) if sight.turns else whole_round(self._ranking, sight.players, sight.winners, loading)
        return plan.endings(payoffs.take(order, axis=1), range(len(order))) @ self._spread(score, order)

    def _find_spread(self, score: Tokens, order: Order) -> Floats:
        """The matrix that turns the chances of a round's players into those of all seats.

        Who loses this half decides all that follows, so the safe seats' chances are linear in the others'.
        """
        payoffs = self._payoffs(score, order)
        spread = np.asarray(np.linalg.lstsq(payoffs[:, order], payoffs)[0], np.float64)
        spread[:, order] = np.eye(len(order))
        return spread

    def _lifted(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        payoffs = self._payoffs(score, order)
        return Plan(sight).value(payoffs, order) if self._within_reach(sight) else Rollout(sight).lifted() @ payoffs

    def _within_reach(self, sight: Sight) -> bool:
        # Every turn of a larger round needs a new plan, which takes longer than solving by it.
        return sight.players <= self._reach or sight.players - len(sight.shown) < self._reach


@lru_cache(maxsize=256)
def _under_cup(ranking: Ranking, kept: Dice | None, throws: int) -> tuple[float, ...]:
    """A call does not say which dice were kept."""
    return tuple((under_called_cup(ranking, throws) if kept is None else ranking.under_cup(kept, throws)).tolist())


@lru_cache(maxsize=8)
def _after_opening(sight: Sight) -> Floats:
    return Rollout(sight).endings()
