"""A round as a chain of turns, solved from the last back to the first. *Places* count from the opener.

A *row* holds each place's chance of losing the game, the chance that the leader so far wins the round, and the chance
that it is void. A void round adds nothing to the other entries, so that what follows it can be put in afterwards.
Rows go by standing and leader.
"""

import numpy as np

from dicecup.solver.arrays import Flags, Floats, Indices
from dicecup.solver.kernels import best_endings, mix_rows
from dicecup.solver.play_down.standings import Group, Standings

# What an ending that is not allowed costs the mover: more than any chance of losing.
_FORBIDDEN = 2.0
_ROUNDING = 1e-14

LEADER_WINS, VOID = -2, -1


def solve_round(standings: Standings, last: Floats, if_void: Floats) -> list[Floats]:
    """By place, the rows before its turn; then `last`, the rows after the last turn.

    `if_void` is each place's chance of losing the game after a void round.
    """
    rows = [last]
    for place in reversed(range(len(if_void))):
        later = rows[-1]
        stakes = later[:, :, place] + later[:, :, VOID] * if_void[place]
        rows.append(np.zeros((len(later), max(place, 1), later.shape[2]), np.float64))
        for group in standings.later if place else [standings.opening]:
            rows[-1][group.numbers] = _solve_group(group, place, later, stakes)
    return rows[::-1]


def slot_values(group: Group, member: int, leader: int, place: int, later: Floats, if_void: Floats) -> Floats:
    """By slot: each place's chance of losing the game, the mover's of winning the round, and that of a void one."""
    rows = later[group.after[member], np.where(group.takes_lead[member], place, leader)]
    chances = rows[:, :LEADER_WINS] + rows[:, VOID:] * if_void
    endings = np.column_stack([chances, rows[:, LEADER_WINS] * group.takes_lead[member], rows[:, VOID]])
    endings[~group.allowed[member]] = _FORBIDDEN
    return group.tree.graph.slot_values(endings, place)


def _solve_group(group: Group, place: int, later: Floats, stakes: Floats) -> Floats:
    leaders = np.arange(max(place, 1), dtype=np.intp)
    # By standing, leader and ending: which of the later rows follows, counting them end to end.
    onward = (group.after * later.shape[1])[:, None] + np.where(group.takes_lead[:, None], place, leaders[:, None])
    chances = _play_best(group, onward, stakes, stakes[group.numbers, : len(leaders)])
    endings, columns = onward.shape[2], later.shape[2]
    rows = mix_rows(chances.reshape(-1, endings), onward.reshape(-1, endings), later.reshape(-1, columns))
    rows = rows.reshape(-1, len(leaders), columns)
    # What the mover wins by taking the lead is not the leader's.
    taken = later[group.after, place, LEADER_WINS] * group.takes_lead
    rows[:, :, LEADER_WINS] -= (chances @ taken[:, :, None])[:, :, 0]
    return rows


def _play_best(group: Group, onward: Indices, stakes: Floats, if_failing: Floats) -> Floats:
    """The chance of each ending with best play, by standing and leader.

    Who leads changes only one of the mover's stakes, that of failing to take the lead. Play that is best at two values
    of that stake is best at all between them. So the leaders are sorted by it, and a span of them is halved only for
    as long as its two ends play differently.
    """
    members, leaders = if_failing.shape
    by_stake = np.argsort(if_failing, axis=1, kind="stable")
    chances = np.empty(onward.shape, np.float64)  # by standing and the leader's rank in that order
    played = np.zeros((members, leaders), np.intp)

    def play(member: Indices, rank: Indices) -> None:
        costs = np.where(group.allowed[member], stakes.take(onward[member, by_stake[member, rank]]), _FORBIDDEN)
        chances[member, rank], played[member, rank] = best_endings(group.tree.graph, costs), rank

    everyone = np.arange(members, dtype=np.intp)
    member = np.flatnonzero(np.ptp(if_failing, axis=1) > _ROUNDING)
    low, high = np.zeros_like(member), np.full_like(member, leaders - 1)
    play(np.concatenate([everyone, member]), np.concatenate([np.zeros_like(everyone), high]))
    while (split := (high - low > 1) & _differ(chances[member, low], chances[member, high])).any():
        member, low, high = member[split], low[split], high[split]
        middle = (low + high) // 2
        play(member, middle)
        member, low, high = np.tile(member, 2), np.concatenate([low, middle]), np.concatenate([middle, high])
    # A leader who was skipped plays as the nearest one below does.
    model = np.maximum.accumulate(played, axis=1)
    return chances[everyone[:, None], model[everyone[:, None], by_stake.argsort(axis=1)]]


def _differ(some: Floats, others: Floats) -> Flags:
    return np.asarray((np.abs(some - others) > _ROUNDING).any(axis=1))
