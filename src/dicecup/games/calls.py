"""Calls: a whole turn, or a lifted cup, given by its result. Only real dice are called."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from dicecup.games.dice import Dice, without
from dicecup.games.errors import IllegalMove
from dicecup.games.moves import cover_choices
from dicecup.games.referee import Referee
from dicecup.games.round import Terms, TurnResult
from dicecup.games.turn import Hand

_CALL = re.compile(r"call (?:nothing|(\S+) in ([0-9]{1,3}))")


class Call(NamedTuple):
    hand: Hand
    throws: int
    covered: bool = False

    @property
    def move(self) -> str:
        if self.covered:
            return f"call covered in {self.throws}"
        return f"call {self.hand} in {self.throws}" if self.hand else "call nothing"


def possible_calls(referee: Referee, terms: Terms) -> Iterator[Call]:
    """Every call that a turn on these terms can end in."""
    lengths = range(1, terms.limit + 1)
    candidates = [Call(None, terms.limit), *(Call(None, throws, covered=True) for throws in lengths)]
    candidates += [Call(hand, throws) for hand in referee.turn.hands for throws in lengths]
    return (call for call in candidates if _why_not(call, referee, terms) is None)


def read_call(move: str, referee: Referee, terms: Terms) -> Call:
    """The call that a move such as `call 46 in 2` makes, if it is legal."""
    match = _CALL.fullmatch(move)
    if not match or (match[2] and not int(match[2])):
        raise IllegalMove("unknown-call")
    text, throws = match[1], int(match[2] or terms.limit)
    if throws > terms.limit:
        raise IllegalMove("over-the-limit", count=terms.limit)
    if text in (None, "covered"):
        call = Call(None, throws, covered=bool(text))
    else:
        call = Call(_hand_named(text, referee, referee.turn.possible_hands(throws)), throws)
    if refusal := _why_not(call, referee, terms):
        raise IllegalMove(refusal, hand=call.hand, count=throws)
    return call


def _why_not(call: Call, referee: Referee, terms: Terms) -> str | None:
    if call.covered:
        return None if True in cover_choices(terms, call.throws) else "may-not-cover"
    possible = referee.turn.possible_hands(call.throws)
    if call.hand is None:
        can_miss = any(referee.round.strength(hand, call.throws) < terms.stand_from for hand in possible)
        return None if can_miss else "cannot-be-nothing"
    if call.hand not in possible:
        return "impossible-call"
    if call.throws < terms.limit and referee.round.strength(call.hand, call.throws) < terms.stand_from:
        return "may-not-stand"
    return None


def hands_under(cup: TurnResult, referee: Referee) -> dict[Hand, Dice]:
    """What a covered cup can turn out to hold, with the dice under it that make each hand; none for a called turn."""
    if cup.called:
        return dict.fromkeys(referee.turn.possible_hands(cup.throws), ())
    turns = referee.turn.after_keeping(cup.dice, cup.throws)
    return {referee.turn.hand(turn): without(turn.dice, cup.dice) for turn in turns}


def read_lift(text: str, cup: TurnResult, referee: Referee) -> tuple[str, Dice]:
    """The hand that a cup is said to hold, and the dice under it if they follow from that."""
    possible = hands_under(cup, referee)
    hand = _hand_named(text, referee, possible)
    if hand not in possible:
        raise IllegalMove("impossible-lift", hand=hand)
    return hand, possible[hand]


def _hand_named(text: str, referee: Referee, possible: Collection[Hand]) -> str:
    hand = referee.turn.called(text, possible)
    if hand not in referee.turn.rank:
        raise IllegalMove("unknown-hand", text=text)
    return hand
