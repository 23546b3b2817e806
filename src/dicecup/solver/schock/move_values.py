"""From a position to the value of its moves: the rest of the round, and then what the tokens are worth."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from dicecup.games.dice import Dice
from dicecup.games.game import Game
from dicecup.games.moves import LIFT
from dicecup.games.position import Phase
from dicecup.games.round import TurnResult
from dicecup.games.schock.score import Tokens
from dicecup.solver.arrays import Floats
from dicecup.solver.model import Chances, Prospect
from dicecup.solver.schock.ranking import Ranking, winners_in
from dicecup.solver.schock.rollout import Rollout, under_called_cup
from dicecup.solver.schock.round import Plan, Sight, whole_round
from dicecup.solver.schock.stakes import Order, Stakes
from dicecup.solver.schock.state_values import StateValues


class Ahead(NamedTuple):
    """What follows the next turn."""

    endings: Floats  # by ending and seat, the chance of losing the game
    outcomes: Callable[[Floats], Floats]  # the chance of each outcome of the round, from that of each ending


class MoveValues:
    def __init__(self, ranking: Ranking, values: StateValues, reach: int) -> None:
        """Rounds of up to `reach` players are solved, and the last hands of larger ones; the rest goes by habit."""
        self.ranking, self._reach = ranking, reach
        self._values = values
        self.stakes = lru_cache(maxsize=8)(self._find_stakes)
        self.ahead = lru_cache(maxsize=4)(self._find_ahead)
        self._slots = lru_cache(maxsize=256)(self._find_slots)

    def chances(self, game: Game) -> Mapping[str, Chances]:
        score, order, sight = game.round.score, game.round.order, self.sight(game)
        if game.round.phase is Phase.LIFT:
            return {LIFT: self._lifted(score, order, sight).tolist()}
        values = self._slots(score, order, sight)
        return {move: values[slot].tolist() for move, slot in sight.tree.moves[game.turn].items()}

    def prospect(self, game: Game, move: str) -> Prospect:
        score, order, sight = game.round.score, game.round.order, self.sight(game)
        outcomes = self.ahead(score, order, sight).outcomes(self.endings_after(game, move))
        return self.stakes(score, order).prospect(outcomes, game.round.seat)

    def endings_after(self, game: Game, move: str) -> Floats:
        """The chance of each ending of the turn, if it is played best after this move."""
        sight = self.sight(game)
        costs = self._slots(game.round.score, game.round.order, sight)[:, game.round.seat]
        return sight.tree.graph.endings_from(sight.tree.moves[game.turn][move], costs)

    def sight(self, game: Game) -> Sight:
        score, order = game.round.score, game.round.order
        turns = tuple(map(self._seen, game.round.turns))
        return Sight(self.ranking, len(order), winners_in(score, order), game.round.terms, turns)

    def _seen(self, turn: TurnResult) -> int | tuple[float, ...]:
        if not turn.covered:
            return self.ranking.rank(turn.hand, turn.throws)
        return _under_cup(self.ranking, None if turn.called else turn.dice, turn.throws)

    def _find_stakes(self, score: Tokens, order: Order) -> Stakes:
        settlements = list(self.ranking.settlements(score, order))
        return Stakes(score, order, settlements, self._values.payoffs(settlements))

    def _find_slots(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        """By slot of the next turn and by seat."""
        return sight.tree.slot_values(self.ahead(score, order, sight).endings, order[len(sight.turns)])

    def _find_ahead(self, score: Tokens, order: Order, sight: Sight) -> Ahead:
        stakes = self.stakes(score, order)
        if not self._within_reach(sight):
            outcomes = Rollout(sight).endings() if sight.turns else _after_opening(sight)
            return Ahead(outcomes @ stakes.payoffs, outcomes.T.dot)
        loading = self.ranking.score.is_loading(score)
        plan = Plan(sight) if sight.turns else whole_round(self.ranking, sight.players, sight.winners, loading)
        # Each column takes its time, and the opener's follows from the others.
        played = plan.play(stakes.payoffs.take(order[1:], axis=1), range(-1, len(order) - 1))
        return Ahead(stakes.of_all_seats(played.endings), played.outcomes)

    def _lifted(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        payoffs = self.stakes(score, order).payoffs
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
