"""Ways to play without a solver that suit any game, as they ask only the referee. A game may bring better ones."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from dicecup.games.dice import Dice
from dicecup.games.game import Game
from dicecup.games.moves import STAND
from dicecup.games.turn import Hand, TurnRules

# A hand looks good if it beats this share of first throws.
_LOOKS_GOOD = 0.75


def looks_good(game: Game) -> bool:
    rules = game.referee.turn
    rank = rules.rank[game.hand]
    beaten = sum(share for hand, share in _next_hands(rules, (), 1).items() if rules.rank[hand] < rank)
    return round(beaten, 9) >= _LOOKS_GOOD  # Schock's 663 beats exactly that share.


def keep_fewest(game: Game) -> str:
    """The throw that keeps no more than it must."""
    throws = game.menu.throws
    return min(throws, key=lambda move: len(throws[move].kept))


def keep_every(face: int, game: Game) -> str:
    """The throw that keeps all the dice of this face, and as few others as it may."""
    throws = game.menu.throws
    return max(throws, key=lambda move: (throws[move].kept.count(face), -len(throws[move].kept)))


def look_one_throw_ahead(game: Game) -> str:
    """Takes the move most likely to beat the hand that matters, for the last player; for others, the best on average.

    Standing is one of those moves, and a throw is judged as if it were the turn's last.
    """
    referee, round_ = game.referee, game.round
    lead = referee.round.to_beat(round_.turns)
    to_beat = referee.round.strength(lead.hand, lead.throws) if lead else 0
    is_last = round_.seat == round_.order[-1]

    def promise(move: str) -> tuple[float, float]:
        throws = game.throws + (move != STAND)
        hands = {game.hand: 1.0} if move == STAND else _next_hands(referee.turn, game.menu.throws[move].kept, throws)
        beating = {hand: share for hand, share in hands.items() if referee.round.strength(hand, throws) > to_beat}
        # Rounded, so that a sure thing is never outdone by the last digit of a sum.
        chance = round(sum(beating.values()), 9)
        quality = sum(share * referee.turn.rank[hand] for hand, share in beating.items())
        if not chance:
            quality = -1 if move == STAND else 0
        return (chance, -throws) if is_last else (quality, chance)

    return max(game.legal, key=promise)


class RulesOfThumb(NamedTuple):
    """How the two simple bots play a game. Each is asked only where there is a choice."""

    beginners_throw: Callable[[Game], str] = keep_fewest
    regulars_move: Callable[[Game], str] = look_one_throw_ahead


@lru_cache(maxsize=4096)
def _next_hands(rules: TurnRules, kept: Dice, throws: int) -> dict[Hand, float]:
    """The chance of each hand after one throw beside these dice."""
    ways: Counter[Hand] = Counter()
    for turn, each in rules.after_keeping(kept, throws).items():
        ways[rules.hand(turn)] += each
    return {hand: each / ways.total() for hand, each in ways.items()}
