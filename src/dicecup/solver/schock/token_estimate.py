"""What the tokens are worth at a table that is not solved: each player's chance of losing the half.

Each player is followed alone through a small Markov chain. Its state is their own tokens, the stack, how many others
hold tokens, and whether they open; every way of sharing the rest among those others counts as equally likely.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import comb

import numpy as np

from dicecup.games.schock.score import Tokens
from dicecup.solver.arrays import Floats
from dicecup.solver.schock.ranking import Ranking
from dicecup.solver.schock.rollout import Rollout
from dicecup.solver.schock.round import Sight, whole_round
from dicecup.solver.schock.solve import Table

_LOSE, _WIN, _WATCH = range(3)
_SAMPLED_SIZES = (2, 3, 4, 5, 6, 8, 16, 32)


class TokenEstimate:
    def __init__(self, ranking: Ranking, halves: Mapping[int, Table]) -> None:
        """The chain runs into `halves`, the solved tables of one half by number of players."""
        self._ranking, self._halves = ranking, halves
        self._first_phase = cache(self._find_first_phase)
        self._second_phase = cache(self._find_second_phase)

    def half(self, held: Sequence[int], stack: int) -> Floats:
        """The chances of the players in a round who hold these tokens, from the opener on."""
        mine = np.array(held, np.intp)
        others, opens = np.count_nonzero(mine) - (mine > 0), np.arange(len(held), dtype=np.intp) == 0
        chain = self._first_phase(len(held))[stack] if stack else self._second_phase(len(held) - 1)
        alone = chain[mine, others, opens.astype(np.intp)]
        # Followed one by one, the chances only nearly add up.
        return np.asarray(alone / alone.sum())

    def _find_first_phase(self, players: int) -> Floats:
        """By stack, own tokens, other holders and opening."""
        ranking, tokens = self._ranking, self._ranking.score.tokens
        second = self._second_phase(min(players, tokens) - 1)
        mine = others = np.arange(tokens + 1, dtype=np.intp)
        chain = np.zeros((tokens + 1, *second.shape))
        chain[0] = second
        holder = np.minimum(others / (players - 1), 1)[:, None]

        def onward(stack: int, lost: int) -> Floats:
            opens = _opens_after(ranking, lost, players - 1) if stack > 0 else _opens(ranking, lost)
            after = chain[max(stack, 0)]
            return np.asarray(opens * after[:, :, 1] + (1 - opens) * after[:, :, 0])[:, :, None]

        for stack in range(1, tokens + 1):
            roles = _roles(ranking, players, True, ranking.score.is_loading(Tokens((), stack)))
            paid = ranking.paid[:, stack]
            for tier in np.flatnonzero(paid):
                lost = onward(stack - paid[tier], 1)[np.minimum(mine + paid[tier], tokens)]
                after = onward(stack - paid[tier], 0)
                spared = holder * after + (1 - holder) * after[:, np.minimum(others + 1, tokens)]
                chain[stack] += roles[_LOSE, tier] * lost
                if paid[tier] < tokens:
                    chain[stack] += (roles[_WIN, tier] + roles[_WATCH, tier]) * spared
            # A round that moves no token is as good as played again.
            chain[stack] /= roles[:, paid > 0].sum(axis=(0, 1))
        return chain

    def _find_second_phase(self, others: int) -> Floats:
        """By own tokens, other holders (up to this many) and opening."""
        ranking, tokens = self._ranking, self._ranking.score.tokens
        if not others:
            chain = np.zeros((tokens + 1, tokens + 1, 2))
            chain[tokens] = 1
            return chain
        chain = self._second_phase(others - 1).copy()
        holdings = slice(1, tokens - others + 1)
        steps = np.array([_step(ranking, mine, others) for mine in range(1, tokens - others + 1)])
        known = np.tensordot(steps, chain[:, others - 1 : others + 1], axes=3).ravel()
        loop = steps[:, :, holdings, 1].reshape(len(known), -1)
        chain[holdings, others] = np.linalg.solve(np.eye(len(known)) - loop, known).reshape(-1, 2)
        for (mine, opens), chances in _by_holding(self._halves.get(others + 1, {})).items():
            chain[mine, others, opens] = np.mean(chances)
        return chain


def _by_holding(table: Table) -> dict[tuple[int, int], list[float]]:
    """By own tokens and opening, the chances where the stack is empty and nobody is safe yet."""
    found = defaultdict(list)
    for score, chances in table.items():
        if not score.stack and all(score.held):
            for place, mine in enumerate(score.held):
                found[mine, int(not place)].append(chances[place])
    return found


def _step(ranking: Ranking, mine: int, others: int) -> Floats:
    """One round of the second phase, by opening; to own tokens, whether all the others stay in, and opening."""
    tokens, paid, roles = ranking.score.tokens, ranking.paid, _roles(ranking, others + 1, False, False)
    shares = _shares(tokens - mine, others)
    moves = np.zeros((2, tokens + 1, 2, 2))  # the last axis: whether this player lost the round
    for tier, (lose, win, watch) in enumerate(roles.swapaxes(0, 1)):
        moves[:, max(mine - paid[tier, mine], 0), 1, 0] += win
        for theirs, share in shares.items():
            amount = paid[tier, theirs]
            moves[:, min(mine + amount, tokens), int(amount < theirs), 1] += share * lose
            moves[:, mine if amount < tokens else 0, int(amount < theirs), 0] += share * watch
    opening = sum(moves[..., lost] * _opens(ranking, lost)[:, others - 1 : others + 1] for lost in (0, 1))
    return np.stack([moves.sum(axis=3) - opening, opening], axis=3)


def _shares(tokens: int, holders: int) -> dict[int, float]:
    """The chance of each holding for one of these holders."""
    if holders == 1:
        return {tokens: 1.0}
    ways = comb(tokens - 1, holders - 1)
    return {held: comb(tokens - held - 1, holders - 2) / ways for held in range(1, tokens - holders + 2)}


def _opens_after(ranking: Ranking, lost: int, others: int) -> float:
    """The chance of opening the next round, where the loser decides it."""
    return (1 - lost) / others if ranking.score.opener == "after-loser" else float(lost)


@lru_cache(maxsize=16)
def _opens(ranking: Ranking, lost: int) -> Floats:
    """The chance of opening the next round of the second phase, by own tokens and other holders."""
    tokens = ranking.score.tokens
    opens = np.tile([_opens_after(ranking, lost, max(others, 1)) for others in range(tokens + 1)], (tokens + 1, 1))
    if ranking.score.opener == "most-tokens":
        for mine in range(1, tokens):
            for others in range(1, tokens - mine + 1):
                fewer = sum(share for held, share in _shares(tokens - mine, others).items() if held < mine + lost)
                opens[mine, others] = fewer**others
    return opens


def _roles(ranking: Ranking, players: int, from_stack: bool, loading: bool) -> Floats:
    """The chance of losing, winning or just watching a round, by tier, for a later player and for the opener."""
    if players in _SAMPLED_SIZES:
        return _sample_roles(ranking, players, from_stack, loading)
    above = bisect(_SAMPLED_SIZES, players)
    fewer, more = _SAMPLED_SIZES[above - 1 : above + 1]
    # In one over the players, which is how the chances of losing and winning go.
    share = (1 / fewer - 1 / players) / (1 / fewer - 1 / more)
    return (1 - share) * _sample_roles(ranking, fewer, from_stack, loading) + share * _sample_roles(
        ranking, more, from_stack, loading
    )


@lru_cache(maxsize=128)
def _sample_roles(ranking: Ranking, players: int, from_stack: bool, loading: bool) -> Floats:
    outcomes = _outcomes(ranking, players, from_stack, loading).reshape(players, -1, len(ranking.tier_hands))
    lose, any_role = outcomes.sum(axis=1), outcomes.sum(axis=(0, 1))
    win = np.zeros_like(lose) if from_stack else outcomes.sum(axis=0)
    by_place = np.array([lose, win, any_role - lose - win])
    return np.stack([by_place[:, 1:].mean(axis=1), by_place[:, 0]], axis=2)


def _outcomes(ranking: Ranking, players: int, from_stack: bool, loading: bool) -> Floats:
    """The chance of each outcome of a round in which each plays to have the fewest tokens, against the others."""
    places, winners = np.eye(players), 1 if from_stack else players
    payers = np.full((1, players), 1 / players) if from_stack else places
    taken = ((places[:, None, None] - payers[None, :, None]) * ranking.paid[:, -1:]).reshape(-1, players)
    if players == 2:
        # Against a mere habit the opener would look too strong, and losing a round to open the next too good.
        return whole_round(ranking, 2, winners, loading).value(np.hstack([taken, np.eye(len(taken))]), range(2))[2:]
    sight = Sight.opening(ranking, players, winners, loading)
    endings = Rollout(sight).endings()
    return np.asarray(sight.tree.best_endings((endings @ taken[:, 0])[None])[0] @ endings)
