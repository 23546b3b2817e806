"""The compiled heart of the solver: the best turn against given stakes, and a round as a chain of such turns.

A *row* holds the chance of losing the game for each place in the round, counted from the opener, and then the chance
that the round is void. A void round adds nothing to the other entries, so that its loop can be closed outside.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from dicecup.solver.model import EQUAL

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]

STAND = -1


class TurnTree(NamedTuple):
    """A turn as two kinds of node: a *cup* about to be thrown beside its kept dice, and a *lie* of the dice after it.

    Cup 0 holds all the dice, and its lies come first. A `..._start` array says where each node's entries begin.
    """

    fall_start: Ints
    fall_lie: Ints
    fall_chance: Floats
    hand: Ints
    """By lie."""
    keep_start: Ints
    keep_cup: Ints
    """The cups that a lie can go on with, the preferred of equal ones first."""


class RoundTree(NamedTuple):
    """What the turns so far leave to the next player, the leader's place apart. Standing 0 is the opener's."""

    limit: Ints
    is_void: Flags
    """If the round ends here."""
    after: Ints
    """By standing, throws and hand, as are the next two: the standing after such a turn."""
    takes_lead: Flags
    may_stand: Flags


@njit(cache=True)
def best_plan(turn: TurnTree, limit: int, stakes: Floats, may_stand: Flags) -> Ints:
    """The cup to go on with, or STAND, by throws made and lie. `stakes` is the loss by throws and hand."""
    plan = np.full((limit + 1, len(turn.hand)), STAND, np.int32)
    lie_loss = np.empty(len(turn.hand))
    cup_loss = np.empty(len(turn.fall_start) - 1)
    for lie in range(len(turn.hand)):
        lie_loss[lie] = stakes[limit, turn.hand[lie]]
    for throws in range(limit - 1, 0, -1):
        for cup in range(len(cup_loss)):
            loss = 0.0
            for fall in range(turn.fall_start[cup], turn.fall_start[cup + 1]):
                loss += turn.fall_chance[fall] * lie_loss[turn.fall_lie[fall]]
            cup_loss[cup] = loss
        for lie in range(len(turn.hand) if throws > 1 else turn.fall_start[1]):
            standing = stakes[throws, turn.hand[lie]] if may_stand[throws, turn.hand[lie]] else np.inf
            least = standing
            for keep in range(turn.keep_start[lie], turn.keep_start[lie + 1]):
                least = min(least, cup_loss[turn.keep_cup[keep]])
            lie_loss[lie] = least
            if standing > least + EQUAL:
                keep = turn.keep_start[lie]
                while cup_loss[turn.keep_cup[keep]] > least + EQUAL:
                    keep += 1
                plan[throws, lie] = turn.keep_cup[keep]
    return plan


@njit(cache=True)
def endings(turn: TurnTree, plan: Ints, first_cup: int, throws_made: int, stakes: Floats) -> Floats:
    """How a turn that follows the plan from this cup ends: the chances, laid out as the stakes are."""
    ended = np.zeros(stakes.shape)
    reach = np.zeros((len(plan) + 1, len(turn.fall_start) - 1))
    reach[throws_made + 1, first_cup] = 1.0
    for throws in range(throws_made + 1, len(plan)):
        for cup in range(reach.shape[1]):
            if reach[throws, cup] > 0:
                for fall in range(turn.fall_start[cup], turn.fall_start[cup + 1]):
                    lie, chance = turn.fall_lie[fall], reach[throws, cup] * turn.fall_chance[fall]
                    if plan[throws, lie] == STAND:
                        ended[throws, turn.hand[lie]] += chance
                    else:
                        reach[throws + 1, plan[throws, lie]] += chance
    return ended


@njit(cache=True)
def stakes_of(tree: RoundTree, standing: int, leader: int, place: int, later: Floats, if_void: float) -> Floats:
    """The mover's chance of losing, by the throws and hand that the turn ends with."""
    stakes = np.empty((tree.after.shape[1], tree.after.shape[2]))
    for throws in range(len(stakes)):
        for hand in range(stakes.shape[1]):
            leads = place if tree.takes_lead[standing, throws, hand] else leader
            after = tree.after[standing, throws, hand]
            stakes[throws, hand] = later[after, leads, place] + later[after, leads, -1] * if_void
    return stakes


@njit(cache=True)
def add_row(row: Floats, tree: RoundTree, standing: int, leader: int, place: int, later: Floats, ended: Floats) -> None:
    """Adds up, in `row`, the rows that follow a turn which ends with these chances."""
    for throws in range(len(ended)):
        for hand in range(ended.shape[1]):
            if ended[throws, hand] > 0:
                leads = place if tree.takes_lead[standing, throws, hand] else leader
                after = tree.after[standing, throws, hand]
                for entry in range(len(row)):
                    row[entry] += ended[throws, hand] * later[after, leads, entry]


def solve_place(turn: TurnTree, tree: RoundTree, place: int, later: Floats, if_void: float) -> Floats:
    """The rows before the turn at this place, by standing and leader, from the rows after it."""
    leaders = max(place, 1)
    rows = np.zeros((len(tree.limit), leaders, later.shape[2]))
    # A turn that fails leaves the standing as it was.
    by_stake = np.argsort(later[:, :leaders, place] + later[:, :leaders, -1] * if_void, kind="stable")
    for standing in range(1, len(rows)) if place else [0]:
        _solve_standing(rows[standing], turn, tree, standing, by_stake[standing], place, later, if_void)
    return rows


@njit(cache=True)
def _solve_standing(
    rows: Floats,
    turn: TurnTree,
    tree: RoundTree,
    standing: int,
    leaders: NDArray[np.intp],
    place: int,
    later: Floats,
    if_void: float,
) -> None:
    """Who leads changes one stake only, that of failing, and `leaders` are sorted by it. A plan that is best at two
    values of that stake is best between them, so most leaders need no plan of their own.
    """
    ended = [np.empty((0, 0))] * len(leaders)
    spans = [(0, len(leaders) - 1)]
    while spans:
        low, high = spans.pop()
        for at in (low, high):
            if not ended[at].size:
                stakes = stakes_of(tree, standing, leaders[at], place, later, if_void)
                plan = best_plan(turn, tree.limit[standing], stakes, tree.may_stand[standing])
                ended[at] = endings(turn, plan, 0, 0, stakes)
        if _alike(ended[low], ended[high]):
            for at in range(low + 1, high):
                ended[at] = ended[low]
        elif high - low > 1:
            spans.append((low, (low + high) // 2))
            spans.append(((low + high) // 2, high))
    for at in range(len(leaders)):
        add_row(rows[leaders[at]], tree, standing, leaders[at], place, later, ended[at])


@njit(cache=True)
def _alike(some: Floats, others: Floats) -> bool:
    # Plain loops, here and above, as NumPy's own functions take Numba seconds to compile.
    for at in range(some.size):  # noqa: SIM110
        if some.flat[at] != others.flat[at]:
            return False
    return True
