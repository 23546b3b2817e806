"""Calls: a whole turn, or a lifted cup, given by its result. Only real dice are called."""

from collections.abc import Collection
from functools import lru_cache

from dicecup.errors import IllegalMove
from dicecup.games.dice import Dice, without
from dicecup.games.menu import cover_choices
from dicecup.games.moves import Call
from dicecup.games.referee import Referee
from dicecup.games.round import Terms, TurnResult
from dicecup.games.turn import Hand


@lru_cache(maxsize=256)
def possible_calls(referee: Referee, terms: Terms) -> tuple[Call, ...]:
    """Every call that a turn on these terms can end in. Where throws play no part, hands are listed without them."""
    lengths = range(1, terms.limit + 1)
    candidates = [Call(None, terms.limit), *(Call(None, throws, covered=True) for throws in lengths)]
    counts = lengths if referee.round.calls_throws else [0]
    candidates += [Call(hand, throws) for hand in referee.turn.hands for throws in counts]
    return tuple(call for call in candidates if not _why_not(with_throws(call, referee, terms), referee, terms))


def checked_call(call: Call, referee: Referee, terms: Terms) -> Call:
    """The call with its hand as it is written, if it is legal."""
    if call.hand is not None and not call.throws and (referee.round.calls_throws or not call.hand):
        raise IllegalMove("unknown-call")
    if call.throws > terms.limit:
        raise IllegalMove("over-the-limit", count=terms.limit)
    if call.hand is not None:
        possible = referee.turn.possible_hands(call.throws or terms.limit)
        call = Call(_hand_named(call.hand, referee, possible), call.throws)
    whole = with_throws(call, referee, terms)
    if refusal := _why_not(whole, referee, terms):
        raise IllegalMove(refusal, hand=whole.hand, count=whole.throws)
    return call


def with_throws(call: Call, referee: Referee, terms: Terms) -> Call:
    """A call that does not give its throws is taken to have had the most in which its hand can be made."""
    if call.throws:
        return call
    counts = (throws for throws in range(terms.limit, 0, -1) if call.hand in referee.turn.possible_hands(throws))
    return Call(call.hand, next(counts, terms.limit) if call.hand else terms.limit)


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
