"""How a round can stand between two turns, and where each ending of the next turn leads, by asking the referee."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicecup.games.play_down.round import FINALISTS
from dicecup.games.referee import Referee
from dicecup.games.round import Terms, TurnResult, Turns
from dicecup.solver.arrays import Flags, Indices
from dicecup.solver.play_down.turn import TurnTree, turn_tree


class Standing(NamedTuple):
    """All that the turns so far mean for those to come, apart from the leader's place."""

    opened: bool
    terms: Terms
    to_beat: int  # the leader's strength
    is_void: bool  # if the round ended here

    @classmethod
    def after(cls, turns: Turns, referee: Referee, players: int) -> "Standing":
        rules = referee.round
        lead, (winner, _) = rules.to_beat(turns), rules.verdict(turns)
        to_beat = rules.strength(lead.hand, lead.throws) if lead else 0
        return cls(bool(turns), rules.terms(players, turns), to_beat, winner is None)


class Group(NamedTuple):
    """Standings from which the next turn has the same limit. The last three arrays go by standing and ending."""

    tree: TurnTree
    numbers: Indices
    after: Indices  # the number of the standing that follows
    takes_lead: Flags
    allowed: Flags


class Standings:
    """Every standing of a round, numbered from 0 for the one before the opener's turn."""

    def __init__(self, referee: Referee, players: int) -> None:
        self._referee, self._players = referee, players
        self._numbers = {Standing.after((), referee, players): 0}
        self._examples: list[tuple[TurnResult, ...]] = [()]
        edges: dict[tuple[bool, int], dict[int, list[tuple[int, bool, bool]]]] = defaultdict(dict)
        for number, turns in enumerate(self._examples):  # which grows meanwhile
            terms = referee.round.terms(players, turns)
            edges[bool(turns), terms.limit][number] = self._edges(number, terms)

        self.is_void = np.array([standing.is_void for standing in self._numbers], np.bool_)
        self.opening, *self.later = [self._group(limit, each) for (_, limit), each in edges.items()]

    def number(self, turns: Turns) -> int:
        return self._numbers[Standing.after(turns, self._referee, self._players)]

    def locate(self, number: int) -> tuple[Group, int]:
        """The group that a standing is in, and where."""
        group = next(group for group in (self.opening, *self.later) if number in group.numbers)
        return group, group.numbers.tolist().index(number)

    def _edges(self, number: int, terms: Terms) -> list[tuple[int, bool, bool]]:
        """By ending: the standing that follows, whether the turn takes the lead, and whether it may end so."""
        turns, edges = self._examples[number], []
        for ending, example in turn_tree(self._referee, terms.limit).examples.items():
            if ending.stood and ending.strength < terms.stand_from:
                edges.append((number, False, False))
                continue
            longer = (*turns, TurnResult(len(turns), example.hand, example.throws))
            after = self._numbers.setdefault(Standing.after(longer, self._referee, self._players), len(self._numbers))
            if after == len(self._examples):
                self._examples.append(longer)
            edges.append((after, self._referee.round.to_beat(longer) is longer[-1], True))
        return edges

    def _group(self, limit: int, edges: dict[int, list[tuple[int, bool, bool]]]) -> Group:
        after, takes_lead, allowed = np.array(list(edges.values()), np.intp).transpose(2, 0, 1).copy()
        return Group(
            turn_tree(self._referee, limit), np.array(list(edges), np.intp), after, takes_lead > 0, allowed > 0
        )


def standings_for(referee: Referee, players: int) -> Standings:
    # The rules tell the final from the rounds before it, and those not from each other.
    return _standings(referee, min(players, FINALISTS + 1))


_standings = lru_cache(maxsize=32)(Standings)
