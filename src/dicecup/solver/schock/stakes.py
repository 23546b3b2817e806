"""What each outcome of a round means for its players."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from dicecup.games.schock.score import Tokens
from dicecup.games.score import Settlement
from dicecup.solver.arrays import Floats, Indices
from dicecup.solver.model import Event, Prospect, WhyCode

Order = tuple[int, ...]

_EVENTS: tuple[WhyCode, ...] = ("loses-round", "ends-half", "gets-safe")  # the first that holds counts


@dataclass
class Stakes:
    score: Tokens
    order: Order
    settlements: Sequence[Settlement[Tokens]]  # by outcome
    payoffs: Floats  # by outcome and seat, the chance of losing the game
    _figures: dict[int, Floats] = field(default_factory=dict)

    def of_all_seats(self, later: Floats) -> Floats:
        """Rows of chances for all seats, from those of the players after the opener.

        Who loses this half decides all that follows, and one of the round's players does. So the rest is linear.
        """
        chances = later @ self._spread[1:] + self._spread[0]
        chances[:, self.order[1:]] = later
        return np.asarray(chances)

    def prospect(self, outcomes: Floats, seat: int) -> Prospect:
        """For this seat, from the chance of each outcome."""
        if seat not in self._figures:
            self._figures[seat] = self._find_figures(seat)
        chances, losing, tokens = (self._figures[seat] @ outcomes).tolist()
        events = dict(zip(_EVENTS, map(Event, chances, losing), strict=False))
        sheds: WhyCode = "others-take" if self.score.stack else "hands-on"
        return Prospect(sum(losing), events, takes=tokens[0], sheds=(sheds, tokens[-1]))

    def _find_figures(self, seat: int) -> Floats:
        """By event, then for none of them, and by outcome: whether it is that one, the game lost, the tokens moved."""
        held, stack = self._after[:, :-1], self._after[:, -1]
        loses = np.repeat(np.array(self.order) == seat, len(held) // len(self.order))
        ends_half = held.max(axis=1) == self.score.stack + sum(self.score.held)
        safe = (held[:, seat] == 0) & (stack == 0)
        first = np.argmax([loses, ends_half, safe, np.ones_like(safe)], axis=0)
        events = first == np.arange(len(_EVENTS) + 1, dtype=np.intp)[:, None]
        own = np.abs(held[:, seat] - self.score.held[seat])
        moved = np.where(loses | (not self.score.stack), own, self.score.stack - stack)
        return np.array([events, events * self.payoffs[:, seat], events * moved], np.float64)

    @cached_property
    def _after(self) -> Indices:
        """By outcome, each seat's tokens and then the stack."""
        return np.array([(*each.after.held, each.after.stack) for each in self.settlements], np.intp)

    @cached_property
    def _spread(self) -> Floats:
        known = np.column_stack([np.ones(len(self.payoffs)), self.payoffs[:, self.order[1:]]])
        spread = np.asarray(np.linalg.lstsq(known, self.payoffs)[0], np.float64)
        spread[:, ~self.payoffs.any(axis=0)] = 0
        return spread
