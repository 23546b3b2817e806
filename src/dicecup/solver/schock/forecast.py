"""From a position to the value of its moves: the rest of the round, and then what the tokens are worth."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from dicecup.games.game import Game
from dicecup.games.moves import LIFT
from dicecup.games.position import Phase
from dicecup.games.round import Cover, TurnResult
from dicecup.games.schock.score import Tokens
from dicecup.solver.model import Chances
from dicecup.solver.schock.habit import Playout
from dicecup.solver.schock.kernels import Floats
from dicecup.solver.schock.ladder import Ladder, winners_in
from dicecup.solver.schock.round import Plan, Sight, whole_round
from dicecup.solver.schock.worth import Worth

Order = tuple[int, ...]


class Forecast:
    def __init__(self, ladder: Ladder, worth: Worth, reach: int) -> None:
        """The rest of a round is solved while at most `reach` hands are unknown, and otherwise played by habit."""
        self._ladder, self._reach = ladder, reach
        self._payoffs = lru_cache(maxsize=8)(worth.payoffs)
        self._endings = lru_cache(maxsize=256)(self._find_endings)

    def chances(self, game: Game) -> Mapping[str, Chances]:
        score, order = game.round.score, game.round.order
        sight = self._sight(game)
        if game.round.phase is Phase.LIFT:
            return {LIFT: self._lifted(score, order, sight).tolist()}
        values = sight.tree.slot_values(self._endings(score, order, sight), game.round.seat)
        return {move: values[slot].tolist() for move, slot in sight.tree.moves[game.turn].items()}

    def _sight(self, game: Game) -> Sight:
        """The round as it stands. A called cup is judged by what its thrower saw, so the turns are gone through."""
        score, order = game.round.score, game.round.order
        thrown = {step.seat: step.turn for step in game.round_steps if not step.move.startswith(LIFT)}
        sight = Sight.opening(self._ladder, len(order), winners_in(score, order))
        then: list[TurnResult] = []
        for turn in game.round.turns:
            then.append(turn._replace(covered=thrown[turn.seat].covered))
            seen: int | tuple[float, ...]
            if not then[-1].covered:
                seen = self._ladder.rank(turn.hand, turn.throws)
            elif turn.called:
                seen = tuple(self._under_called_cup(score, order, sight, turn.throws))
            else:
                seen = tuple(self._ladder.under_cup(thrown[turn.seat].kept, turn.throws))
            sight = sight._replace(terms=game.referee.round.terms(len(order), then), turns=(*sight.turns, seen))
        now = zip(game.round.turns, sight.turns, strict=True)
        turns = [seen if turn.covered else self._ladder.rank(turn.hand, turn.throws) for turn, seen in now]
        return sight._replace(turns=tuple(turns))

    def _under_called_cup(self, score: Tokens, order: Order, sight: Sight, throws: int) -> Floats:
        """A call does not say which dice were kept: take them to be those of best play that ends this way."""
        tree = sight.tree
        costs = self._endings(score, order, sight)[:, order[len(sight.turns)]]
        fits = tree.covered & [ending.throws == throws for ending in tree.endings]
        # Where best play never ends so, the player had made up their mind to.
        by_choice, by_force = tree.best_endings(np.array([costs, costs + 2 * ~fits])) * fits
        endings = by_choice if by_choice.any() else by_force
        return np.asarray(endings @ tree.chances / endings.sum())

    def _find_endings(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        """By ending of the next turn and by seat."""
        payoffs = self._payoffs(score, order)
        if not self._within_reach(sight):
            return (Playout(sight).endings() if sight.turns else _after_opening(sight)) @ payoffs
        plan = Plan(sight) if sight.turns else whole_round(self._ladder, sight.players, sight.winners)
        playing = payoffs[:, order]
        endings = plan.endings(playing, range(len(order)))
        # Who loses this half decides all that follows, so the safe seats' chances are linear in the others'.
        by_seat = endings @ np.linalg.lstsq(playing, payoffs)[0]
        by_seat[:, order] = endings
        return np.asarray(by_seat)

    def _lifted(self, score: Tokens, order: Order, sight: Sight) -> Floats:
        payoffs = self._payoffs(score, order)
        return Plan(sight).value(payoffs, order) if self._within_reach(sight) else Playout(sight).lifted() @ payoffs

    def _within_reach(self, sight: Sight) -> bool:
        # Covered cups multiply the nodes; in a long round, where no plan is used twice, that costs a hand of reach.
        crowded = sight.players > self._reach and sight.terms.cover is not Cover.NONE
        return sight.players - len(sight.shown) <= self._reach - crowded


@lru_cache(maxsize=12)
def _after_opening(sight: Sight) -> Floats:
    return Playout(sight).endings()
