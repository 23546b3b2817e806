"""The arrays that the kernel works on, built by asking the referee."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from dicecup.games.dice import Dice
from dicecup.games.referee import Referee
from dicecup.games.round import Terms, TurnResult, Turns
from dicecup.games.turn import MAX_THROWS, Hand
from dicecup.solver.bar_dice.kernel import Ints, RoundTree, TurnTree


class Standing(NamedTuple):
    """All that the turns so far mean for those to come, the leader's place apart."""

    opened: bool
    terms: Terms
    is_void: bool

    @classmethod
    def after(cls, turns: Turns, referee: Referee, players: int) -> "Standing":
        winner, _ = referee.round.verdict(turns)
        return cls(bool(turns), referee.round.terms(players, turns), winner is None)


@lru_cache(maxsize=16)
def turn_tree(referee: Referee) -> tuple[TurnTree, dict[Dice, int]]:
    """The tree, and the number of each cup by its kept dice."""
    rules = referee.turn
    kept_by_cup: list[Dice] = [()]
    lies: dict[tuple[Hand, tuple[Dice, ...]], int] = {}
    falls: list[Counter[int]] = []
    for kept in kept_by_cup:
        falls.append(Counter())
        for turn, ways in rules.after_keeping(kept, 1).items():
            keeps = rules.keeps(turn)
            falls[-1][lies.setdefault((rules.hand(turn), keeps), len(lies))] += ways
            if not kept:
                kept_by_cup.extend(keep for keep in keeps if keep not in kept_by_cup)
    cups = {kept: cup for cup, kept in enumerate(kept_by_cup)}
    tree = TurnTree(
        fall_start=_starts([len(fall) for fall in falls]),
        fall_lie=_ints([lie for fall in falls for lie in fall]),
        fall_chance=np.array([ways / fall.total() for fall in falls for ways in fall.values()]),
        hand=_ints([rules.rank[hand] for hand, _ in lies]),
        keep_start=_starts([len(keeps) for _, keeps in lies]),
        keep_cup=_ints([cups[kept] for _, keeps in lies for kept in sorted(keeps, key=lambda kept: -len(kept))]),
    )
    return tree, cups


@lru_cache(maxsize=32)
def round_tree(referee: Referee, players: int) -> tuple[RoundTree, dict[Standing, int]]:
    """The tree, and the number of each standing."""
    standings = {Standing.after((), referee, players): 0}
    examples: list[tuple[TurnResult, ...]] = [()]
    edges = []
    for number, turns in enumerate(examples):
        for ending in _endings(referee, referee.round.terms(players, turns), place=len(turns)):
            longer = (*turns, ending)
            after = standings.setdefault(Standing.after(longer, referee, players), len(standings))
            if after == len(examples):
                examples.append(longer)
            at = (number, ending.throws, referee.turn.rank[ending.hand])
            edges.append((at, after, referee.round.to_beat(longer) is ending))
    shape = (len(standings), MAX_THROWS + 1, len(referee.turn.rank))
    tree = RoundTree(
        limit=_ints([standing.terms.limit for standing in standings]),
        is_void=np.array([standing.is_void for standing in standings]),
        after=np.zeros(shape, np.int32),
        takes_lead=np.zeros(shape, np.bool_),
        may_stand=np.zeros(shape, np.bool_),
    )
    for at, after, takes_lead in edges:
        tree.after[at], tree.takes_lead[at], tree.may_stand[at] = after, takes_lead, True
    return tree, standings


def _endings(referee: Referee, terms: Terms, place: int) -> Iterator[TurnResult]:
    """Every way in which a turn on these terms can end."""
    for throws in range(1, terms.limit + 1):
        for hand in sorted(referee.turn.possible_hands(throws), key=referee.turn.rank.__getitem__):
            if throws == terms.limit or referee.round.strength(hand, throws) >= terms.stand_from:
                yield TurnResult(place, hand, throws)


def _ints(values: Sequence[int]) -> Ints:
    return np.array(values, np.int32)


def _starts(lengths: Sequence[int]) -> Ints:
    return _ints([0, *accumulate(lengths)])
