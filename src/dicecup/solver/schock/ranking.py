"""Hands, prices and the outcomes of a round as small numbers, all found by asking the referee."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product

import numpy as np

from dicecup.games.dice import Dice
from dicecup.games.referee import Referee
from dicecup.games.round import TurnResult
from dicecup.games.schock.score import SchockScore, Tokens
from dicecup.games.schock.turn import AUS, SchockTurn
from dicecup.games.score import Settlement
from dicecup.games.turn import Hand
from dicecup.solver.arrays import Floats
from dicecup.solver.schock.standing import BEST_SHIFT, PLACES, WORST_SHIFT, Standings


class Ranking:
    """A *rank* orders turns, from 0 for the worst. A *tier* is a run of ranks that cost the same."""

    def __init__(self, referee: Referee) -> None:
        assert isinstance(referee.turn, SchockTurn) and isinstance(referee.score, SchockScore)
        self.referee, self.turn, self.score = referee, referee.turn, referee.score
        strength = referee.round.strength
        lengths = range(1, self.turn.max_throws + 1)
        turns = [(hand, throws) for throws in lengths for hand in self.turn.possible_hands(throws)]
        hand_of = dict(sorted({strength(*turn): turn[0] for turn in turns}.items()))
        self.ranks = len(hand_of)
        self._rank = {each: rank for rank, each in enumerate(hand_of)}

        runs: list[list[Hand]] = [list(run) for _, run in groupby(self.turn.prices, key=self.turn.prices.get)]
        if AUS not in self.turn.prices:  # Then it either outweighs every price or yields to all of them.
            runs.insert(len(runs) if self.score.aus_takes_all else 0, [AUS])
        self.tier_hands = [run[0] for run in runs]
        tier = {hand: index for index, run in enumerate(runs) for hand in run}
        self.tier_of = np.array([tier[hand] for hand in hand_of.values()], np.int32)
        self.paid = np.array(
            [[self._paid(hand, stack) for stack in range(self.score.tokens + 1)] for hand in self.tier_hands], np.intp
        )
        """What a round's loser gets, by tier and by the tokens that there are to pay from."""

    def _paid(self, hand: Hand, stack: int) -> int:
        turn = TurnResult(0, hand, 1)
        return stack and self.score.settle(Tokens((0, 0), stack), [turn], turn, turn).after.held[0]

    def rank(self, hand: Hand, throws: int) -> int:
        return self._rank[self.referee.round.strength(hand, throws)]

    def under_cup(self, kept: Dice, throws: int) -> Floats:
        """The chance of each rank under a covered cup."""
        chances = np.zeros(self.ranks)
        for turn, ways in self.turn.after_keeping(kept, throws).items():
            chances[self.rank(self.turn.hand(turn), throws)] += ways
        return chances / float(chances.sum())

    def standings(self, players: int, winners: int) -> Standings:
        """The standing of a single hand, by place and rank. Of equal hands the earlier is the better."""
        place, rank = np.arange(players, dtype=np.int32)[:, None], np.arange(self.ranks, dtype=np.int32)
        worst = (self.ranks - rank) * PLACES + place
        best = (rank * PLACES if winners > 1 else 0) + PLACES - 1 - (place if winners > 1 else 0)
        return np.asarray(worst << WORST_SHIFT | best << BEST_SHIFT | self.tier_of, np.int32)

    def settlements(self, score: Tokens, order: Sequence[int]) -> Iterator[Settlement[Tokens]]:
        """What follows each outcome of a round, in the order of `standing.outcome_of`."""
        for loser, winner, hand in product(order, order[: winners_in(score, order)], self.tier_hands):
            best = TurnResult(winner, hand, 1)
            yield self.score.settle(score, [best], best, TurnResult(loser, hand, 1))


def winners_in(score: Tokens, order: Sequence[int]) -> int:
    """How many winners need telling apart: while the stack pays, it is all the same who won."""
    return 1 if score.stack else len(order)


@lru_cache(maxsize=16)
def ranking_for(referee: Referee) -> Ranking:
    return Ranking(referee)
