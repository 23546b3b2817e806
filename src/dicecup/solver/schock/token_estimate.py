"""What the tokens are worth at a table that is not solved: each player's chance of losing the half.

Each player is followed alone through a small Markov chain. Its state is their own tokens, the stack, how many others
hold tokens, and whether they open; every way of sharing the rest among those others counts as equally likely.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import comb

import numpy as np

from dicecup.games.round import TurnResult
from dicecup.games.schock.score import Tokens
from dicecup.solver.arrays import Floats, Indices
from dicecup.solver.schock.ranking import Ranking
from dicecup.solver.schock.rollout import Rollout
from dicecup.solver.schock.round import Sight, whole_round

_LOSE, _WIN, _WATCH = range(3)
_SAMPLED_SIZES = (2, 3, 4, 5, 6, 8, 16, 32)


def estimate_half(ranking: Ranking, held: Sequence[int], stack: int) -> Floats:
    """The chances of the players in a round who hold these tokens, from the opener on."""
    mine = np.array(held, np.intp)
    others, opens = np.count_nonzero(mine) - (mine > 0), np.arange(len(held), dtype=np.intp) == 0
    chain = _first_phase(ranking, len(held))[stack] if stack else _second_phase(ranking, len(held) - 1)
    alone = chain[mine, others, opens.astype(np.intp)]
    # Followed one by one, the chances only nearly add up.
    return np.asarray(alone / alone.sum())


@lru_cache(maxsize=8)
def _first_phase(ranking: Ranking, players: int) -> Floats:
    """By stack, own tokens, other holders and opening."""
    tokens = ranking.score.tokens
    second = _second_phase(ranking, min(players, tokens) - 1)
    mine = others = np.arange(tokens + 1, dtype=np.intp)
    chain = np.zeros((tokens + 1, *second.shape))
    for lost in (0, 1):
        opens = _opens(ranking, lost)
        chain[0, :, :, lost] = opens * second[:, :, 1] + (1 - opens) * second[:, :, 0]
    roles, holder = _roles(ranking, players), np.minimum(others / (players - 1), 1)[:, None]
    for stack in range(1, tokens + 1):
        paid = _paid(ranking)[:, stack]
        for tier in np.flatnonzero(paid):
            after = chain[max(stack - paid[tier], 0)]
            lost = after[np.minimum(mine + paid[tier], tokens), :, 1:]
            spared = holder * after[:, :, :1] + (1 - holder) * after[:, np.minimum(others + 1, tokens), :1]
            chain[stack] += roles[_LOSE, tier] * lost
            if paid[tier] < tokens:
                chain[stack] += (roles[_WIN, tier] + roles[_WATCH, tier]) * spared
        # A round that moves no token is as good as played again.
        chain[stack] /= roles[:, paid > 0].sum(axis=(0, 1))
    return chain


@lru_cache(maxsize=64)
def _second_phase(ranking: Ranking, others: int) -> Floats:
    """By own tokens, other holders (up to this many) and opening."""
    tokens = ranking.score.tokens
    if not others:
        chain = np.zeros((tokens + 1, tokens + 1, 2))
        chain[tokens] = 1
        return chain
    chain = _second_phase(ranking, others - 1).copy()
    holdings = slice(1, tokens - others + 1)
    steps = np.array([_step(ranking, mine, others) for mine in range(1, tokens - others + 1)])
    known = np.tensordot(steps, chain[:, others - 1 : others + 1], axes=3).ravel()
    loop = steps[:, :, holdings, 1].reshape(len(known), -1)
    chain[holdings, others] = np.linalg.solve(np.eye(len(known)) - loop, known).reshape(-1, 2)
    return chain


def _step(ranking: Ranking, mine: int, others: int) -> Floats:
    """One round of the second phase, by opening; to own tokens, whether all the others stay in, and opening."""
    tokens, paid, roles = ranking.score.tokens, _paid(ranking), _roles(ranking, others + 1)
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


@lru_cache(maxsize=16)
def _opens(ranking: Ranking, lost: int) -> Floats:
    """The chance of opening the next round of the second phase, by own tokens and other holders."""
    tokens = ranking.score.tokens
    opens = np.full((tokens + 1, tokens + 1), float(lost))
    if ranking.score.opener == "most-tokens":
        for mine in range(1, tokens):
            for others in range(1, tokens - mine + 1):
                fewer = sum(share for held, share in _shares(tokens - mine, others).items() if held < mine + lost)
                opens[mine, others] = fewer**others
    return opens


@lru_cache(maxsize=16)
def _paid(ranking: Ranking) -> Indices:
    """What a round's loser gets, by tier and by the tokens that there are to pay from."""
    paid = np.zeros((len(ranking.tier_hands), ranking.score.tokens + 1), np.intp)
    for (tier, hand), stack in product(enumerate(ranking.tier_hands), range(1, ranking.score.tokens + 1)):
        turn = TurnResult(0, hand, 1)
        paid[tier, stack] = ranking.score.settle(Tokens((0, 0), stack), [turn], turn, turn).after.held[0]
    return paid


def _roles(ranking: Ranking, players: int) -> Floats:
    """The chance of losing, winning or just watching a round, by tier, for a later player and for the opener."""
    if players in _SAMPLED_SIZES:
        return _sample_roles(ranking, players)
    above = bisect(_SAMPLED_SIZES, players)
    fewer, more = _SAMPLED_SIZES[above - 1 : above + 1]
    # In one over the players, which is how the chances of losing and winning go.
    share = (1 / fewer - 1 / players) / (1 / fewer - 1 / more)
    return (1 - share) * _sample_roles(ranking, fewer) + share * _sample_roles(ranking, more)


@lru_cache(maxsize=64)
def _sample_roles(ranking: Ranking, players: int) -> Floats:
    outcomes = _outcomes(ranking, players).reshape(players, players, -1)
    lose, win, any_role = outcomes.sum(axis=1), outcomes.sum(axis=0), outcomes.sum(axis=(0, 1))
    by_place = np.array([lose, win, any_role - lose - win])
    return np.stack([by_place[:, 1:].mean(axis=1), by_place[:, 0]], axis=2)


def _outcomes(ranking: Ranking, players: int) -> Floats:
    """The chance of each outcome of a round that is played for the most tokens given away and the fewest taken."""
    places, price = np.eye(players), _paid(ranking)[:, -1]
    taken = ((places[:, None, None] - places[None, :, None]) * price[:, None]).reshape(-1, players)
    if players == 2:
        # Against a mere habit the opener would look too strong, and losing a round to open the next too good.
        return whole_round(ranking, 2, 2, False).value(np.hstack([taken, np.eye(len(taken))]), range(2))[2:]
    sight = Sight.opening(ranking, players, players)
    endings = Rollout(sight).endings()
    return np.asarray(sight.tree.best_endings((endings @ taken[:, 0])[None])[0] @ endings)
